"""Suits, cards and the deck."""

from enum import IntEnum
from typing import NamedTuple, NoReturn

from flowertui.model.errors import InputError, short_repr

ACE = 1
KING = 13
_RANKS = range(ACE, KING + 1)
RANK_LETTERS = "A23456789TJQK"
RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king"),
)


class Suit(IntEnum):
    """One of the four suits. Its value is its index in `Position.foundations`."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"a Suit is needed, not {short_repr(value)}")

    @property
    def letter(self) -> str:
        return "CDHS"[self]

    @property
    def sign(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


# Equal cards are one object, since the caches of positions and lines hold many thousands.
_INTERNED: dict["Card", "Card"] = {}


class _RankAndSuit(NamedTuple):
    rank: int
    suit: Suit


class Card(_RankAndSuit):
    """A rank from 1 (ace) to 13 (king), and a suit. `str()` gives its notation: `TH`."""

    __slots__ = ()

    def __new__(cls, rank: int, suit: Suit) -> "Card":
        if not hasattr(rank, "__index__") or rank not in _RANKS:
            raise InputError(f"a rank from 1 to 13 is needed, not {short_repr(rank)}")
        card = tuple.__new__(cls, (int(rank), suit if isinstance(suit, Suit) else Suit(suit)))
        return _INTERNED.setdefault(card, card)

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit.letter

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def label(self) -> str:
        """The card as a player sees it: `10♥`."""
        return rank_label(self.rank) + self.suit.sign

    @property
    def spoken(self) -> str:
        """The card in words: `ten of hearts`."""
        return f"{RANK_WORDS[self.rank - 1]} of {self.suit.name.lower()}"


def rank_label(rank: int) -> str:
    """Return a rank as the player sees it: `10` where the notation has `T`."""
    return "10" if rank == 10 else RANK_LETTERS[rank - 1]


DECK = tuple(Card(rank, suit) for suit in Suit for rank in _RANKS)

"""The deck."""

from enum import IntEnum
from typing import NamedTuple

ACE, KING = 1, 13
RANK_LETTERS = "A23456789TJQK"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "CDHS"[self]

    @property
    def sign(self) -> str:
        return "♣♦♥♠"[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit. `str()` gives its notation: `TH`."""

    rank: int
    suit: Suit

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit.letter

    def __repr__(self) -> str:
        return f"<{self}>"

    @property
    def label(self) -> str:
        """The card as a player sees it: `10♥`."""
        return rank_label(self.rank) + self.suit.sign


def rank_label(rank: int) -> str:
    return "10" if rank == 10 else RANK_LETTERS[rank - 1]


DECK = tuple(Card(rank, suit) for suit in Suit for rank in range(ACE, KING + 1))

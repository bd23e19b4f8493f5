"""Cards as small numbers, sets of cards as bit masks, and a whole state as forty bytes.

A card's number is `4 * (rank - 1) + suit`, so a mask gives each rank four bits, and shifting it by
four moves every card up a rank. A *tally* uses the same four bits to count the cards of each rank.
"""

import struct
from collections.abc import Callable, Iterable, Iterator

from flowertui.model import Card, Rules, Suit
from flowertui.model.cards import DECK

CARDS = tuple(sorted(DECK))
# Numbers from here on are tokens: cards whose rank is fixed and whose suit is still open.
TOKEN = len(CARDS)
# The top "card" of an empty bed.
NOTHING = TOKEN + 13

EVERY_CARD = (1 << TOKEN) - 1
ONE_SUIT = EVERY_CARD // 15
ACES = 15

# Each of these is indexed by a card or a token. Ranks count from 0 here.
RANK = (*(card >> 2 for card in range(TOKEN)), *range(13), -1)
BIT = (*(1 << card for card in range(TOKEN)), *[0] * 14)
ONE_OF_RANK = (*(1 << 4 * rank for rank in RANK[:NOTHING]), 0)
WHOLE_RANK = tuple(15 * one for one in ONE_OF_RANK)
COULD_BE = (*BIT[:TOKEN], *WHOLE_RANK[TOKEN:])
LOWER_IN_SUIT = tuple((ONE_SUIT << (card & 3)) & (BIT[card] - 1) for card in range(TOKEN))

# The cards that are home, the bouquet (as a mask or a tally), and the six beds' numbers, sorted.
_STATE = struct.Struct("2Q6I")
STATE_BYTES = _STATE.size
_pack = _STATE.pack
unpack: Callable[[bytes | bytearray], tuple[int, ...]] = _STATE.unpack
WON = _pack(EVERY_CARD, 0, 0, 0, 0, 0, 0, 0)


def pack_state(home: int, bouquet: int, beds: list[int]) -> bytes:
    """Sorts `beds` in place: their order makes no difference to the game."""
    beds.sort()
    return _pack(home, bouquet, *beds)


def number(card: Card) -> int:
    return 4 * (card.rank - 1) + card.suit


def mask_of(cards: Iterable[Card]) -> int:
    return sum(BIT[number(card)] for card in cards)


def cards_in(mask: int) -> Iterator[int]:
    """The cards of a mask, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def tally_of(mask: int) -> int:
    return sum(mask >> suit & ONE_SUIT for suit in range(4))


def lowest_of_each_suit(mask: int) -> int:
    above = mask << 4
    above |= above << 4
    above |= above << 8
    above |= above << 16
    return mask & ~(above | above << 32)


def next_home(home: int) -> int:
    """The cards that the foundations would take now."""
    return (home << 4 | ACES) & ~home & EVERY_CARD


def partners(rules: Rules) -> list[int]:
    """For each suit, every card of the suits that it builds with."""
    return [sum(ONE_SUIT << other for other in rules.build.partners(suit)) for suit in Suit]


def takers(rules: Rules) -> list[int]:
    """For each card, the cards that may be built on it."""
    suits = partners(rules)
    return [WHOLE_RANK[card] >> 4 & suits[card & 3] for card in range(TOKEN)]


class Due(dict[int, int]):
    """For each mask of cards home, the cards that could follow and are safe to send."""

    def __init__(self, rules: Rules) -> None:
        self._partners = partners(rules)

    def __missing__(self, home: int) -> int:
        due = self[home] = sum(
            BIT[card]
            for card in cards_in(next_home(home))
            if not WHOLE_RANK[card] >> 8 & self._partners[card & 3] & ~home
        )
        return due

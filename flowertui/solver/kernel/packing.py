"""The kernel packs cards into small numbers, and sets of cards into bit masks.

A card's number is `4 * (rank - 1) + suit`, so a mask gives each rank four bits, and shifting it by
four moves every card up a rank. A *tally* uses the same four bits to count the cards of each rank.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from flowertui.model import Card, Move, Position, Rules, Suit, Target
from flowertui.model.cards import DECK
from flowertui.model.rules import Build

CARDS = tuple(sorted(DECK))
# Numbers from here on are tokens: cards whose rank is fixed and whose suit is still open.
TOKEN = len(CARDS)
NOTHING = TOKEN + 13  # the top "card" of an empty bed
EMPTY = 0  # the number of the empty bed
# The places after the six beds.
HOME, BOUQUET = int(Target.FOUNDATION), int(Target.BOUQUET)

EVERY_CARD = (1 << TOKEN) - 1
ONE_SUIT = EVERY_CARD // 15
# Added to a tally, this sets the top bit of each rank that has any card.
SEVENS = 7 * ONE_SUIT

# Each of these is indexed by a card, a token or NOTHING. Ranks count from 0 here.
RANK = (*(card >> 2 for card in range(TOKEN)), *range(13), -1)
BIT = (*(1 << card for card in range(TOKEN)), *[0] * 14)
ONE_OF_RANK = (*(1 << 4 * rank for rank in RANK[:NOTHING]), 0)
WHOLE_RANK = tuple(15 * one for one in ONE_OF_RANK)
COULD_BE = (*BIT[:TOKEN], *WHOLE_RANK[TOKEN:])
LOWER_IN_SUIT = (*((ONE_SUIT << (card & 3)) & (BIT[card] - 1) for card in range(TOKEN)), *[0] * 14)

# In *lanes*, a set of cards gives each suit 14 bits. The first table is indexed by a set of suits.
ACES_IN_LANES = tuple(sum(1 << 14 * s for s in range(4) if suits >> s & 1) for suits in range(16))
IN_LANES = tuple(1 << 14 * (card & 3) + (card >> 2) for card in range(TOKEN))

# A card's number and the value of its `Target`.
PackedMove = tuple[int, int]


@dataclass(frozen=True, slots=True)
class PackedPosition:
    """A packed position is where a search starts: the cards and the rules, as numbers."""

    beds: tuple[tuple[int, ...], ...]
    bouquet: int
    home: int
    partners: tuple[int, ...]  # for each suit, a bit for each suit that it builds with
    builds_any_rank: bool
    bouquet_room: int
    take_back: bool
    bridges: bool  # whether the search uses bridges, or moves single cards

    @classmethod
    def of(cls, position: Position, rules: Rules) -> Self:
        return cls(
            beds=tuple(tuple(map(number, bed)) for bed in position.beds),
            bouquet=mask_of(position.bouquet),
            home=mask_of(card for pile in position.foundations for card in pile),
            partners=tuple(sum(1 << other for other in rules.build.partners(s)) for s in Suit),
            builds_any_rank=rules.build is Build.ANY_CARD,
            bouquet_room=rules.bouquet_room,
            take_back=rules.take_back,
            bridges=rules.allows_bridges,
        )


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


def pack_move(move: Move) -> PackedMove:
    return number(move.card), int(move.to)


def unpack_move(move: PackedMove) -> Move:
    return Move(CARDS[move[0]], Target(move[1]))

"""Reversed Deals: a table built backwards from the win, together with its winning line.

Only three kinds of move are undone: home, a build in suit, and onto an empty bed. All four rule
sets allow those, so the line wins under each.

`easy-N` names the same cards for ever. Every number in this file, and the order in which random
numbers are drawn, is therefore frozen; tests hold a digest of the first thousand deals.
"""

import hashlib
from itertools import combinations, count, pairwise

from flowertui.model.cards import DECK, KING, Card, Suit
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS, Move, Target
from flowertui.model.position import Position
from flowertui.model.rules import VENUS

_BED_DEPTH = 6


def reversed_deal(number: int) -> tuple[Position, tuple[Move, ...]]:
    """Return the starting position of `easy-NUMBER`, and its winning line."""
    random = _StableRandom(number)
    while True:
        built = _Builder(random).build()
        if built and looks_shuffled(built[0]):
            return built


def looks_shuffled(position: Position) -> bool:
    """Whether a fresh table would pass for a random deal, and does not win itself."""
    beds = position.beds
    rising = [low.rank < high.rank for bed in beds for low, high in combinations(bed, 2)]
    ranks = [[card.rank for card in bed] for bed in beds]
    return (
        33 * len(rising) <= 100 * rising.count(True) <= 67 * len(rising)
        and not any(row in (sorted(row), sorted(row, reverse=True)) for row in ranks)
        and len([pair for bed in beds for pair in pairwise(bed) if _are_consecutive(*pair)]) <= 3
        and len(VENUS.safe_moves(position)) <= 12  # under Venus, every move home is safe
    )


def _are_consecutive(one: Card, other: Card) -> bool:
    return one.suit is other.suit and abs(one.rank - other.rank) == 1


class _StableRandom:
    """A random number generator built on SHA-256, which no release of Python will change."""

    def __init__(self, seed: int) -> None:
        blocks = (hashlib.sha256(b"easy-%d/%d" % (seed, n)).digest() for n in count())
        self._bytes = (byte for block in blocks for byte in block)

    def below(self, limit: int) -> int:
        return (next(self._bytes) << 8 | next(self._bytes)) % limit


class _Pile:
    """A bed, or the bouquet, while it is being filled."""

    def __init__(self, wanted_ranks: list[int]) -> None:
        self.wanted_ranks = wanted_ranks
        self.placed: list[Card] = []
        self.parked: list[Card] = []  # a run that will be lifted off again

    @property
    def is_full(self) -> bool:
        return len(self.placed) == len(self.wanted_ranks)


class _Builder:
    """One attempt at a deal.

    Each place is given a random rank, and gets the available card that is nearest to it.
    """

    def __init__(self, random: _StableRandom) -> None:
        self._random = random
        ranks = [card.rank for card in DECK]
        sizes = [_BED_DEPTH] * BED_COUNT + [BOUQUET_SLOTS]
        *self._beds, self._bouquet = (
            _Pile([ranks.pop(random.below(len(ranks))) for _ in range(size)]) for size in sizes
        )
        self._foundations = [list(DECK[suit * KING : (suit + 1) * KING]) for suit in Suit]
        self._undone: list[Move] = []

    def build(self) -> tuple[Position, tuple[Move, ...]] | None:
        """Return a position and its winning line, or None if the attempt gets stuck."""
        # A parked run unwinds low card first, which is what lets high cards cover low ones.
        bed = self._beds[self._random.below(BED_COUNT)]
        home = self._foundations[self._random.below(4)]
        for _ in range(7 + self._random.below(6)):
            bed.parked.append(self._unplay(home, Target.FOUNDATION))
        for _ in DECK:
            self._park_on_full_beds()
            if not self._place_card():
                return None
        bouquet = self._bouquet.placed
        slots = [bouquet.pop(self._random.below(len(bouquet))) for _ in range(BOUQUET_SLOTS)]
        return Position.of((bed.placed for bed in self._beds), slots), tuple(reversed(self._undone))

    def _unplay(self, source_cards: list[Card], origin: Target) -> Card:
        """Take the top card off a pile, and note the move that will put it back."""
        self._undone.append(Move(source_cards[-1], origin))
        return source_cards.pop()

    def _park_on_full_beds(self) -> None:
        for bed in self._beds:
            while bed.is_full:
                top = (bed.parked or bed.placed)[-1]
                home = self._foundations[top.suit]
                if not home or home[-1].rank != top.rank - 1 or self._random.below(5) == 0:
                    break
                bed.parked.append(self._unplay(home, Target.FOUNDATION))

    def _place_card(self) -> bool:
        """Put one card where it will lie in the deal. Return False if no pile can take one."""
        piles = [p for p in (*self._beds, self._bouquet) if not p.is_full and not p.parked]
        if not piles:
            return False
        sources = [(home, Target.FOUNDATION) for home in self._foundations if home]
        sources += [(bed.parked, Target(n)) for n, bed in enumerate(self._beds) if bed.parked]
        pile, (source_cards, origin) = min(
            ((pile, source) for pile in piles for source in sources),
            key=lambda choice: self._cost(choice[0], choice[1][0][-1]),
        )
        pile.placed.append(self._unplay(source_cards, origin))
        return True

    def _cost(self, pile: _Pile, card: Card) -> int:
        """Return how badly `card` suits the next place on `pile`, with some random noise."""
        depth = len(pile.placed)
        cost = 2 * abs(pile.wanted_ranks[depth] - card.rank) + self._random.below(6)
        if pile is self._bouquet:
            return cost
        in_sequence = depth > 0 and _are_consecutive(pile.placed[-1], card)
        return cost - 2 * depth + 12 * in_sequence

"""How promising a state looks. Scores order the search and never prune it."""

from array import array
from math import log2
from random import Random
from zlib import crc32

from flowertui.solver.plan import ScanPlan
from flowertui.solver.search.beds import EMPTY
from flowertui.solver.search.bridges import BridgeGame
from flowertui.solver.search.game import Game
from flowertui.solver.search.packing import (
    BIT,
    LOWER_IN_SUIT,
    ONE_SUIT,
    RANK,
    TOKEN,
    lowest_of_each_suit,
    next_home,
    unpack,
)
from flowertui.solver.weights import WITH_BRIDGES, WITH_SINGLE_CARDS

_KING = 12
_SEEDED_NOISE = 3.0
# Echoes are counted in a table of fixed size. Two shapes that share a cell only blur a score.
_ECHO_CELLS = 1 << 18
_MOST_ECHOES = 255
# A bed's signature holds its depth in the low bits and a hash of its ranks above them, so that one
# sum over the six beds gives both keys.
_DEPTH_BITS = 6
_SHAPE_SHIFT = 6 * _DEPTH_BITS
_DEPTHS = (1 << _SHAPE_SHIFT) - 1
_SCRAMBLE = 0x9E3779B97F4A7C15
_MOST_BOUQUETS = 4096
_MEMO_BYTES = 160


class Scorer:
    """One scan's judge. Each part of a score is worked out once for a bed, a bouquet or a home."""

    def __init__(self, game: Game, plan: ScanPlan) -> None:
        defaults = WITH_BRIDGES if isinstance(game, BridgeGame) else WITH_SINGLE_CARDS
        defaults = defaults._replace(noise=_SEEDED_NOISE if plan.seed else 0)
        self._weights = defaults._replace(**dict(plan.weights))
        self._game, self._random = game, Random(plan.seed).random
        self._values = array("d", [self._weights.empty])
        self._signatures = array("q", [0])
        self._depths = {
            bed: len(game.beds.cards[bed]) << _DEPTH_BITS * place
            for place, dealt in enumerate(game.dealt)
            for bed in game.beds.dug_from(dealt)
        }
        self._homes: dict[int, tuple[float, int]] = {}
        self._bouquets: dict[int, float] = {}
        self._digs: dict[int, int] = {}
        self._echoes = bytearray(_ECHO_CELLS if self._weights.echo else 0)

    @property
    def bytes_needed(self) -> int:
        memos = len(self._homes) + len(self._bouquets) + len(self._digs)
        return _MEMO_BYTES * memos + 16 * len(self._values) + len(self._echoes)

    def score(self, state: bytes, cost: int) -> float:
        """Lower is better. Scoring a state counts it as seen, which makes its like less novel."""
        home, bouquet, a, b, c, d, e, f = unpack(state)
        weights, values, signatures = self._weights, self._values, self._signatures
        if f >= len(values):  # the beds are sorted, so this one is the newest
            self._appraise_new_beds()
        total, wanted = self._homes.get(home) or self._appraise_home(home)
        total += self._bouquets.get(bouquet) or self._appraise_bouquet(bouquet)
        total += values[a] + values[b] + values[c] + values[d] + values[e] + values[f]
        total += weights.move * cost

        mask, cards = self._game.beds.mask, self._game.beds.cards
        lowest = lowest_of_each_suit(mask[a] | mask[b] | mask[c] | mask[d] | mask[e] | mask[f])
        for bed in (a, b, c, d, e, f):
            here = mask[bed] & lowest
            while here:
                card = here.bit_length() - 1
                here ^= BIT[card]
                each = weights.burying + weights.covering if BIT[card] & wanted else weights.burying
                total += each * cards[bed].index(card)

        signature = signatures[a] + signatures[b] + signatures[c]
        signature += signatures[d] + signatures[e] + signatures[f]
        dig = signature & _DEPTHS
        seen = self._digs[dig] = self._digs.get(dig, 0) + 1
        total += weights.novelty * log2(seen)
        if weights.echo:
            cell = (signature >> _SHAPE_SHIFT) % _ECHO_CELLS
            if (seen := self._echoes[cell] + 1) <= _MOST_ECHOES:
                self._echoes[cell] = seen
            total += weights.echo * log2(seen)
        if weights.noise:
            total += weights.noise * self._random()
        return total

    def _appraise_new_beds(self) -> None:
        beds, weights = self._game.beds, self._weights
        for bed in range(len(self._values), len(beds)):
            under, card = beds.under[bed], beds.top[bed]
            rank, beneath = RANK[card], [RANK[other] for other in beds.cards[under]]
            value = weights.card + weights.token if card >= TOKEN else weights.card
            value += weights.tall * (2 * len(beneath) + 1)
            if under != EMPTY:
                value += self._values[under]
                value += weights.inversion * sum(1 for other in beneath if other < rank)
                value += weights.gap * max(0, rank - min(beneath))
                value += weights.rise if beneath[0] < rank else 0
                value += weights.king if rank == _KING else 0
                if card < TOKEN and LOWER_IN_SUIT[card] & beds.mask[under]:
                    value += weights.over_suit
            self._values.append(value)
            depth = self._depths.get(bed) or self._signatures[under] & _DEPTHS
            shape = crc32(bytes([rank, *beneath])) * _SCRAMBLE >> 32 & _ECHO_CELLS - 1
            self._signatures.append(shape << _SHAPE_SHIFT | depth)

    def _appraise_home(self, home: int) -> tuple[float, int]:
        lowest = min((home >> suit & ONE_SUIT).bit_count() for suit in range(4))
        value = self._weights.lowest * lowest + self._weights.home * home.bit_count()
        self._homes[home] = value, next_home(home)
        return self._homes[home]

    def _appraise_bouquet(self, bouquet: int) -> float:
        if len(self._bouquets) == _MOST_BOUQUETS:
            self._bouquets.clear()
        ranks, cards = self._game.spare(bouquet)
        self._bouquets[bouquet] = self._weights.ranks * ranks + self._weights.bouquet * cards
        return self._bouquets[bouquet]

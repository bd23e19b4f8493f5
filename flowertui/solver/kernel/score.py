"""A score says how promising a state looks. It orders the search, and never prunes a proof."""

from flowertui.solver.kernel import packing
from flowertui.solver.kernel.arrays import INT, WORD, column, grown
from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.move_generator import MoveGenerator
from flowertui.solver.kernel.packing import EMPTY, ONE_SUIT, SEVENS, TOKEN
from flowertui.solver.weights import Weights

LOWER_IN_SUIT = packing.LOWER_IN_SUIT
RANK = packing.RANK

_KING = 12
# Similar states are counted in hash tables of fixed size. A collision only makes a score inexact.
_LAST_CELL = (1 << 18) - 1
# 64 times the logarithm, found without floating point so that every machine agrees.
_LOG2 = [(n**64).bit_length() - 1 for n in range(1024)]
# For each set of suits, a mask of their bytes in `Beds.covers`.
_BYTES_OF = [sum(255 << 8 * suit for suit in range(4) if suits >> suit & 1) for suits in range(16)]


class Scorer:
    """A scorer gives one scan its scores, in hundredths. Lower is better.

    A `layered` scorer counts two states as alike only if they also have the same cost.
    """

    def __init__(
        self, generator: MoveGenerator, weights: Weights, seed: int, layered: bool
    ) -> None:
        scaled: dict[str, int] = {name: round(100 * x) for name, x in weights._asdict().items()}
        self.card, self.token, self.tall = scaled["card"], scaled["token"], scaled["tall"]
        self.over_suit, self.inversion = scaled["over_suit"], scaled["inversion"]
        self.gap, self.rise, self.king = scaled["gap"], scaled["rise"], scaled["king"]
        self.empty, self.move = scaled["empty"], scaled["move"]
        self.covering, self.burying = scaled["covering"], scaled["burying"]
        self.lowest, self.home = scaled["lowest"], scaled["home"]
        self.ranks, self.bouquet = scaled["ranks"], scaled["bouquet"]
        self.novelty, self.echo, self.noise = scaled["novelty"], scaled["echo"], scaled["noise"]
        self.generator, self.beds = generator, generator.beds
        self.random_state = (seed + 1) * 2654435761 % 2147483646 + 1
        self.stride = 40507 if layered else 0
        # The value of each bed, or 0 until it is first needed.
        self.values = column(WORD, generator.beds.capacity)
        self.digs = column(INT, _LAST_CELL + 1)
        self.echoes = column(INT, _LAST_CELL + 1)
        self.last_home = self.last_bouquet = -1
        self.home_value = self.bouquet_value = self.base_score = 0

    def bytes_needed(self) -> int:
        return 16 * self.beds.count + 8 * _LAST_CELL

    def score(self, state: State) -> int:
        """The score of `state`. This also counts it as seen, so similar states then score worse.

        It sets `base_score` to the part of the score that depends on neither other states nor
        chance.
        """
        beds = self.beds
        if len(self.values) < beds.capacity:
            self.values = grown(self.values, beds.capacity)
        if state.home != self.last_home:
            self.evaluate_home(state.home)
        if state.bouquet != self.last_bouquet:
            self.evaluate_bouquet(state.bouquet)
        total = self.home_value + self.bouquet_value + self.move * state.cost

        named, dig = 0, self.stride * state.cost
        shape = dig
        for bed in state.beds:
            total += self.values[bed] or self.evaluate_bed(bed)
            named |= beds.mask[bed]
            dig += beds.dig[bed]
            shape += beds.shape[bed]

        lowest, covers = named & ~self.generator.higher(named), 0  # the lowest of each suit
        for bed in state.beds:
            if here := beds.mask[bed] & lowest:
                covers |= beds.covers[bed] & _BYTES_OF[_suits(here)]
        total += self.burying * (covers % 255)
        if wanted := lowest & (state.home << 4 | 15):
            total += self.covering * ((covers & _BYTES_OF[_suits(wanted)]) % 255)
        self.base_score = total

        dig, shape = dig & _LAST_CELL, shape & _LAST_CELL
        self.digs[dig] += 1
        total += self.novelty * _log2(self.digs[dig]) >> 6
        if self.echo:
            self.echoes[shape] += 1
            total += self.echo * _log2(self.echoes[shape]) >> 6
        if self.noise:
            total += self.noise * self.next_random() >> 16
        return total

    def next_random(self) -> int:
        """A random number of 16 bits."""
        self.random_state = self.random_state * 48271 % 2147483647
        return self.random_state >> 15

    def evaluate_bed(self, bed: int) -> int:
        """The part of a score that depends on one bed alone. It is cached in `values`."""
        if bed == EMPTY:
            return self.empty
        beds = self.beds
        card, under = beds.top[bed], beds.under[bed]
        rank, value = RANK[card], self.card + self.tall * (2 * beds.height[bed] - 1)
        if card >= TOKEN:
            value += self.token
        if under != EMPTY:
            value += self.values[under] or self.evaluate_bed(under)
            if RANK[beds.top[under]] < rank:
                value += self.rise
            if rank == _KING:
                value += self.king
            if LOWER_IN_SUIT[card] & beds.mask[under]:
                value += self.over_suit
        least = rank
        while under != EMPTY:
            if RANK[beds.top[under]] < rank:
                value += self.inversion
                least = min(least, RANK[beds.top[under]])
            under = beds.under[under]
        self.values[bed] = value + self.gap * (rank - least)
        return self.values[bed]

    def evaluate_home(self, home: int) -> None:
        tally = self.generator.tally(home)
        full_ranks = self.generator.size(tally >> 2 & ONE_SUIT)
        self.last_home = home
        self.home_value = self.lowest * full_ranks + self.home * self.generator.size(tally)

    def evaluate_bouquet(self, bouquet: int) -> None:
        tally = bouquet if self.generator.has_tokens else self.generator.tally(bouquet)
        self.last_bouquet, self.bouquet_value = bouquet, self.bouquet * self.generator.size(tally)
        if self.ranks:
            self.bouquet_value += self.ranks * self.generator.size((tally + SEVENS) >> 3 & ONE_SUIT)


def _suits(cards: int) -> int:
    """A bit for each suit among `cards`, which are one to four and all of different suits."""
    return (cards - 1) % 15 + 1


def _log2(count: int) -> int:
    return _LOG2[count] if count < 1024 else 5 * 64 + _log2(count >> 5)

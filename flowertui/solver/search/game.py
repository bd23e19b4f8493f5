"""The game as a search sees it: packed states, and the steps between them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import pairwise

from flowertui.model import Position, Rules, Target
from flowertui.solver.search.beds import Beds
from flowertui.solver.search.packing import Due, mask_of, number, pack_state

# Where a step starts or ends, if not in a bed.
HOME, BOUQUET = -1, -2

# The state reached, the moves spent beyond those home, the card, its source and its target.
# A plain tuple, because millions are made.
Step = tuple[bytes, int, int, int, int]
# A card's number and the value of its `Target`.
Play = tuple[int, int]
TO_HOME, TO_BOUQUET = int(Target.FOUNDATION), int(Target.BOUQUET)


class Game(ABC):
    """One position under one rule set. In every state, the safe cards have already gone home."""

    root: bytes

    def __init__(self, position: Position, rules: Rules) -> None:
        self.beds = Beds()
        self.dealt = tuple(self.beds.plant(map(number, bed)) for bed in position.beds)
        self._home = mask_of(card for pile in position.foundations for card in pile)
        self._bouquet = mask_of(position.bouquet)
        self._due = Due(rules)

    @abstractmethod
    def steps(self, state: bytes | bytearray) -> list[Step]:
        """Enough of the ways on from `state` that, if it can be won, one of them wins."""

    @abstractmethod
    def line(self, path: Sequence[bytes]) -> list[Play]:
        """The single-card moves, safe ones included, that follow `path` from the root."""

    @abstractmethod
    def spare(self, bouquet: int) -> tuple[int, int]:
        """How many ranks a state's bouquet holds, and how many cards."""

    def steps_along(self, path: Sequence[bytes]) -> Iterator[Step]:
        """The cheapest step from each state of `path` to the next."""
        for state, following in pairwise(path):
            ways = (step for step in self.steps(state) if step[0] == following)
            yield min(ways, key=lambda step: step[1])

    @abstractmethod
    def _settle(self, home: int, bouquet: int, beds: list[int]) -> tuple[int, int]:
        """Make the forced moves home. Changes `beds` in place, and returns the other two."""

    def _after(self, home: int, bouquet: int, beds: list[int]) -> bytes:
        home, bouquet = self._settle(home, bouquet, beds)
        return pack_state(home, bouquet, beds)

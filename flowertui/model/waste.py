"""A win's waste is the number of moves that it took over the shortest win of the same cards."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Waste:
    """A waste is proven to be from `at_least` to `at_most` moves."""

    at_least: int
    at_most: int

    @property
    def is_exact(self) -> bool:
        return self.at_least == self.at_most

    @property
    def is_perfect(self) -> bool:
        """Whether it is proven that no win is shorter."""
        return self.at_most == 0


@dataclass(frozen=True, slots=True)
class ShortestWin:
    """This value is what is known of the length of a deal's shortest win, under one rule set."""

    known: int  # the length of the shortest win found
    at_least: int  # it is proven that no win takes fewer moves

    def waste_of(self, moves: int) -> Waste | None:
        """The waste of a win in so many moves. None if the figures contradict each other."""
        known = min(self.known, moves)
        if not 0 <= self.at_least <= known:
            return None
        return Waste(moves - known, moves - self.at_least)

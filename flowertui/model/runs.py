"""Plans how to move a run from bed to bed, one card at a time, in the fewest moves."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from math import inf
from typing import NamedTuple, Self

from flowertui.model.cards import Card
from flowertui.model.moves import Move, Target
from flowertui.model.position import Pile, Position
from flowertui.model.rules import Rules
from flowertui.model.wording import plural


def run_on(bed: Pile, rules: Rules, face_down: Collection[Card]) -> Pile:
    """Return the face-up cards at the top of `bed` that are built on one another, deepest first."""
    start = len(bed) - 1
    while start > 0 and bed[start - 1] not in face_down:
        if not rules.builds_on(bed[start], bed[start - 1]):
            break
        start -= 1
    return bed[start:]


@dataclass(frozen=True, slots=True)
class Room:
    """The empty spaces through which a run can go from one bed to another."""

    source: Target
    target: Target
    spare_beds: tuple[Target, ...]
    free_slots: int
    is_target_empty: bool  # then it is a spare bed too, until the deepest card lands
    is_source_emptied: bool  # then it is one once the deepest card has left

    @classmethod
    def around(cls, position: Position, rules: Rules, run: Pile, target: Target) -> Self:
        """Return the room that `position` has for moving `run` to `target`."""
        source = Target(position.find(run[0]).number)
        beds = position.beds
        spare = tuple(Target(n) for n, bed in enumerate(beds) if not bed and n != target)
        slots = max(0, rules.bouquet_room - len(position.bouquet))
        return cls(source, target, spare, slots, not beds[target], beds[source] == run)

    def fits(self, run: Pile) -> bool:
        """Return whether there is enough room to move `run`."""
        return _solve(self._problem(run)).moves < inf

    def moves(self, run: Pile) -> Iterator[Move]:
        """Yield the fewest single moves that carry over a run that fits."""
        if len(run) == 1:
            yield Move(run[0], self.target)
        elif parked := _solve(self._problem(run)).parked:
            bed, *others = self.spare_beds
            spare_going = (*others, self.target) if self.is_target_empty else tuple(others)
            spare_coming = (*others, self.source) if self.is_source_emptied else tuple(others)
            top = run[-parked:]
            yield from Room(self.source, bed, spare_going, self.free_slots, True, False).moves(top)
            yield from replace(self, spare_beds=tuple(others)).moves(run[:-parked])
            yield from Room(bed, self.target, spare_coming, self.free_slots, False, True).moves(top)
        else:
            yield Move(run[-1], Target.BOUQUET)
            yield from replace(self, free_slots=self.free_slots - 1).moves(run[:-1])
            yield Move(run[-1], self.target)

    def shortfall(self, run: Pile, position: Position, rules: Rules) -> str:
        """Return what a run that does not fit would need, in words for the player."""
        if self.is_target_empty and self.is_source_emptied:
            # More room is not the point, and a long shuffle that `_solve` ignores might do it.
            return f"These {len(run)} cards already have a bed to themselves"
        problem = self._problem(run)
        beds = next(
            n for n in count(1) if _solve(problem._replace(beds=problem.beds + n)).moves < inf
        )
        needs = f"Moving {plural(len(run), 'card')} needs {plural(beds, 'more empty bed')}"
        if not rules.bouquet_room:
            return needs
        slots = next(
            n for n in count(1) if _solve(problem._replace(slots=problem.slots + n)).moves < inf
        )
        excess = max(0, len(position.bouquet) - rules.bouquet_room)
        return f"{needs}, or {plural(slots + excess, 'card')} fewer in the bouquet"

    def _problem(self, run: Pile) -> "_Problem":
        return _Problem(
            len(run),
            len(self.spare_beds),
            self.free_slots,
            self.is_target_empty,
            self.is_source_emptied,
        )


class _Problem(NamedTuple):
    """The counts that decide how a run can be moved. Which cards it holds does not matter."""

    cards: int
    beds: int
    slots: int
    is_target_empty: bool
    is_source_emptied: bool


class _Solution(NamedTuple):
    """The length of the shortest way to move a run, and how that way begins."""

    moves: float  # infinite if there is too little room
    parked: int = 0  # how many top cards wait in a spare bed; if none, one waits in the bouquet


@cache
def _solve(problem: _Problem) -> _Solution:
    """Put the top of the run aside, move the rest, and bring the top after it.

    A search finds nothing shorter, except for a whole bed on its way to an empty one. That changes
    nothing, so it is not worth the search.
    """
    cards, beds, slots, is_target_empty, is_source_emptied = problem
    if cards <= slots + 1:
        return _Solution(
            2 * cards - 1
        )  # no way is shorter: all but the deepest card must move twice
    solutions = [_Solution(inf)]
    if slots:
        solutions.append(
            _Solution(2 + _solve(problem._replace(cards=cards - 1, slots=slots - 1)).moves)
        )
    for parked in range(1, cards) if beds else ():
        parts = (
            _Problem(parked, beds if is_target_empty else beds - 1, slots, True, False),
            problem._replace(cards=cards - parked, beds=beds - 1),
            _Problem(parked, beds if is_source_emptied else beds - 1, slots, False, True),
        )
        solutions.append(_Solution(sum(_solve(part).moves for part in parts), parked))
    return min(solutions)

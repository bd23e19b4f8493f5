"""A task in play: its history, how it stands, and help with it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from flowertui.learning.exercise import Exercise
from flowertui.learning.shortest import shortest
from flowertui.learning.states import Line, SearchState
from flowertui.model import Deal, InputError, Move
from flowertui.model.history import History, State, Step
from flowertui.model.moves import Area
from flowertui.model.wording import plural

# How many detours a lesson follows before it calls the player back. Where cards can enter the
# bouquet, every table has so many moves that looking further would keep the player waiting.
_DETOURS, _DETOURS_BY_THE_BOUQUET = 3, 1


@dataclass(frozen=True, slots=True)
class _Titled(Deal):
    heading: str = ""

    @property
    def title(self) -> str:
        return self.heading


class Hint(NamedTuple):
    """A move on the way to the goal, or else the step to go back to."""

    words: str
    move: Move | None = None
    back_to: int = 0


class Attempt:
    def __init__(self, exercise: Exercise, title: str, steps: Iterable[Step] = ()) -> None:
        self.exercise = exercise
        self.hint: Hint | None = None
        self.history = History(_Titled(None, exercise.position, heading=title), exercise.rules)
        with suppress(InputError):  # saved steps are followed as far as they are legal
            for step in steps:
                self.history.push(step)
        self._guide = _along(exercise)

    @property
    def met_in(self) -> int | None:
        """The moves that the goal took. A run or a sweep may pass through it and go on."""
        position = self.exercise.position
        moves = (move for step in self.history.done for move in step.moves)
        for made, move in enumerate(moves, 1):
            position = position.after(move)
            if not self.exercise.goal.lower_bound(SearchState.of(position)):
                return made
        return None

    @property
    def is_solved(self) -> bool:
        made, most = self.met_in, self.exercise.most
        return made is not None and (most is None or made <= most)

    @property
    def setback(self) -> str | None:
        """What has gone wrong. A puzzle says nothing until its moves are spent."""
        history, most = self.history, self.exercise.most
        if self.is_solved:
            return None
        if most is None:
            if self._way_from(history.state):
                return None
            first = str(history.steps[0].moves[0])
            return self.exercise.traps.get(
                first, f"Now there is no short way to {self.exercise.goal.words}."
            )
        if self.met_in is not None:
            return f"That took {self.met_in} moves, and {most} are enough."
        return f"Your {most} moves are spent." if history.state.moves >= most else None

    def ask_hint(self) -> Hint:
        """For a task not yet solved. There is always a way from its start."""
        history, goal = self.history, self.exercise.goal
        ways = ((n, self._way_from(history.state_at(n))) for n in range(history.cursor, -1, -1))
        cursor, way = next((n, way) for n, way in ways if way)
        if cursor == history.cursor:
            self.hint = Hint(f"Hint: {way[0].label}, {self._purpose(way)}", way[0])
            return self.hint
        wrong, later = history.steps[cursor].label, history.cursor - cursor - 1
        what = f"{wrong} and {plural(later, 'step')} after it" if later else wrong
        most = self.exercise.most
        why = f"no line can now {goal.words} in {most}" if most else f"then {goal.words}"
        self.hint = Hint(f"Hint: take back {what}; {why}", back_to=cursor)
        return self.hint

    def _way_from(self, state: State) -> Line | None:
        exercise, table = self.exercise, SearchState.of(state.position)
        if exercise.most is not None:
            return shortest(table, exercise.rules, exercise.goal, exercise.most - state.moves)
        detours = _DETOURS_BY_THE_BOUQUET if exercise.rules.bouquet_room else _DETOURS
        reach = exercise.goal.lower_bound(table) + detours
        return self._guide.get(table) or shortest(table, exercise.rules, exercise.goal, reach)

    def _purpose(self, way: Line) -> str:
        position, first, goal = self.history.state.position, way[0], self.exercise.goal.words
        if len(way) == 1:
            return f"to {goal}"
        from_beds = (move for move in way if position.find(move.card).area is not Area.BOUQUET)
        crossing = next(from_beds, first)
        span = way[: way.index(crossing) + 1]
        if crossing != first and first.to.is_bed and all(move.to is first.to for move in span):
            return f"to make a bridge for the {crossing.card.label}"
        return f"to {goal} with {plural(len(way) - 1, 'more move')}"


def _along(exercise: Exercise) -> dict[SearchState, Line]:
    """What is left of the task's own line at each table on it."""
    game, guide = exercise.game(), {}
    for index, move in enumerate(exercise.line):
        guide[SearchState.of(game.position)] = exercise.line[index:]
        game.play(move)
    return guide

"""A task in play: its history, how it stands, and help with it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from flowertui.learning.exercise import Task
from flowertui.learning.shortest import shortest
from flowertui.learning.states import Line, Table
from flowertui.model import Deal, InputError, Move
from flowertui.model.history import History, State, Step
from flowertui.model.moves import Area
from flowertui.model.wording import counted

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
    def __init__(self, task: Task, title: str, steps: Iterable[Step] = ()) -> None:
        self.task = task
        self.hint: Hint | None = None
        self.history = History(_Titled(None, task.position, heading=title), task.rules)
        with suppress(InputError):  # saved steps are followed as far as they are legal
            for step in steps:
                self.history.push(step)
        self._guide = _along(task)

    @property
    def met_in(self) -> int | None:
        """The moves that the goal took. A run or a sweep may pass through it and go on."""
        position = self.task.position
        moves = (move for step in self.history.done for move in step.moves)
        for made, move in enumerate(moves, 1):
            position = position.after(move)
            if not self.task.goal.work(Table.of(position)):
                return made
        return None

    @property
    def is_solved(self) -> bool:
        made, most = self.met_in, self.task.most
        return made is not None and (most is None or made <= most)

    @property
    def setback(self) -> str | None:
        """What has gone wrong. A puzzle says nothing until its moves are spent."""
        history, most = self.history, self.task.most
        if self.is_solved:
            return None
        if most is None:
            if self._way_from(history.state):
                return None
            first = str(history.steps[0].moves[0])
            return self.task.traps.get(
                first, f"Now there is no short way to {self.task.goal.words}."
            )
        if self.met_in is not None:
            return f"That took {self.met_in} moves, and {most} are enough."
        return f"Your {most} moves are spent." if history.state.moves >= most else None

    def ask_hint(self) -> Hint:
        """For a task not yet solved. There is always a way from its start."""
        history, goal = self.history, self.task.goal
        ways = ((n, self._way_from(history.state_at(n))) for n in range(history.cursor, -1, -1))
        cursor, way = next((n, way) for n, way in ways if way)
        if cursor == history.cursor:
            self.hint = Hint(f"Hint: {way[0].label}, {self._purpose(way)}", way[0])
            return self.hint
        wrong, later = history.steps[cursor].label, history.cursor - cursor - 1
        what = f"{wrong} and {counted(later, 'step')} after it" if later else wrong
        most = self.task.most
        why = f"no line can now {goal.words} in {most}" if most else f"then {goal.words}"
        self.hint = Hint(f"Hint: take back {what}; {why}", back_to=cursor)
        return self.hint

    def _way_from(self, state: State) -> Line | None:
        task, table = self.task, Table.of(state.position)
        if task.most is not None:
            return shortest(table, task.rules, task.goal, task.most - state.moves)
        detours = _DETOURS_BY_THE_BOUQUET if task.rules.bouquet_room else _DETOURS
        reach = task.goal.work(table) + detours
        return self._guide.get(table) or shortest(table, task.rules, task.goal, reach)

    def _purpose(self, way: Line) -> str:
        position, first, goal = self.history.state.position, way[0], self.task.goal.words
        if len(way) == 1:
            return f"to {goal}"
        from_beds = (move for move in way if position.find(move.card).area is not Area.BOUQUET)
        crossing = next(from_beds, first)
        span = way[: way.index(crossing) + 1]
        if crossing != first and first.to.is_bed and all(move.to is first.to for move in span):
            return f"to make a bridge for the {crossing.card.label}"
        return f"to {goal} with {counted(len(way) - 1, 'more move')}"


def _along(task: Task) -> dict[Table, Line]:
    """What is left of the task's own line at each table on it."""
    game, guide = task.game(), {}
    for index, move in enumerate(task.line):
        guide[Table.of(game.position)] = task.line[index:]
        game.play(move)
    return guide

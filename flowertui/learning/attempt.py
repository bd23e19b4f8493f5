"""This module follows an attempt at an exercise that has a goal, and gives hints for it."""

from flowertui.dealer.reasons import positions_along
from flowertui.learning.base_attempt import BaseAttempt, ExerciseHint
from flowertui.learning.exercise import Exercise
from flowertui.learning.shortest import shortest
from flowertui.learning.states import Line, SearchState
from flowertui.model import Card
from flowertui.model.history import State, Step
from flowertui.model.moves import Area
from flowertui.model.wording import plural

# A detour is a move that only prepares another. If a lesson's goal needs more detours than this,
# the player is told to go back. Rules that let cards into the bouquet allow so many moves that a
# deeper search would keep the player waiting.
_MAX_DETOURS = 3
_MAX_DETOURS_WITH_OPEN_BOUQUET = 1


class Attempt(BaseAttempt):
    """One try at an exercise: the moves made so far, and whether they reach the goal."""

    def __init__(self, exercise: Exercise, title: str, steps: tuple[Step, ...] = ()) -> None:
        super().__init__(exercise.position, exercise.rules, title, steps)
        self.exercise = exercise
        self._rest_of_line = _rest_of_line_by_state(exercise)

    @property
    def aim(self) -> Card | None:
        return self.exercise.goal.card

    @property
    def moves_to_goal(self) -> int | None:
        """How many moves it took to meet the goal, or None if it has not been met.

        Single moves are counted, because a run or a sweep may meet the goal and then go on.
        """
        moves = [move for step in self.history.done for move in step.moves]
        for made, position in enumerate(positions_along(self.exercise.position, moves)):
            if not self.exercise.goal.lower_bound(SearchState.of(position)):
                return made
        return None

    @property
    def is_solved(self) -> bool:
        made, max_moves = self.moves_to_goal, self.exercise.max_moves
        return made is not None and (max_moves is None or made <= max_moves)

    @property
    def setback(self) -> str | None:
        """A sentence on what has gone wrong, if anything has.

        With no limit, that is said as soon as the goal is out of reach. With one, nothing but a
        trap is pointed out until the moves are spent.
        """
        history, max_moves = self.history, self.exercise.max_moves
        if self.is_solved:
            return None
        trap = self.exercise.traps.get(str(history.done[0].moves[0])) if history.cursor else None
        if max_moves is None:
            if self.line_from(history.state):
                return None
            return trap or f"Now there is no short way to {self.exercise.goal.words}."
        if trap:
            return trap
        if self.moves_to_goal is not None:
            return f"That took {self.moves_to_goal} moves, and {max_moves} are enough."
        return f"Your {max_moves} moves are spent." if history.state.moves >= max_moves else None

    async def seek_hint(self) -> ExerciseHint:
        return self.ask_hint()

    def ask_hint(self) -> ExerciseHint:
        """Work out a hint for an unsolved exercise, and keep it in `hint`."""
        cursor = self.history.cursor
        while not (line := self.line_from(self.history.state_at(cursor))):
            cursor -= 1  # this ends, since the goal can always be reached from the start
        return self.hint_along(line, cursor)

    def hint_along(self, line: Line, cursor: int) -> ExerciseHint:
        """Hint at `line`, which reaches the goal from the step `cursor`."""
        if cursor == self.history.cursor:
            self.hint = ExerciseHint(f"Hint: {line[0].label}, {self._reason_for(line)}", line[0])
            return self.hint
        goal, max_moves = self.exercise.goal.words, self.exercise.max_moves
        why = f"no line can now {goal} in {max_moves}" if max_moves else f"then {goal}"
        return self.hint_to_go_back(cursor, why)

    def hint_to_go_back(self, cursor: int, why: str) -> ExerciseHint:
        wrong = self.history.steps[cursor].label
        later = self.history.cursor - cursor - 1
        what = f"{wrong} and {plural(later, 'step')} after it" if later else wrong
        self.hint = ExerciseHint(f"Hint: take back {what}; {why}", back_to=cursor)
        return self.hint

    def line_from(self, state: State) -> Line | None:
        """Return a line from `state` to the goal, or None if there is no short enough one."""
        exercise = self.exercise
        start = SearchState.of(state.position)
        if exercise.max_moves is not None:
            return shortest(start, exercise.rules, exercise.goal, exercise.max_moves - state.moves)
        detours = _MAX_DETOURS_WITH_OPEN_BOUQUET if exercise.rules.bouquet_room else _MAX_DETOURS
        reach = exercise.goal.lower_bound(start) + detours
        return self._rest_of_line.get(start) or shortest(
            start, exercise.rules, exercise.goal, reach
        )

    def _reason_for(self, line: Line) -> str:
        """Return the words that explain the first move of `line`."""
        goal = self.exercise.goal.words
        if len(line) == 1:
            return "which solves it" if line[0].card == self.aim else f"to {goal}"
        position = self.history.state.position
        from_beds = (move for move in line if position.find(move.card).area is not Area.BOUQUET)
        crossing = next(from_beds, line[0])
        bridge = line[: line.index(crossing)]
        if bridge and crossing.to.is_bed and all(move.to is crossing.to for move in bridge):
            return f"to make a bridge for the {crossing.card.label}"
        return f"to {goal} with {plural(len(line) - 1, 'more move')}"


def _rest_of_line_by_state(exercise: Exercise) -> dict[SearchState, Line]:
    """Map each state on the exercise's own line to the moves that remain from there."""
    game = exercise.game()
    rest = {}
    for index, move in enumerate(exercise.line):
        rest[SearchState.of(game.position)] = exercise.line[index:]
        game.play(move)
    return rest

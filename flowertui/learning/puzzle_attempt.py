"""An attempt at an Original puzzle, whose answer must reach the goal and keep the win."""

from flowertui.dealer.analysis import QUICK, Analyser
from flowertui.learning.attempt import Attempt
from flowertui.learning.base_attempt import ExerciseHint
from flowertui.learning.keeping import Keeping, keeping_line
from flowertui.learning.puzzles import Puzzle
from flowertui.model import InputError
from flowertui.model.history import State, Step
from flowertui.solver import Verdict

# What to say when no answer is proven to keep the win, by the verdict on all the answers.
_CAVEATS = {
    Verdict.LOST: "No answer here keeps the win.",
    Verdict.UNKNOWN: "No answer is proven to keep the win.",
}
_LOST_FROM_START = "This table is lost from the start."


class PuzzleAttempt(Attempt):
    """One try at a puzzle. An answer that loses the game is refused, if another would not."""

    def __init__(self, puzzle: Puzzle, analyser: Analyser, steps: tuple[Step, ...] = ()) -> None:
        super().__init__(puzzle.exercise, f"Puzzle {puzzle.number}", steps)
        self._puzzle, self._analyser = puzzle, analyser
        self._verdicts: dict[tuple[Step, ...], Verdict] = {}  # on the game after each answer
        self._best: Keeping | None = None  # the best that any answer can do, once it is asked
        self._is_lost_from_start = False  # as far as is proven

    @property
    def is_solved(self) -> bool:
        return self._verdict is not None and not self._throws_win_away

    @property
    def needs_verdict(self) -> bool:
        return self._answer is not None and self._verdict is None

    @property
    def setback(self) -> str | None:
        if self._throws_win_away:
            return "That reaches the goal, but loses the game. Another answer keeps the win."
        return None if self._answer else super().setback

    @property
    def conclusion(self) -> str:
        """What to say of an answer that is accepted. One that loses the game gets no praise."""
        if not self.is_solved:
            return ""
        if self._verdict is Verdict.LOST and self._best:
            if self._is_lost_from_start:
                return f"That reaches the goal. {_LOST_FROM_START}"
            return f"That reaches the goal, but the game is lost. {_CAVEATS[self._best.verdict]}"
        if self._verdict is Verdict.WINNABLE:
            return f"{self.exercise.praise} It keeps the win."
        return f"{self.exercise.praise} Whether it keeps the win is unproven."

    async def judge(self) -> bool:
        answer = self._answer or ()
        verdict = await self._verdict_on(self.history.state_at(len(answer)))
        if verdict is Verdict.LOST:
            await self.best_answer()
        self._verdicts[answer] = verdict
        return False  # as with any wrong move in these puzzles, undo costs nothing

    async def best_answer(self) -> Keeping:
        """Return whether any answer keeps the win, with one that does."""
        if self._best is None:
            best = await self._keeping_from(0)
            if best.verdict is Verdict.LOST:
                self._is_lost_from_start = (
                    await self._verdict_on(self.history.start) is Verdict.LOST
                )
            self._best = best
        return self._best

    async def seek_hint(self) -> ExerciseHint:
        best = await self.best_answer()
        if best.verdict is not Verdict.WINNABLE:
            return await self._hint_with_no_win_to_keep(best.verdict)
        cursor, line = 0, best.line
        for later in range(self.history.cursor, 0, -1):
            keeping = await self._keeping_from(later)
            if keeping.verdict is Verdict.WINNABLE and keeping.line:
                cursor, line = later, keeping.line
                break
        if cursor < self.history.cursor and self.line_from(self.history.state) is not None:
            return self.hint_to_go_back(cursor, "no answer from here is known to keep the win")
        return self.hint_along(line, cursor)

    async def _hint_with_no_win_to_keep(self, verdict: Verdict) -> ExerciseHint:
        """Hint at the goal alone, unless that is proven to lose a game that might be won."""
        caveat = _LOST_FROM_START
        if not self._is_lost_from_start:
            caveat, state = _CAVEATS[verdict], self.history.state
            if verdict is not Verdict.LOST and (line := self.line_from(state)) is not None:
                verdict = await self._verdict_on(state.after(Step(line)))
                if verdict is Verdict.WINNABLE and line:
                    return self.hint_along(line, self.history.cursor)
            if verdict is Verdict.LOST:
                raise InputError(f"{caveat} The Dealer gives no hint that loses")
        hint = self.ask_hint()
        self.hint = hint._replace(words=f"{hint.words}. {caveat}")
        return self.hint

    async def _verdict_on(self, state: State) -> Verdict:
        return (await self._analyser.analyse(state, QUICK)).verdict

    async def _keeping_from(self, cursor: int) -> Keeping:
        state = self.history.state_at(cursor)
        moves_left = len(self._puzzle.line) - state.moves
        if moves_left < 0:
            return Keeping(Verdict.LOST)
        return await keeping_line(self._puzzle, state.position, moves_left, self._analyser)

    @property
    def _answer(self) -> tuple[Step, ...] | None:
        """The steps that meet the goal within the moves allowed, or None if none do."""
        made = self.moves_to_goal
        if made is None or made > len(self._puzzle.line):
            return None
        steps: list[Step] = []
        for step in self.history.done:
            if made > 0:
                steps.append(step)
            made -= len(step.moves)
        return tuple(steps)

    @property
    def _verdict(self) -> Verdict | None:
        answer = self._answer
        return self._verdicts.get(answer) if answer else None

    @property
    def _throws_win_away(self) -> bool:
        could_win = self._best is not None and self._best.verdict is Verdict.WINNABLE
        return could_win and self._verdict is Verdict.LOST

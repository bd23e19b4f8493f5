"""What the Dealer has found out about the steps of one game. Step 0 is the deal."""

from bisect import bisect_right

from flowertui.dealer.analysis import QUICK, Analyser
from flowertui.dealer.review.reachable import Reachable, reachable
from flowertui.dealer.timeslice import time_sliced
from flowertui.dealer.turning_point import TurningPoint, find_turning_point
from flowertui.model import Move
from flowertui.model.history import History
from flowertui.solver import Verdict


class StepVerdicts:
    """Under one rule set, a verdict of winnable holds for all earlier steps, and lost for later."""

    def __init__(self, analyser: Analyser, history: History) -> None:
        self._analyser, self._history, self.last = analyser, history, len(history.steps)
        self._span_starts = [0, *(n for n, step in enumerate(history.steps, 1) if step.rules)]
        # For each run of steps under one rule set, by the step that it starts with.
        self._last_winnable: dict[int, int] = {}
        self._first_lost: dict[int, int] = {}
        self._undecided: set[int] = set()
        self._reachable: dict[int, Reachable | None] = {}
        self._turning_point: TurningPoint | None = None
        self._last_suspect = self.last  # of the steps that could be lost
        if history.state_at(self.last).position.is_won:  # a win is its own proof
            self._record(self.last, Verdict.WINNABLE)
            self._last_suspect = self._span_starts[-1] - 1

    def cached(self, index: int) -> Verdict | None:
        span = self._span_start(index)
        if index <= self._last_winnable.get(span, -1):
            return Verdict.WINNABLE
        if index >= self._first_lost.get(span, self.last + 1):
            return Verdict.LOST
        return Verdict.UNKNOWN if index in self._undecided else None

    def is_fatal(self, index: int) -> bool:
        """Whether this step is proven to have lost a game that could be won."""
        is_lost = index > 0 and self.cached(index) is Verdict.LOST
        return is_lost and self.cached(index - 1) is Verdict.WINNABLE

    @property
    def fatal(self) -> int | None:
        """The last step that is known to be fatal."""
        return max(filter(self.is_fatal, self._first_lost.values()), default=None)

    async def verdict(self, index: int) -> Verdict:
        if cached := self.cached(index):
            return cached
        verdict = (await self._analyser.analyse(self._history.state_at(index), QUICK)).verdict
        self._record(index, verdict)
        return verdict

    async def line(self, index: int) -> tuple[Move, ...]:
        """A win from that step, if the Dealer can find one."""
        analysis = await self._analyser.analyse(self._history.state_at(index), QUICK)
        self._record(index, analysis.verdict)
        return analysis.line

    async def mistake(self) -> int | None:
        """The step after the last that is proven winnable; None if the game was never lost."""
        if self._last_suspect < 0:
            return None
        if self._turning_point is None:
            self._turning_point = await find_turning_point(
                self._analyser, self._history, self._last_suspect
            )
        winnable = self._turning_point.winnable
        after = 0 if winnable is None else winnable + 1
        if winnable is not None:
            self._record(winnable, Verdict.WINNABLE)
        if winnable == self._last_suspect:
            return None
        if self._turning_point.next_is_lost:
            self._record(after, Verdict.LOST)
        return after

    async def reachable(self, index: int) -> Reachable | None:
        if index not in self._reachable:
            state = self._history.state_at(index)
            self._reachable[index] = await time_sliced(reachable(state.position, state.rules))
        return self._reachable[index]

    def _span_start(self, index: int) -> int:
        return self._span_starts[bisect_right(self._span_starts, index) - 1]

    def _record(self, index: int, verdict: Verdict) -> None:
        span = self._span_start(index)
        if verdict is Verdict.WINNABLE:
            self._last_winnable[span] = max(index, self._last_winnable.get(span, index))
        elif verdict is Verdict.LOST:
            self._first_lost[span] = min(index, self._first_lost.get(span, index))
        else:
            self._undecided.add(index)

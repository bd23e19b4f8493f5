"""This module keeps the verdicts on the steps of a reviewed game. Step 0 is the deal."""

from flowertui.dealer.analysis import QUICK, Analyser, Analysis
from flowertui.dealer.review.reachable import Reachable, reachable
from flowertui.dealer.timeslice import time_sliced
from flowertui.dealer.turning_point import TurningPoint, find_turning_point, rule_spans
from flowertui.model.history import History
from flowertui.solver import Verdict


class StepVerdicts:
    """The verdict on each step of one game, found on demand and then remembered.

    Within a span of steps under one rule set, a proof of a win also holds for every earlier step,
    and a proof of a loss for every later one.
    """

    def __init__(self, analyser: Analyser, history: History) -> None:
        self._analyser, self._history = analyser, history
        last = len(history.steps)
        self._spans = rule_spans(history, last)
        self._verdicts: dict[int, Verdict] = {}
        self._reachable: dict[int, Reachable | None] = {}
        self._turning_point: TurningPoint | None = None
        self._last_suspect = last  # the last step that could be lost
        if history.state_at(last).position.is_won:  # a win proves its whole span winnable
            self._record(last, Verdict.WINNABLE)
            self._last_suspect = self._spans[-1].start - 1

    def cached(self, index: int) -> Verdict | None:
        """Return the verdict on a step, or None if the solver has not been asked yet."""
        return self._verdicts.get(index)

    def is_fatal(self, index: int) -> bool:
        """Return whether a step is proven to have lost a game that could be won."""
        return self.cached(index) is Verdict.LOST and self.cached(index - 1) is Verdict.WINNABLE

    @property
    def losing_step(self) -> int | None:
        """The last step that is known to be fatal."""
        return max(filter(self.is_fatal, self._verdicts), default=None)

    async def verdict(self, index: int) -> Verdict:
        """Return the verdict on a step, asking the solver if it has not been asked yet."""
        return self.cached(index) or (await self.analyse(index)).verdict

    async def analyse(self, index: int) -> Analysis:
        """Analyse the position after a step, and record its verdict."""
        analysis = await self._analyser.analyse(self._history.state_at(index), QUICK)
        self._record(index, analysis.verdict)
        return analysis

    async def mistake(self) -> int | None:
        """Return the step after the last one proven winnable, or None if no step lost the game."""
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
        """Return what can still be achieved after a lost step, or None if that cannot be found."""
        if index not in self._reachable:
            state = self._history.state_at(index)
            self._reachable[index] = await time_sliced(reachable(state.position, state.rules))
        return self._reachable[index]

    def _record(self, index: int, verdict: Verdict) -> None:
        span = next(span for span in self._spans if index in span)
        if verdict is Verdict.WINNABLE:
            self._verdicts |= dict.fromkeys(range(span.start, index + 1), verdict)
        elif verdict is Verdict.LOST:
            self._verdicts |= dict.fromkeys(range(index, span.stop), verdict)
        else:
            self._verdicts.setdefault(index, verdict)  # a proof is never replaced by "unknown"

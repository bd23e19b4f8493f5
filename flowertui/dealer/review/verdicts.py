"""This module finds the verdicts on the steps of a reviewed game. Step 0 is the deal."""

from flowertui.dealer.analysis import QUICK, Analyser
from flowertui.dealer.prices import Distance
from flowertui.dealer.review.reachable import Reachable, reachable
from flowertui.dealer.review.step_prices import StepPrices
from flowertui.dealer.timeslice import time_sliced
from flowertui.dealer.turning_point import TurningPoint, find_turning_point
from flowertui.model.history import History
from flowertui.solver import Verdict


class StepVerdicts:
    """The verdict on each step of one game, found on demand. Proofs are kept with the prices."""

    def __init__(self, analyser: Analyser, history: History, prices: StepPrices) -> None:
        self._analyser, self._history, self._prices = analyser, history, prices
        self._asked: set[int] = set()
        self._reachable: dict[int, Reachable | None] = {}
        self._turning_point: TurningPoint | None = None

    def cached(self, index: int) -> Verdict | None:
        """Return the verdict on a step, or None if the solver has not been asked yet."""
        verdict = self._prices.distances[index].verdict
        return None if verdict is Verdict.UNKNOWN and index not in self._asked else verdict

    def is_fatal(self, index: int) -> bool:
        """Return whether a step is proven to have lost a game that could be won."""
        is_lost = index > 0 and self.cached(index) is Verdict.LOST
        return is_lost and self.cached(index - 1) is Verdict.WINNABLE

    @property
    def losing_step(self) -> int | None:
        """The last step that is known to be fatal."""
        return max(filter(self.is_fatal, range(len(self._prices.states))), default=None)

    async def verdict(self, index: int) -> Verdict:
        """Return the verdict on a step, asking the solver if it has not been asked yet."""
        if self.cached(index) is None:
            analysis = await self._analyser.analyse(self._prices.states[index], QUICK)
            self._prices.learn(index, Distance(analysis.verdict, analysis.line))
            self._asked.add(index)
        return self._prices.distances[index].verdict

    async def mistake(self) -> int | None:
        """Return the step after the last one proven winnable, or None if no step lost the game."""
        last = len(self._history.steps)
        if self._prices.states[last].position.is_won:  # a win proves its whole span winnable
            last = self._prices.spans[-1].start - 1
        if last < 0:
            return None
        if self._turning_point is None:
            self._turning_point = await find_turning_point(self._analyser, self._history, last)
        winnable = self._turning_point.winnable
        after = 0 if winnable is None else winnable + 1
        if winnable is not None:
            await self.verdict(winnable)
        if winnable == last:
            return None
        if self._turning_point.next_is_lost:
            self._prices.learn(after, Distance(Verdict.LOST))
        return after

    async def reachable(self, index: int) -> Reachable | None:
        """Return what can still be achieved after a lost step, or None if that cannot be found."""
        if index not in self._reachable:
            state = self._prices.states[index]
            self._reachable[index] = await time_sliced(reachable(state.position, state.rules))
        return self._reachable[index]

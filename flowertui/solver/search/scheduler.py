"""The scheduler gives the scans turns on one position, until a proof or a limit ends them."""

from collections.abc import Iterator

from flowertui.solver.config import Method, Relaxation, ScanConfig, Schedule
from flowertui.solver.kernel.packing import PackedMove, PackedPosition
from flowertui.solver.kernel.store import ROOT
from flowertui.solver.result import Verdict
from flowertui.solver.search.budget import SLICE_STATES, Budget
from flowertui.solver.search.replay import Replay
from flowertui.solver.search.stage import Stage

_GUESS_SCAN = ScanConfig("guess", Method.BEST_FIRST, weights=(("novelty", 0), ("echo", 0)))


class Search:
    """A search runs a schedule of scans on one position.

    After `run`, `win` holds a real win, or `reason` says why the verdict is unknown.
    """

    def __init__(self, start: PackedPosition, schedule: Schedule, budget: Budget) -> None:
        self.win: Replay | None = None
        self.reason: str | None = None
        self._start, self._budget = start, budget
        self._prelude = schedule.prelude
        self._configs = {config.name: config for config in schedule.scans}
        self._stages: dict[Relaxation, Stage] = {}

    def run(self) -> Verdict:
        """Search for the verdict. Each turn is cut into slices, with the limits checked between."""
        for config, quota in self._turns():
            while quota > 0 and config.name in self._configs:
                stage = self._stage(config.relaxation)
                scan = stage.scan(config)
                if scan.win < 0:
                    self.reason = self._budget.stop_reason(
                        sum(each.bytes_needed for each in self._stages.values())
                    )
                    if self.reason:
                        return Verdict.UNKNOWN
                    before = scan.visited
                    stage.run(scan, min(SLICE_STATES, quota))
                    quota -= scan.visited - before
                if scan.win >= 0:
                    self._try_win(config.relaxation, scan.win)
                    if self.win:
                        return Verdict.WINNABLE
                elif not stage.store.open:
                    return Verdict.LOST
        self.reason = "only relaxed scans ran, and they could not prove a loss"
        return Verdict.UNKNOWN

    def guess(self) -> PackedMove | None:
        """The first move toward the most promising state that a scan has seen."""
        for stage in self._stages.values():
            for scan in stage.scans.values():
                if scan.best != ROOT:
                    return stage.replay(scan.best).moves[0]
        stage = Stage.exact(self._start, self._budget)
        steps = stage.generator.steps[: stage.generator.expand(stage.generator.root())]
        best = min(steps, key=stage.scorer(_GUESS_SCAN).score, default=None)
        return next(iter(stage.replay(stage.store.add(best, ROOT) if best else ROOT).moves), None)

    def _try_win(self, relaxation: Relaxation, end: int) -> None:
        """Accept the win at `end` if real cards can play it.

        If its line swaps two suits, pin their rank and start a new stage instead.
        """
        stage = self._stages.pop(relaxation)
        if relaxation is Relaxation.RELAXED and end != ROOT:  # it can no longer prove a loss
            self._configs = {
                name: each
                for name, each in self._configs.items()
                if each.relaxation is not relaxation
            }
        elif (line := stage.replay(end)).swapped:
            pinned = (stage.pinned or 0) | line.swapped
            assert pinned != stage.pinned, "cards that keep their suits cannot swap them"
            self._stages[relaxation] = Stage(self._start, pinned, self._budget)
            self._stages[relaxation].seed(line.steps)
        else:
            self.win = line
            self._stages.clear()

    def _turns(self) -> Iterator[tuple[ScanConfig, int]]:
        for name, quota in self._prelude:
            if name in self._configs:
                yield self._configs[name], quota
        while self._configs:
            yield from [(config, config.quota) for config in self._configs.values()]

    def _stage(self, relaxation: Relaxation) -> Stage:
        if relaxation not in self._stages:
            self._stages[relaxation] = (
                Stage.exact(self._start, self._budget)
                if relaxation is Relaxation.EXACT
                else Stage(self._start, 0, self._budget)
            )
        return self._stages[relaxation]

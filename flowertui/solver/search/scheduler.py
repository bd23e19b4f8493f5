"""One search of one position: the scans take turns until one has a proof or a limit is reached."""

from collections.abc import Iterator

from flowertui.solver.config import Ground, Method, ScanPlan, Schedule
from flowertui.solver.kernel.packing import Start
from flowertui.solver.kernel.store import ROOT
from flowertui.solver.result import Verdict
from flowertui.solver.search.budget import SLICE, Budget
from flowertui.solver.search.replay import Play, Replay
from flowertui.solver.search.stage import Stage

_JUDGE = ScanPlan("judge", Method.BEST_FIRST, weights=(("novelty", 0), ("echo", 0)))


class Search:
    """After `run`, `win` holds a real win, or `reason` says why the verdict is unknown."""

    def __init__(self, start: Start, schedule: Schedule, budget: Budget, *, bridges: bool) -> None:
        self.win: Replay | None = None
        self.reason: str | None = None
        self._start, self._budget, self._bridges = start, budget, bridges
        self._prelude = schedule.prelude
        self._plans = {plan.name: plan for plan in schedule.scans}
        self._stages: dict[Ground, Stage] = {}

    def run(self) -> Verdict:
        """Each turn is cut into slices, so that the limits are looked at often."""
        for plan, quota in self._turns():
            while quota > 0 and plan.name in self._plans:
                stage = self._stage(plan.ground)
                scan = stage.scan(plan)
                if scan.win < 0:
                    self.reason = self._budget.refusal(self._bytes_needed())
                    if self.reason:
                        return Verdict.UNKNOWN
                    before = scan.visited
                    stage.run(scan, min(SLICE, quota))
                    quota -= scan.visited - before
                if scan.win >= 0:
                    self._try_win(plan.ground, scan.win)
                    if self.win:
                        return Verdict.WINNABLE
                elif not stage.store.open:
                    return Verdict.LOST
        self.reason = "only relaxed scans ran, and they could not prove a loss"
        return Verdict.UNKNOWN

    def guess(self) -> Play | None:
        """The first move toward the most promising state that a scan has seen."""
        for stage in self._stages.values():
            for scan in stage.scans.values():
                if scan.best != ROOT:
                    return stage.replay(scan.best).plays[0]
        stage = self._exact_stage()
        steps = stage.game.steps[: stage.game.expand(stage.game.root())]
        best = min(steps, key=stage.scorer(_JUDGE).score, default=None)
        return next(iter(stage.replay(stage.store.add(best, ROOT) if best else ROOT).plays), None)

    def _exact_stage(self) -> Stage:
        return Stage.exact(self._start, self._budget, bridges=self._bridges)

    def _try_win(self, ground: Ground, end: int) -> None:
        """Take a real win. Where the line swaps two suits, pin their rank and search again."""
        stage = self._stages.pop(ground)
        if ground is Ground.RELAXED and end != ROOT:  # it has nothing more to prove
            plans = self._plans.items()
            self._plans = {name: plan for name, plan in plans if plan.ground is not ground}
        elif (line := stage.replay(end)).swapped:
            pinned = (stage.pinned or 0) | line.swapped
            assert pinned != stage.pinned, "cards that keep their suits cannot swap them"
            self._stages[ground] = Stage(self._start, pinned, self._budget)
            self._stages[ground].sow(line.steps)
        else:
            self.win = line
            self._stages.clear()

    def _turns(self) -> Iterator[tuple[ScanPlan, int]]:
        for name, quota in self._prelude:
            if name in self._plans:
                yield self._plans[name], quota
        while self._plans:
            yield from [(plan, plan.quota) for plan in self._plans.values()]

    def _stage(self, ground: Ground) -> Stage:
        if ground not in self._stages:
            is_exact = ground is Ground.EXACT
            stage = self._exact_stage() if is_exact else Stage(self._start, 0, self._budget)
            self._stages[ground] = stage
        return self._stages[ground]

    def _bytes_needed(self) -> int:
        return sum(stage.bytes_needed for stage in self._stages.values())

"""One search of one position: the scans take turns until one has a proof or a limit is reached."""

import time
from collections.abc import Callable, Iterator

from flowertui.model import Position, Rules
from flowertui.model.words import counted
from flowertui.solver.plan import Method, ScanPlan, Schedule
from flowertui.solver.result import Limit, Verdict
from flowertui.solver.search.bridges import BridgeGame, allows_bridges
from flowertui.solver.search.game import Game, Play
from flowertui.solver.search.packing import WON
from flowertui.solver.search.scans import SCANS, Scan
from flowertui.solver.search.score import Scorer
from flowertui.solver.search.shortcuts import with_shortcuts
from flowertui.solver.search.single_cards import SingleCardGame
from flowertui.solver.search.store import ROOT, Store

# States between looks at the clock and the inbox: a few milliseconds' worth.
_SLICE = 256
_MEGABYTE = 1 << 20
# Memory is reckoned rather than asked of the system, so that the same search always stops at the
# same state. These are generous sizes for Python with the solver loaded, and for one interned bed.
_INTERPRETER_BYTES = 24 * _MEGABYTE
_BED_BYTES = 320
_GUESS_SAMPLE = 2000
_JUDGE = ScanPlan("judge", Method.BEST_FIRST, weights=(("novelty", 0), ("echo", 0)))


class Interrupted(Exception):
    """The answer is no longer wanted, or not first."""


class Search:
    """After `run`, `line` holds a win, or `reason` says why the verdict is unknown."""

    def __init__(
        self, position: Position, rules: Rules, schedule: Schedule, *, single_cards: bool = False
    ) -> None:
        bridges = allows_bridges(rules) and not single_cards
        self.game: Game = (BridgeGame if bridges else SingleCardGame)(position, rules)
        self.line: list[Play] = []
        self.reason: str | None = None
        self._prelude = schedule.prelude
        self._position, self._rules = position, rules
        self._exact: tuple[Game, Store] = (self.game, Store(self.game.root))
        self._relaxed: tuple[Game, Store] | None = None
        self._plans = {plan.name: plan for plan in schedule.scans}
        self._scans: dict[str, Scan] = {}
        self._states_dropped = 0

    @property
    def states(self) -> int:
        # The root counts once, though each store has it.
        return 1 + self._states_dropped + sum(len(store) - 1 for _, store in self._spaces())

    def run(self, limit: Limit, interrupted: Callable[[], bool]) -> Verdict:
        if self.game.root == WON:
            self.line = self.game.line([WON])
            return Verdict.WINNABLE
        started = time.monotonic()
        for scan, quota in self._slices():
            if interrupted():
                raise Interrupted
            self.reason = self._limit_reached(limit, time.monotonic() - started)
            if self.reason:
                return Verdict.UNKNOWN
            scan.run(quota, limit.states - self.states if limit.states else 1 << 31)
            if scan.win is not None and scan.plan.relaxed:
                self._drop_relaxed_game()
            elif scan.win is not None:
                path = with_shortcuts(self.game, scan.store.path(scan.win), self.states)
                self.line = self.game.line(path)
                return Verdict.WINNABLE
            elif not scan.store.unexpanded:
                return Verdict.LOST
        self.reason = "only relaxed scans ran, and they could not prove a loss"
        return Verdict.UNKNOWN

    def best_try(self) -> list[Play]:
        """The way to the most promising of a sample of the states reached."""
        store = self._exact[1]
        score = Scorer(self.game, _JUDGE).score
        sample = range(ROOT + 1, len(store), 1 + len(store) // _GUESS_SAMPLE)
        best = min(sample, key=lambda i: score(bytes(store[i]), store.cost[i]), default=None)
        if best is not None:
            return self.game.line(store.path(best))
        states = [step[0] for step in self.game.steps(self.game.root)]
        first = sorted(states, key=lambda state: score(state, 0))[:1]
        return self.game.line([self.game.root, *first])

    def _slices(self) -> Iterator[tuple[Scan, int]]:
        for name, quota in self._turns():
            goal = None
            while name in self._plans:
                scan = self._scans.get(name) or self._start(self._plans[name])
                goal = goal or scan.visited + quota
                if scan.visited >= goal:
                    break
                yield scan, min(_SLICE, goal - scan.visited)

    def _turns(self) -> Iterator[tuple[str, int]]:
        yield from self._prelude
        while self._plans:
            yield from [(plan.name, plan.quota) for plan in self._plans.values()]

    def _start(self, plan: ScanPlan) -> Scan:
        space = self._exact
        if plan.relaxed:
            if not self._relaxed:
                game = BridgeGame(self._position, self._rules, relaxed=True)
                self._relaxed = (game, Store(game.root))
            space = self._relaxed
        scan = self._scans[plan.name] = SCANS[plan.method](plan, *space)
        return scan

    def _drop_relaxed_game(self) -> None:
        """It can be won, so it has nothing more to prove."""
        assert self._relaxed
        self._states_dropped, self._relaxed = len(self._relaxed[1]) - 1, None
        self._plans = {name: plan for name, plan in self._plans.items() if not plan.relaxed}
        self._scans = {name: scan for name, scan in self._scans.items() if name in self._plans}

    def _spaces(self) -> list[tuple[Game, Store]]:
        return [self._exact, self._relaxed] if self._relaxed else [self._exact]

    def _limit_reached(self, limit: Limit, seconds: float) -> str | None:
        if limit.states and self.states >= limit.states:
            return f"reached the limit of {counted(limit.states, 'state', grouped=True)}"
        if limit.seconds and seconds >= limit.seconds:
            return f"reached the time limit of {limit.seconds:g} s"
        if limit.megabytes and self._bytes_needed() >= limit.megabytes * _MEGABYTE:
            return f"reached the memory limit of {limit.megabytes:,} MB"
        return None

    def _bytes_needed(self) -> int:
        shared = (
            store.bytes_needed + _BED_BYTES * len(game.beds) for game, store in self._spaces()
        )
        own = (scan.bytes_needed for scan in self._scans.values())
        return _INTERPRETER_BYTES + sum(shared) + sum(own)

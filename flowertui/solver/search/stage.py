"""One game, the store of its states, and the scans that share it."""

from collections.abc import Iterable
from typing import Self

from flowertui.model import Rules
from flowertui.model.rules import Build
from flowertui.solver.config import Method, ScanPlan
from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.bridges import BridgeGame
from flowertui.solver.kernel.move_generator import Game
from flowertui.solver.kernel.packing import EVERY_CARD, HOME, RANK, Start
from flowertui.solver.kernel.scans import BestFirst, DepthFirst, RandomDepthFirst, Scan
from flowertui.solver.kernel.score import Scorer
from flowertui.solver.kernel.single_cards import SingleCardGame
from flowertui.solver.kernel.store import ROOT, Store
from flowertui.solver.search.budget import Budget
from flowertui.solver.search.replay import Replay, replay
from flowertui.solver.weights import weights_of

_SCANS: dict[Method, type[Scan]] = {
    Method.BEST_FIRST: BestFirst,
    Method.DEPTH_FIRST: DepthFirst,
    Method.RANDOM_DEPTH_FIRST: RandomDepthFirst,
    Method.SWEEP: Scan,
}


def allows_bridges(rules: Rules) -> bool:
    return rules.build is Build.ANY_SUIT and not rules.bouquet_room and not rules.take_back


class Stage:
    """`pinned` is the cards that keep their suits in the bridge game, or None for single cards."""

    def __init__(self, start: Start, pinned: int | None, budget: Budget) -> None:
        self.start, self.pinned, self.budget = start, pinned, budget
        self.game: Game = SingleCardGame(start) if pinned is None else BridgeGame(start, pinned)
        self.store = Store(self.game.beds, self.game.root())
        self.scans: dict[str, Scan] = {}
        self.seeds = [ROOT]

    @classmethod
    def exact(cls, start: Start, budget: Budget, *, bridges: bool) -> Self:
        return cls(start, EVERY_CARD if bridges else None, budget)

    @property
    def bytes_needed(self) -> int:
        needed = self.store.bytes_needed() + self.game.beds.bytes_needed()
        for scan in self.scans.values():
            needed += scan.bytes_needed()
        return needed

    def scan(self, plan: ScanPlan) -> Scan:
        """The scan for `plan`, which starts from the seeds when it is first asked for."""
        if plan.name not in self.scans:
            self.enlist(plan.name, _SCANS[plan.method](self.game, self.store, self.scorer(plan)))
        return self.scans[plan.name]

    def enlist(self, name: str, scan: Scan) -> None:
        self.scans[name] = scan
        for seed in self.seeds:
            scan.offer(seed)

    def scorer(self, plan: ScanPlan) -> Scorer:
        weights = weights_of(plan, bridges=self.game.has_tokens)
        return Scorer(self.game, weights, plan.seed, layered=False)

    def run(self, scan: Scan, quota: int) -> None:
        """One slice of work: the scan's, unless the store has to grow first."""
        if self.store.make_room():
            before = self.store.count
            scan.run(quota, self.budget.room)
            self.budget.states += self.store.count - before

    def sow(self, steps: Iterable[State]) -> None:
        """Make another stage's steps here, those that can be made, and keep the states as seeds."""
        state = self.game.root()
        for model in steps:
            if not self.budget.room or not self.store.make_room():
                return
            ways = self.game.steps[: self.game.expand(state)]
            if step := next((way for way in ways if _is_alike(way, model)), None):
                state, before = step.copy(), self.store.count
                self.seeds.append(self.store.add(state, self.seeds[-1]))
                self.budget.states += self.store.count - before

    def replay(self, end: int) -> Replay:
        return replay(self.start, self.game, self.store, end)


def _is_alike(step: State, model: State) -> bool:
    if step.source != model.source or step.target != model.target:
        return False
    if step.source < HOME and step.target < HOME:  # in either stage it may be a token
        return RANK[step.card] == RANK[model.card]
    return step.card == model.card

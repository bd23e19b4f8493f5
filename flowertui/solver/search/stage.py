"""A stage is the part of a search that uses one move generator and one store."""

from collections.abc import Iterable
from typing import Self

from flowertui.solver.config import Method, ScanConfig
from flowertui.solver.kernel.a_star import AStar
from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.bridges import BridgeGenerator
from flowertui.solver.kernel.move_generator import MoveGenerator
from flowertui.solver.kernel.packing import EVERY_CARD, HOME, RANK, PackedPosition
from flowertui.solver.kernel.scans import BestFirst, DepthFirst, RandomDepthFirst, Scan
from flowertui.solver.kernel.score import Scorer
from flowertui.solver.kernel.single_cards import SingleCardGenerator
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


class Stage:
    """A stage holds a move generator, the store of its states, and the scans that share them.

    `pinned` is the mask of cards that keep their suits in a search with bridges. None chooses
    single-card moves.
    """

    def __init__(self, start: PackedPosition, pinned: int | None, budget: Budget) -> None:
        self.start, self.pinned, self.budget = start, pinned, budget
        self.generator: MoveGenerator = (
            SingleCardGenerator(start) if pinned is None else BridgeGenerator(start, pinned)
        )
        self.store = Store(self.generator.beds, self.generator.root())
        self.scans: dict[str, Scan] = {}
        self.seeds = [ROOT]

    @classmethod
    def exact(cls, start: PackedPosition, budget: Budget) -> Self:
        """A stage of the real game, with no relaxation."""
        return cls(start, EVERY_CARD if start.bridges else None, budget)

    @property
    def bytes_needed(self) -> int:
        needed = self.store.bytes_needed() + self.generator.beds.bytes_needed()
        return needed + sum(scan.bytes_needed() for scan in self.scans.values())

    def scan(self, config: ScanConfig) -> Scan:
        """The scan for `config`, which starts from the seeds when it is first asked for."""
        if config.name not in self.scans:
            self.add_scan(
                config.name,
                _SCANS[config.method](self.generator, self.store, self.scorer(config)),
            )
        return self.scans[config.name]

    def add_scan(self, name: str, scan: Scan) -> None:
        self.scans[name] = scan
        for seed in self.seeds:
            scan.add_start(seed)

    def scorer(self, config: ScanConfig) -> Scorer:
        weights = weights_of(config, bridges=self.generator.has_tokens)
        return Scorer(self.generator, weights, config.seed, layered=False)

    def run(self, scan: Scan | AStar, quota: int) -> None:
        """Do one slice of work: grow the store if it needs that, or else run the scan."""
        if self.store.make_room():
            before = self.store.count
            scan.run(quota, self.budget.states_left)
            self.budget.states += self.store.count - before

    def seed(self, steps: Iterable[State]) -> None:
        """Repeat those of another stage's `steps` that can be made here.

        The states that they reach become starting points for every scan.
        """
        state = self.generator.root()
        for original in steps:
            if not self.budget.states_left or not self.store.make_room():
                return
            candidates = self.generator.steps[: self.generator.expand(state)]
            if step := next((each for each in candidates if _is_alike(each, original)), None):
                state, before = step.copy(), self.store.count
                self.seeds.append(self.store.add(state, self.seeds[-1]))
                self.budget.states += self.store.count - before

    def replay(self, end: int) -> Replay:
        return replay(self.start, self.generator, self.store, end)


def _is_alike(step: State, original: State) -> bool:
    if step.source != original.source or step.target != original.target:
        return False
    if step.source < HOME and step.target < HOME:  # in either stage it may be a token
        return RANK[step.card] == RANK[original.card]
    return step.card == original.card

"""This module improves a winning line, and proves how short any win can be."""

from contextlib import suppress
from dataclasses import dataclass

from flowertui.solver.config import QUICK_WIDTH
from flowertui.solver.kernel.a_star import AStar, BoundedBeam
from flowertui.solver.kernel.packing import TOKEN, PackedPosition
from flowertui.solver.kernel.scans import Beam
from flowertui.solver.search.budget import SLICE_STATES, Budget
from flowertui.solver.search.polish import safe_cards_first, tidied
from flowertui.solver.search.replay import Replay
from flowertui.solver.search.shorten import beam_weights, shorten
from flowertui.solver.search.stage import Stage

# The first beam is at most this wide. It is cheap, and its line lets the bound prune the rest.
FIRST_WIDTH = 100
# On the way to a proof, each beam is this many times wider than the last.
_WIDENING = 10
# Before each of those, A* may store this many states for each unit of its width.
_STATES_PER_WIDTH = 300


@dataclass(frozen=True, slots=True)
class _Effort:
    """An effort says how hard to work on a line when no proof was asked for."""

    width: int  # the default
    first_states: int  # for A* before any beam
    states_per_width: int  # for A* after the first beam


_WITH_BRIDGES = _Effort(width=1500, first_states=0, states_per_width=10)
# The bound is nearly exact here, so A* does most of the work.
_WITH_SINGLE_CARDS = _Effort(width=30, first_states=1000, states_per_width=1800)


class Prover:
    """A prover holds the shortest win known, `line`, and a proven lower bound on any, `at_least`.

    Beams shorten the line, and one A* search raises the bound, or finds the shortest line itself.
    When the budget runs out, both stand as they are.
    """

    def __init__(self, start: PackedPosition, win: Replay, budget: Budget) -> None:
        self.line = win.moves
        self._start, self._budget = start, budget
        self._effort = _WITH_BRIDGES if start.bridges else _WITH_SINGLE_CARDS
        self._cards_out = TOKEN - start.home.bit_count()
        self._win = win  # the beams start from its steps, if it has any
        self._stage = Stage.exact(start, budget)
        cost = len(self.line) - self._cards_out
        self._search = AStar(self._stage.generator, self._stage.store, cost)

    @property
    def at_least(self) -> int:
        return self._cards_out + self._search.floor

    def improve(self, width: int | None, *, until_proven: bool) -> None:
        """Work on the line and the bound, as hard as `width` says. None is the default width."""
        width = self._effort.width if width is None else width
        with suppress(MemoryError):
            if width > QUICK_WIDTH:
                self._prove(self._effort.first_states)
            self._run_beam(Beam, min(width, FIRST_WIDTH))
            self._prove(self._effort.states_per_width * (width - QUICK_WIDTH))
            if width > FIRST_WIDTH:
                self._run_beam(BoundedBeam, width)
            if until_proven:
                width = _WIDENING * width
                while width and self._prove(_STATES_PER_WIDTH * width):
                    self._run_beam(BoundedBeam, width)
                    width *= _WIDENING
                self._prove(None)
        if self._start.bridges:
            self.line = (tidied if width else safe_cards_first)(self._start, self.line)

    def _prove(self, states: int | None) -> bool:
        """Run A* until it has stored `states` in all. Return whether it could still go on."""
        stage, search = self._stage, self._search
        bound = search.bound
        while self._can_go_on() and (states is None or stage.store.count < states):
            stage.run(search, SLICE_STATES)
        if search.bound < bound:
            self._take(stage.replay(search.win))
        return self._can_go_on()

    def _run_beam(self, kind: type[Beam], width: int) -> None:
        if width and self._can_go_on():
            stage = Stage.exact(self._start, self._budget)
            win = shorten(
                stage,
                self._win,
                width,
                beam_weights(self._start),
                kind=kind,
                bound=self._search.bound,
                other_bytes=self._bytes_needed,
            )
            self._take(win)

    def _take(self, win: Replay) -> None:
        """Keep `win` if it is shorter than the line in hand."""
        if len(win.moves) < len(self.line):
            self.line, self._win = win.moves, win
            self._search.bound = len(self.line) - self._cards_out

    def _can_go_on(self) -> bool:
        return not self._search.is_done() and not self._budget.stop_reason(self._bytes_needed)

    @property
    def _bytes_needed(self) -> int:
        return self._stage.bytes_needed + self._search.bytes_needed()

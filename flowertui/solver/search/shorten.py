"""This module shortens a winning line with a beam search."""

from contextlib import suppress

from flowertui.solver.kernel.packing import PackedMove, PackedPosition
from flowertui.solver.kernel.scans import Beam
from flowertui.solver.kernel.score import Scorer
from flowertui.solver.search.budget import SLICE_STATES, Budget
from flowertui.solver.search.polish import safe_cards_first, without_idle_moves
from flowertui.solver.search.replay import Replay
from flowertui.solver.search.stage import Stage
from flowertui.solver.weights import BEAM_WITH_BRIDGES, BEAM_WITH_SINGLE_CARDS, Weights

_WIDTH_WITH_BRIDGES = 100
_WIDTH_WITH_SINGLE_CARDS = 30  # narrower, since each state has several times as many steps


def short_line(
    start: PackedPosition,
    win: Replay,
    width: int | None,
    budget: Budget,
    weights: Weights | None = None,
) -> tuple[PackedMove, ...]:
    """The line of `win`, or a shorter one. A `width` of None is the default, and 0 is no beam."""
    if width is None:
        width = _WIDTH_WITH_BRIDGES if start.bridges else _WIDTH_WITH_SINGLE_CARDS
    if width and win.cost:
        weights = weights or (BEAM_WITH_BRIDGES if start.bridges else BEAM_WITH_SINGLE_CARDS)
        with suppress(MemoryError):
            win = shorten(Stage.exact(start, budget), win, width, weights)
    if not start.bridges:
        return win.moves
    line = safe_cards_first(start, win.moves)
    return safe_cards_first(start, without_idle_moves(start, line)) if width else line


def shorten(stage: Stage, win: Replay, width: int, weights: Weights) -> Replay:
    """A win no longer than `win`, from a beam over a fresh `stage` of the exact game.

    When the budget runs out, the best so far stands.
    """
    stage.seed(win.steps)
    scorer = Scorer(stage.generator, weights, 0, layered=True)
    beam = Beam(stage.generator, stage.store, scorer, width, bound=win.cost)
    stage.add_scan("beam", beam)
    while not beam.is_done() and not stage.budget.stop_reason(stage.bytes_needed):
        stage.run(beam, SLICE_STATES)
    if beam.win < 0:
        return win
    return min(win, stage.replay(beam.win), key=lambda each: each.cost)

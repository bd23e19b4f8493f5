"""This module shortens a winning line with a beam search."""

from flowertui.solver.kernel.packing import PackedPosition
from flowertui.solver.kernel.scans import Beam
from flowertui.solver.kernel.score import Scorer
from flowertui.solver.search.budget import SLICE_STATES
from flowertui.solver.search.replay import Replay
from flowertui.solver.search.stage import Stage
from flowertui.solver.weights import BEAM_WITH_BRIDGES, BEAM_WITH_SINGLE_CARDS, Weights


def beam_weights(start: PackedPosition) -> Weights:
    return BEAM_WITH_BRIDGES if start.bridges else BEAM_WITH_SINGLE_CARDS


def shorten(
    stage: Stage,
    win: Replay,
    width: int,
    weights: Weights,
    *,
    kind: type[Beam] = Beam,
    bound: int | None = None,
    other_bytes: int = 0,
) -> Replay:
    """A win no longer than `win`, from a beam over a fresh `stage` of the exact game.

    Only a win that costs less than `bound` is of use, which by default is the cost of `win`.
    `other_bytes` is the memory in use elsewhere. When the budget runs out, the best so far stands.
    """
    stage.seed(win.steps)
    scorer = Scorer(stage.generator, weights, 0, layered=True)
    beam = kind(stage.generator, stage.store, scorer, width, win.cost if bound is None else bound)
    stage.add_scan("beam", beam)
    quota = SLICE_STATES if kind is Beam else SLICE_STATES // 4  # the bound makes a state slower
    while not beam.is_done() and not stage.budget.stop_reason(stage.bytes_needed + other_bytes):
        stage.run(beam, quota)
    if beam.win < 0:
        return win
    return min(win, stage.replay(beam.win), key=lambda each: len(each.moves))

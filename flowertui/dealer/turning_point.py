"""This module finds the step at which a game was lost.

While the rules stay the same, every step before a winnable one is winnable, and every step after a
lost one is lost. So each span of steps under one rule set can be searched by bisection.
"""

from itertools import pairwise
from typing import NamedTuple

from flowertui.dealer.analysis import QUICK, Analyser
from flowertui.dealer.states import States
from flowertui.model.history import History
from flowertui.solver import Verdict

_MAX_UNDECIDED_STEPS = 5  # the search of a span gives up after this many unknown verdicts


class TurningPoint(NamedTuple):
    """The place in a game's history where it stops being provably winnable."""

    winnable: int | None  # the last step proven winnable; 0 is the deal
    undecided: int  # how many of the steps after it are not proven either way
    next_is_lost: bool  # the step right after it (or the deal, if there is none) is proven lost


def rule_spans(history: History, end: int) -> list[range]:
    """Split steps 0 to `end` into spans, with a new span at each change of rules."""
    changes = [n for n, step in enumerate(history.steps[:end], 1) if step.rules]
    return [range(first, stop) for first, stop in pairwise([0, *changes, end + 1])]


async def find_turning_point(analyser: Analyser, history: History, end: int) -> TurningPoint:
    """Find the last step, up to `end`, that the solver can prove winnable."""
    undecided = 0
    next_is_lost = False
    for span in reversed(rule_spans(history, end)):
        winnable, lost = await _bisect(analyser, history, span)
        undecided += lost - winnable - 1
        if winnable + 1 in span:
            next_is_lost = lost == winnable + 1
        if winnable in span:
            return TurningPoint(winnable, undecided, next_is_lost)
    return TurningPoint(None, undecided, next_is_lost)


async def _bisect(analyser: Analyser, history: History, span: range) -> tuple[int, int]:
    """Return the last step in `span` that is proven winnable, and the first that is proven lost.

    If no step is proven winnable, the first result is the step before `span`. If none is proven
    lost, the second is the step after it.
    """
    states = States(history)
    verdicts = {n: analysis.verdict for n in span if (analysis := analyser.cached(states[n]))}
    while True:
        winnable = max(
            (n for n in verdicts if verdicts[n] is Verdict.WINNABLE), default=span.start - 1
        )
        lost = min((n for n in verdicts if verdicts[n] is Verdict.LOST), default=span.stop)
        untried = [n for n in range(winnable + 1, lost) if n not in verdicts]
        if not untried or list(verdicts.values()).count(Verdict.UNKNOWN) >= _MAX_UNDECIDED_STEPS:
            return winnable, lost
        # Try the ends of the span first, and then the step that is furthest from any step tried.
        ends = [n for n in (span[-1], span[0]) if n in untried]
        probe = ends[0] if ends else max(untried, key=lambda n: min(abs(n - k) for k in verdicts))
        verdicts[probe] = (await analyser.analyse(history.state_at(probe), QUICK)).verdict

"""Finding the step at which a game was lost.

While the rules stay the same, every step before a winnable one is winnable and every step after
a lost one is lost. So each run of steps under one rule set can be searched by halves.
"""

from typing import NamedTuple

from flowertui.dealer.analysis import QUICK, Analyser
from flowertui.model.history import History
from flowertui.solver import Verdict

_PATIENCE = 5  # undecided positions to sit through in one run of steps


class TurningPoint(NamedTuple):
    winnable: int | None  # the last step proven winnable; 0 is the deal
    undecided: int  # how many of the steps after it are not proven either way
    next_is_lost: bool  # the step right after it (or the deal, if there is none) is proven lost


async def find_turning_point(analyser: Analyser, history: History, end: int) -> TurningPoint:
    starts = [0, *(n for n, step in enumerate(history.steps[:end], 1) if step.rules)]
    undecided, next_is_lost = 0, False
    for first, stop in reversed(list(zip(starts, [*starts[1:], end + 1], strict=True))):
        winnable, lost = await _search(analyser, history, range(first, stop))
        undecided += lost - winnable - 1
        if winnable + 1 < stop:
            next_is_lost = lost == winnable + 1
        if winnable >= first:
            return TurningPoint(winnable, undecided, next_is_lost)
    return TurningPoint(None, undecided, next_is_lost)


async def _search(analyser: Analyser, history: History, run: range) -> tuple[int, int]:
    """The last step proven winnable and the first proven lost; just outside `run` if none is."""
    known = {n: analysis.verdict for n in run if (analysis := analyser.cached(history.state_at(n)))}
    while True:
        winnable = max((n for n in known if known[n] is Verdict.WINNABLE), default=run.start - 1)
        lost = min((n for n in known if known[n] is Verdict.LOST), default=run.stop)
        untried = [n for n in range(winnable + 1, lost) if n not in known]
        if not untried or list(known.values()).count(Verdict.UNKNOWN) >= _PATIENCE:
            return winnable, lost
        # The ends of the run first, then whatever is furthest from any step tried.
        ends = [n for n in (run[-1], run[0]) if n in untried]
        probe = ends[0] if ends else max(untried, key=lambda n: min(abs(n - k) for k in known))
        known[probe] = (await analyser.analyse(history.state_at(probe), QUICK)).verdict

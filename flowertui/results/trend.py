"""This module says whether a player's waste is falling, in a sentence and in a chart."""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import fmean, variance
from typing import NamedTuple

from flowertui.model.wording import plural

RECENT_WINS = 20
FEWEST_WINS = 10  # for a trend
PERFECT_SIGN = "✿"
# Waste varies much from deal to deal, so a smaller change than this may well be luck.
_CLEAR_STANDARD_ERRORS = 2
_CHART_ROWS = 3
_BLOCKS = " ▄█"  # none, half or all of a row; each has a form of its own in ASCII


class Trend(NamedTuple):
    """A trend compares the mean waste of the latest wins with that of as many before them."""

    wins: int  # in each of the two groups
    latest: float
    before: float
    direction: str  # falling, rising or unclear


def trend_of(wastes: Sequence[int]) -> Trend | None:
    """The trend of `wastes`, which are oldest first. None if they are too few."""
    if len(wastes) < FEWEST_WINS:
        return None
    wins = min(len(wastes), RECENT_WINS) // 2
    latest, before = wastes[-wins:], wastes[-2 * wins : -wins]
    change = fmean(latest) - fmean(before)
    standard_error = sqrt((variance(latest) + variance(before)) / wins)
    direction = "unclear"
    if abs(change) > _CLEAR_STANDARD_ERRORS * standard_error:
        direction = "falling" if change < 0 else "rising"
    return Trend(wins, round(fmean(latest), 1), round(fmean(before), 1), direction)


def trend_in_words(wastes: Sequence[int]) -> str:
    if not (trend := trend_of(wastes)):
        more = plural(FEWEST_WINS - len(wastes), "more win")
        return f"Too few to tell if your waste is falling: that takes {more}."
    verdict = f"Your waste is {trend.direction}"
    if trend.direction == "unclear":
        verdict = "No clear change in your waste"
    return (
        f"{verdict}: {trend.latest:.1f} moves a win in the last {trend.wins},"
        f" {trend.before:.1f} in the {trend.wins} before."
    )


def chart(wastes: Sequence[int], width: int) -> list[str]:
    """Draw a column for each waste, with a gap between columns if `width` has room for that."""
    most = max(wastes)
    halves = [ceil(2 * _CHART_ROWS * waste / max(1, most)) for waste in wastes]
    margin = len(str(most))
    gap = " " if margin + 2 + 2 * len(wastes) <= width else ""
    lines: list[str] = []
    for row in reversed(range(_CHART_ROWS if most else 0)):
        label = "" if lines else most
        blocks = (_BLOCKS[min(2, max(0, height - 2 * row))] for height in halves)
        lines.append(f"{label:>{margin}} │{gap.join(blocks)}".rstrip())
    ground = ("─" if waste else PERFECT_SIGN for waste in wastes)
    return [*lines, f"{0:>{margin}} └{('─' * len(gap)).join(ground)}"]

"""This module draws the review's summary: perfect play, a chart, and the costliest steps."""

import textwrap

from textual.content import Content

from flowertui.dealer.review.review import Review
from flowertui.dealer.review.summary import headlines
from flowertui.screens import review_moves
from flowertui.solver import Verdict
from flowertui.widgets.key_bar import clickable

# A bar's upper and lower cells, by the moves wasted. The last stands for any more.
_BARS = (" ▁", " ▄", " █", "▄█", "██")
_LOSING_BAR = f"{review_moves.FATAL_SIGN}█"
_LOST_BAR = " -"
_UNPROVEN_BAR = " ?"
_WIDEST_BAR = 3


def summary(review: Review, width: int, *, is_compact: bool) -> list[Content]:
    """Return the summary's lines. If it is compact, the costliest steps share one."""
    headline = headlines(review.prices, is_pricing=review.is_pricing)[-1]
    parts = [". ".join(headline)] if is_compact else headline
    lines = [Content.styled(text, "bold") for part in parts for text in textwrap.wrap(part, width)]
    lines += _chart(review, width)
    worst = review.costliest
    if worst and is_compact:
        entries = (review_moves.brief(review, index) for index in worst)
        lines.append(Content.assemble("Costliest steps:", *entries).truncate(width))
    elif worst:
        lines.append(Content("Costliest"))
        lines += (review_moves.line(review, index, width) for index in worst)
    return lines


def _chart(review: Review, width: int) -> list[Content]:
    """Return two rows of bars, which show what each stretch of the game wasted."""
    count = min(width, review.last)
    bar_width = min(_WIDEST_BAR, width // count)
    rows = [Content(), Content()]
    for number in range(count):
        steps = _steps_of_bar(review, number, count)
        worst = worst_step_of_bar(review, number, count)
        is_here = review.index in steps
        style = "$flower" if review.is_costly(worst) and not is_here else ""
        bar = _bar(review, steps)
        for row, cell in enumerate(bar.replace(" ", "▼") if is_here else bar):
            cells = Content.styled(cell * bar_width, style)
            rows[row] += clickable(cells, f"go_to_bar({number}, {count})")
    return rows


def worst_step_of_bar(review: Review, number: int, count: int) -> int:
    """Return the step that a click on one of the chart's `count` bars leads to."""
    steps = _steps_of_bar(review, number, count)
    return max(steps, key=lambda step: (review.is_fatal(step), _waste(review, step)))


def _steps_of_bar(review: Review, number: int, count: int) -> range:
    return range(1 + review.last * number // count, 1 + review.last * (number + 1) // count)


def _bar(review: Review, steps: range) -> str:
    if any(map(review.is_fatal, steps)):
        return _LOSING_BAR
    if waste := sum(_waste(review, step) for step in steps):
        return _BARS[min(waste, len(_BARS) - 1)]
    if review.verdict(steps[0]) is Verdict.LOST:
        return _LOST_BAR
    is_proven = all(price.is_exact for price in map(review.price, steps) if price)
    return _BARS[0] if is_proven else _UNPROVEN_BAR


def _waste(review: Review, step: int) -> int:
    """The moves that a step is proven to waste."""
    price = review.price(step)
    return (price.at_least or 0) if price else 0

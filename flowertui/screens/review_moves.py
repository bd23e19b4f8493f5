"""This module draws the review's list of moves, as a column or, on a narrow screen, as a row."""

from textual.content import Content

from flowertui.dealer.review.review import Review
from flowertui.model import Target
from flowertui.solver import Verdict
from flowertui.widgets.key_bar import clickable

_VERDICT_SIGNS = {Verdict.WINNABLE: "✓", Verdict.LOST: "-", Verdict.UNKNOWN: "?", None: " "}
_FATAL_SIGN = "✗"
_BETTER_SIGN = "+"
_SHORT_TARGETS = {Target.FOUNDATION: "home", Target.BOUQUET: "to bouquet"}


def column(review: Review, width: int, height: int) -> Content:
    """Return the steps around the current one, a line each.

    If the losing move is not among them, it takes the first or the last line, so it is always in
    view.
    """
    first = max(0, min(review.index - height // 2, review.last + 1 - height))
    shown = list(range(first, min(first + height, review.last + 1)))
    if (
        (losing_step := review.losing_step) is not None
        and losing_step not in shown
        and len(shown) > 2
    ):
        shown[0 if losing_step < first else -1] = losing_step
    digits = len(str(review.last))
    rows = (f"{_sign(review, n)} {n:{digits}}. {_label(review, n)}" for n in shown)
    return Content("\n").join(
        _entry(review, n, row[:width].ljust(width)) for n, row in zip(shown, rows, strict=True)
    )


def row(review: Review, width: int) -> Content:
    """Return one line with the current step, the losing move, and as many nearby steps as fit."""

    def text(index: int) -> str:
        return f"{_sign(review, index)}{index}. {_label(review, index, is_brief=True)} "

    shown = [review.index]
    room = width - len(text(review.index))
    nearby = (review.index + away * side for away in range(1, width) for side in (-1, 1))
    for index in (review.losing_step, *nearby):
        if index is not None and index not in shown and 0 <= index <= review.last:
            if (room := room - len(text(index)) - 1) < 0:
                break
            shown.append(index)
    return Content(" ").join(_entry(review, n, text(n)) for n in sorted(shown))


def _entry(review: Review, index: int, text: str) -> Content:
    styles = ["reverse"] if index == review.index else []
    if review.is_fatal(index):
        styles.append("$flower bold")
    return clickable(Content.styled(text, " ".join(styles)), f"go({index})")


def _sign(review: Review, index: int) -> str:
    if review.fork is not None and index > review.fork:
        return _BETTER_SIGN
    return _FATAL_SIGN if review.is_fatal(index) else _VERDICT_SIGNS[review.verdict(index)]


def _label(review: Review, index: int, *, is_brief: bool = False) -> str:
    if not index:
        return "deal" if is_brief else "the deal"
    step = review.steps[index - 1]
    if step.rules:
        return step.rules.short_name if is_brief else f"{step.rules.short_name} rules"
    move, *others = step.moves
    more = f" +{len(others)}" if others else ""
    if is_brief:
        return f"{move.card.label}→{move.to.letter}{more}"
    return f"{move.card.label} {_SHORT_TARGETS.get(move.to, f'to {move.to.label}')}{more}"

"""This module draws the review's list of moves, as a column or, on a narrow screen, as a row."""

from textual.content import Content

from flowertui.dealer.review.review import Review
from flowertui.dealer.review.summary import price_tag
from flowertui.model import Target
from flowertui.solver import Verdict
from flowertui.widgets.key_bar import clickable

FATAL_SIGN = "✗"
_VERDICT_SIGNS = {Verdict.WINNABLE: " ", Verdict.LOST: "-", Verdict.UNKNOWN: "?", None: " "}
_BEST_SIGN = "✓"
_BETTER_SIGN = "›"
_ROW_HEADING = "Steps"
_SHORT_TARGETS = {Target.FOUNDATION: "home", Target.BOUQUET: "bouquet"}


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
    return Content("\n").join(line(review, index, width) for index in shown)


def line(review: Review, index: int, width: int) -> Content:
    """Return one step as a line of the column, with its price at the right."""
    tag = _tag(review, index)
    text = f"{_sign(review, index)} {index:{len(str(review.last))}}. {_label(review, index)}"
    room = width - len(tag)
    return _entry(review, index, text[:room].ljust(room) + tag)


def brief(review: Review, index: int) -> Content:
    """Return one step as its sign, number and price.

    It names no move, since steps, ranks and beds side by side are all digits. The comment does.
    """
    text = f" {_sign(review, index).strip()}{index}{_tag(review, index)} "
    return _entry(review, index, text)


def row(review: Review, width: int) -> Content:
    """Return one line with the current step, the losing move, and as many nearby steps as fit."""
    shown = [review.index]
    room = width - len(_ROW_HEADING) - len(brief(review, review.index))
    nearby = (review.index + away * side for away in range(1, width) for side in (-1, 1))
    for index in (review.losing_step, *nearby):
        if index is not None and index not in shown and 0 <= index <= review.last:
            if (room := room - len(brief(review, index))) < 0:
                break
            shown.append(index)
    return Content.assemble(_ROW_HEADING, *(brief(review, index) for index in sorted(shown)))


def _entry(review: Review, index: int, text: str) -> Content:
    styles = ["reverse"] if index == review.index else []
    if review.is_costly(index):
        styles.append("$flower bold")
    # The action names no step, since Textual caches a style for each different one.
    return clickable(Content.styled(text, " ".join(styles)), f"step({index - review.index})")


def _sign(review: Review, index: int) -> str:
    if review.fork is not None and index > review.fork:
        return _BETTER_SIGN
    if review.is_fatal(index):
        return FATAL_SIGN
    return _BEST_SIGN if _is_best(review, index) else _VERDICT_SIGNS[review.verdict(index)]


def _is_best(review: Review, index: int) -> bool:
    price = review.price(index)
    return price is not None and price.is_best


def _tag(review: Review, index: int) -> str:
    tag = "" if _is_best(review, index) else price_tag(review.price(index))
    return tag and f" {tag}"


def _label(review: Review, index: int) -> str:
    if not index:
        return "the deal"
    step = review.steps[index - 1]
    if step.rules:
        return f"{step.rules.short_name} rules"
    move, *others = step.moves
    more = f" ({len(step.moves)})" if others else ""
    return f"{move.card.label} {_SHORT_TARGETS.get(move.to, f'to {move.to.label}')}{more}"

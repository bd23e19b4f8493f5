"""Marks highlight cards and piles. Each has a shape of its own, so none relies on colour."""

from collections.abc import Mapping, Sequence
from enum import Flag, auto

from flowertui.layouts.geometry import Rect
from flowertui.model import Card
from flowertui.model.moves import Place
from flowertui.widgets.art.appearance import FLOWER, ORNAMENT_CONTRAST, Appearance
from flowertui.widgets.art.picture import Ink, Picture


class Mark(Flag):
    """A highlight on a card or a pile. Several can apply at once."""

    NONE = 0
    HELD = auto()
    CURSOR = auto()
    HINT = auto()
    HINT_TARGET = auto()
    TARGET = auto()
    FOUND = auto()
    NEEDED = auto()


Marks = Mapping[Card | Place, Mark]

# In both tables below, a mark takes precedence over those listed after it.
_TINTS = {
    Mark.HELD: "#ffff87",
    Mark.HINT: "#afffff",
    Mark.HINT_TARGET: "#afffff",
    Mark.FOUND: "#ffd7ff",
    Mark.TARGET: "#d7ffaf",
    Mark.NEEDED: "#ffd7af",
}
# Each mark's signs and their colour. A pair is the sign to the left of the card and the one to its
# right. The first pair stands beside the label. If three more follow, a card of several rows gets
# those instead: at its top, along its sides and at its bottom.
_GUTTER_SIGNS = {
    Mark.CURSOR: (("[]", "┏┓", "┃┃", "┗┛"), "#ffffff"),
    Mark.HINT: (("▶◀",), "#afffff"),
    Mark.HINT_TARGET: (("║║", "╔╗", "║║", "╚╝"), "#afffff"),
    Mark.FOUND: (("**",), "#ffd7ff"),
    Mark.NEEDED: ((f" {FLOWER}",), "#ffd7af"),
}


def tint(marks: Mark) -> str | None:
    """Return the colour that `marks` give a card's background, if they give it one."""
    return next((colour for mark, colour in _TINTS.items() if mark in marks), None)


def draw_numbers(
    picture: Picture, rect: Rect, appearance: Appearance, numbers: Sequence[int], taken: int
) -> None:
    """Write a plan's move numbers at the top right of a card, whose label takes `taken` cells.

    As many numbers are written as fit. If none fits, the first is written just beside the card.
    """
    text = ",".join(map(str, numbers[: max(1, (rect.width - taken + 1) // 2)]))
    paper = appearance.paper("#005f87", "blue")
    # With no colour a card is drawn in reverse, so plain text stands out on it.
    ink = appearance.ink_on(paper, "#ffffff", "bright_white") if paper.bgcolor else Ink()
    picture.write(max(rect.right - len(text), rect.x + taken), rect.y, appearance.strong(ink), text)


def draw_gutters(picture: Picture, rect: Rect, appearance: Appearance, marks: Mark) -> None:
    """Draw the signs of `marks` in the columns to the left and right of `rect`."""
    for mark, (pairs, colour) in reversed(_GUTTER_SIGNS.items()):
        if mark in marks:
            ink = appearance.strong(
                appearance.ink_on(
                    appearance.felt, colour, appearance.felt.color or "", ORNAMENT_CONTRAST
                )
            )
            is_tall = len(pairs) > 1 and rect.height > 1
            rows = (pairs[1], *[pairs[2]] * (rect.height - 2), pairs[3]) if is_tall else pairs[:1]
            for y, pair in enumerate(rows, rect.y):
                for x, sign in zip((rect.x - 1, rect.right), pair, strict=True):
                    picture.write(x, y, ink, sign.strip())

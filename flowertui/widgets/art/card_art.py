"""This module draws one card, a fold of cards, or an empty place, at any size."""

from functools import lru_cache

from flowertui.layouts.geometry import Rect
from flowertui.model.cards import Card
from flowertui.terminal.charset import Charset
from flowertui.terminal.colour import Depth
from flowertui.widgets.art.appearance import FLOWER, ORNAMENT_CONTRAST, Appearance
from flowertui.widgets.art.card_middle import draw_middle
from flowertui.widgets.art.glyphs import GLYPHS
from flowertui.widgets.art.large_print import PrintSize, blocks, print_for
from flowertui.widgets.art.marks import Mark, tint
from flowertui.widgets.art.picture import Ink, Picture, Row

_BACK_COLOURS = ("#5f5faf", "#5f5f87")
# Covered cards this wide are parted by a fine edge. On narrower ones the label would take up most
# of the edge, so they alternate between two shades.
_EDGED_COLUMNS = 9
_EMBLEM_CONTRAST = 1.5  # of a large emblem, which must not be taken for a card


@lru_cache(maxsize=512)
def card_front(
    card: Card,
    size: tuple[int, int],
    appearance: Appearance,
    marks: Mark = Mark.NONE,
    depth: int | None = None,
    print_size: PrintSize = PrintSize.TEXT,
) -> list[Row]:
    """Draw a face-up card, in `print_size` or the largest smaller print that fits.

    For a covered card, `depth` is its index from the bottom of its bed, and `size` is the size of
    the part that shows.
    """
    width, height = size
    has_edge = depth is not None and _has_edge(width, appearance)
    if appearance.has_tints and (colour := tint(marks)):
        paper = appearance.paper(colour)
    elif depth is None:
        paper = appearance.paper(appearance.face.paper)
    else:
        paper = appearance.edged_paper() if has_edge else appearance.shaded_paper(depth)
    ink = appearance.suit_on(paper, card.suit)
    is_outline = Mark.HELD in marks and appearance.depth is Depth.NONE
    if Mark.HELD in marks and not appearance.has_tints:
        ink = Ink() if is_outline else Ink("bright_white", "blue")
    foot_ink = appearance.edge_on(ink) if has_edge else ink
    ink = ink._replace(underline=False)  # only the last row may be underlined
    picture = Picture(Rect(0, 0, width, height), ink)
    picture.write(0, height - 1, foot_ink, " " * width)
    if is_outline:
        picture.frame(ink, has_top=False)
    elif depth is None:
        fitting = min(print_size, print_for([size])) if appearance.has_pixels else PrintSize.TEXT
        draw_middle(picture, card, appearance, ink, fitting)
    label_ink = ink._replace(underline=foot_ink.underline and height == 1)
    picture.write(label_indent(width), 0, appearance.strong(label_ink), card.label)
    return picture.rows


def _has_edge(width: int, appearance: Appearance) -> bool:
    # The edge is an underline, which the Linux console shows as a change of colour.
    return width >= _EDGED_COLUMNS and appearance.charset is not Charset.CONSOLE


def label_indent(width: int) -> int:
    """Return how many columns lie between a card's left edge and its label."""
    return 1 if width > 4 else 0


@lru_cache(maxsize=64)
def card_back(size: tuple[int, int], appearance: Appearance, depth: int) -> list[Row]:
    """Draw a face-down card. The card is not a parameter, so the picture cannot give it away."""
    width, height = size
    has_edge = _has_edge(width, appearance)
    paper = appearance.paper(_BACK_COLOURS[0 if has_edge else depth % 2], "blue")
    ink = (
        appearance.flower_on(paper)
        if appearance.has_tints
        else appearance.ink_on(paper, "", "white")
    )
    picture = Picture(Rect(0, 0, width, height), paper)
    for y in range(height):
        if has_edge and y == height - 1:
            ink = ink._replace(underline=True)
            picture.write(0, y, ink, " " * width)
            if height > 1:
                break  # a row without flowers makes the cards easier to count
        for x in range(1, width - 1):
            if (x - width // 2 + 2 * (y + (0 if has_edge else depth))) % 4 == 0:
                picture.write(x, y, ink, FLOWER)
    return picture.rows


@lru_cache(maxsize=64)
def card_fold(
    count: int, size: tuple[int, int], appearance: Appearance, marks: Mark = Mark.NONE
) -> list[Row]:
    """Draw the row that stands for `count` folded cards. It is a button, in a key's colours."""
    width, _ = size
    ink = appearance.ink("key", "well")
    if appearance.has_tints and (colour := tint(marks)):
        ink = appearance.ink_on(appearance.paper(colour), appearance.face.black, "black")
    picture = Picture(Rect(0, 0, *size), ink)
    forms = (f" +{count} cards ▾ ", f"+{count} ▾", f"+{count}▾")
    text = next((form for form in forms if len(form) <= width), f"+{count}")
    picture.centre(picture.area, appearance.strong(ink), text)
    return picture.rows


@lru_cache(maxsize=64)
def empty_place(
    emblem: str,
    size: tuple[int, int],
    appearance: Appearance,
    print_size: PrintSize = PrintSize.TEXT,
) -> list[Row]:
    """Draw an empty pile with `emblem` in its middle, or a dot if `emblem` is empty.

    The emblem is in large print only where it can be dim, since a bright one looks like a card.
    """
    ink = appearance.ink("key", "well", ORNAMENT_CONTRAST)
    picture = Picture(Rect(0, 0, *size), ink)
    bitmap = GLYPHS.get((emblem, min(print_size, print_for([size]))))
    if bitmap and appearance.has_tints and appearance.has_pixels:
        width, height = size
        lines = blocks(bitmap, top_pixels=(2 * height - len(bitmap)) // 2)
        dim = appearance.ink("felt", "well", _EMBLEM_CONTRAST)
        picture.write((width - len(lines[0])) // 2, 0, dim, *lines)
        return picture.rows
    if not appearance.has_tints and emblem:
        picture.frame(ink, has_top=size[1] > 2)
    picture.centre(
        picture.area, appearance.flower_on(ink) if emblem == FLOWER else ink, emblem or "·"
    )
    return picture.rows

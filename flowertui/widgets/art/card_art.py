"""This module draws one card, or an empty place, at any size."""

from functools import lru_cache

from flowertui.layouts.geometry import Rect
from flowertui.model.cards import Card, rank_label
from flowertui.terminal.colour import Depth
from flowertui.widgets.art.appearance import FLOWER, ORNAMENT_CONTRAST, Appearance
from flowertui.widgets.art.face import Face
from flowertui.widgets.art.large_print import PrintSize, large_print
from flowertui.widgets.art.marks import Mark, tint
from flowertui.widgets.art.picture import Ink, Picture, Row

_BACK_COLOURS = ("#5f5faf", "#5f5f87")
_WIDE_CARD_COLUMNS = 13  # a card this wide has room for a large rank beside its label
_LARGE_RANK_ROWS = 3

# The pips of each rank. A pattern has a digit for each row, which says how many pips stand in it.
# The first pattern that is short enough for the card is used.
_PIP_PATTERNS = {
    1: ("1",),
    2: ("101",),
    3: ("111",),
    4: ("202",),
    5: ("212",),
    6: ("222",),
    7: ("21202", "232"),
    8: ("21212", "2222"),
    9: ("22122", "333"),
    10: ("2120212", "23032", "2332"),
}


@lru_cache(maxsize=512)
def card_front(
    card: Card,
    size: tuple[int, int],
    appearance: Appearance,
    marks: Mark = Mark.NONE,
    depth: int | None = None,
    print_size: PrintSize = PrintSize.TEXT,
) -> list[Row]:
    """Draw a face-up card.

    For a covered card, `depth` is its index from the bottom of its bed, and `size` is the size of
    the part that shows.
    """
    paper = (
        appearance.paper(appearance.face.paper) if depth is None else appearance.shaded_paper(depth)
    )
    if appearance.has_tints and (colour := tint(marks)):
        paper = appearance.paper(colour)
    ink = appearance.suit_on(paper, card.suit)
    width, height = size
    is_outline = Mark.HELD in marks and appearance.depth is Depth.NONE
    if Mark.HELD in marks and not appearance.has_tints:
        ink = Ink() if is_outline else Ink("bright_white", "blue")
    picture = Picture(Rect(0, 0, width, height), ink._replace(underline=False))
    picture.write(0, height - 1, ink, " " * width)  # only the last row may be underlined
    if is_outline:
        picture.frame(ink, has_top=False)
    middle = Rect(1, 1, width - 2, height - 1)
    if _has_large_rank(card, size, appearance.face, is_covered=depth is not None):
        rank = large_print(rank_label(card.rank))
        x = (width + 1 - len(rank[0])) // 2
        picture.write(
            *((max(x, len(" 10♥ ")), 0) if width >= _WIDE_CARD_COLUMNS else (x, 1)), ink, *rank
        )
        middle = _area_under_rank(width, height)
    if depth is None and not is_outline:
        _draw_middle(picture, middle, card, appearance, ink)
    label_ink = ink if height == 1 else ink._replace(underline=False)
    picture.write(label_indent(width), 0, appearance.strong(label_ink), card.label)
    return picture.rows


def label_indent(width: int) -> int:
    """Return how many columns lie between a card's left edge and its label."""
    return 1 if width > 4 else 0


@lru_cache(maxsize=64)
def card_back(size: tuple[int, int], appearance: Appearance, depth: int) -> list[Row]:
    """Draw a face-down card. The card is not a parameter, so the picture cannot give it away."""
    width, height = size
    paper = appearance.paper(_BACK_COLOURS[depth % 2], "blue")
    picture = Picture(Rect(0, 0, width, height), paper)
    ink = (
        appearance.flower_on(paper)
        if appearance.has_tints
        else appearance.ink_on(paper, "", "white")
    )
    for y in range(height):
        for x in range(1, width - 1):
            if (x - width // 2 + 2 * (y + depth)) % 4 == 0:
                picture.write(x, y, ink, FLOWER)
    return picture.rows


@lru_cache(maxsize=64)
def empty_place(
    emblem: str,
    size: tuple[int, int],
    appearance: Appearance,
    print_size: PrintSize = PrintSize.TEXT,
) -> list[Row]:
    """Draw an empty pile with `emblem` in its middle, or a dot if `emblem` is empty."""
    ink = appearance.ink("key", "well", ORNAMENT_CONTRAST)
    picture = Picture(Rect(0, 0, *size), ink)
    if not appearance.has_tints and emblem:
        picture.frame(ink, has_top=size[1] > 2)
    picture.centre(
        picture.area, appearance.flower_on(ink) if emblem == FLOWER else ink, emblem or "·"
    )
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
    picture = Picture(Rect(0, 0, *size), appearance.strong(ink))
    forms = (f"▾ +{count} ▾", f"+{count} ▾", f"+{count}▾", f"+{count}")
    text = next((form for form in forms if len(form) <= width), forms[-1])
    picture.write((width - len(text) + 1) // 2, 0, appearance.strong(ink), text)
    return picture.rows


def _has_large_rank(card: Card, size: tuple[int, int], face: Face, *, is_covered: bool) -> bool:
    """Return whether the card's rank is drawn in large print.

    It needs room. On an uncovered card it also gives way to a face with no pips, which writes the
    rank itself, and to a drawing that would not fit under it.
    """
    width, height = size
    has_room = (width >= _WIDE_CARD_COLUMNS and height >= _LARGE_RANK_ROWS) or min(size) >= 8
    if is_covered or not has_room:
        return has_room
    is_in_the_way = face.drawing(card.rank, width - 2, height - 1) and not face.drawing(
        card.rank, *_area_under_rank(width, height)[2:]
    )
    return bool(face.pip) and not is_in_the_way


def _area_under_rank(width: int, height: int) -> Rect:
    y = _LARGE_RANK_ROWS if width >= _WIDE_CARD_COLUMNS and height <= 8 else _LARGE_RANK_ROWS + 1
    return Rect(1, y, width - 2, height - y)


def _draw_middle(
    picture: Picture, middle: Rect, card: Card, appearance: Appearance, ink: Ink
) -> None:
    """Fill `middle` with a drawing, the card's name, a large suit, pips or one sign, as fits."""
    face, sign = appearance.face, card.suit.sign
    _, _, width, height = picture.area
    inner = middle._replace(height=middle.height - 1)  # clear of the bottom edge
    if drawing := face.drawing(card.rank, middle.width, middle.height):
        left, top, _, _ = middle.centred(len(drawing[0]), len(drawing))
        special = {"@": (sign, ink), "%": (FLOWER, appearance.flower_on(ink))}
        for character, colour in face.tints.items():
            special[character] = (
                character,
                appearance.ink_on(ink, colour, ink.color or "", ORNAMENT_CONTRAST),
            )
        picture.paste(left, top, [[special.get(c, (c, ink)) for c in row] for row in drawing])
    elif not face.pip and inner.height > 1 and inner.width >= 4:
        picture.centre(inner, appearance.strong(ink), f"{rank_label(card.rank)} {sign}")
    elif middle.y > 1 and inner.height >= 4 and inner.width >= 7 and face.pip == "@":
        picture.centre(inner, ink, *large_print(sign))
    elif face.pip and inner.height >= 4 and inner.width >= 5 and card.rank in _PIP_PATTERNS:
        _draw_pips(picture, inner, card, face.pip.replace("@", sign), ink)
    elif height >= 4:
        picture.write(width // 2, middle.y + inner.height // 2, ink, sign)
    elif height == 3 and width > 4:
        picture.write(width - 2, height - 1, ink, sign)


def _draw_pips(picture: Picture, inner: Rect, card: Card, pip: str, ink: Ink) -> None:
    """Draw a number card's pips. The first row is always the suit's sign, whatever `pip` is."""
    rows = next(rows for rows in _PIP_PATTERNS[card.rank] if len(rows) <= inner.height)
    step = (inner.height - 1) // max(2, len(rows) - 1)
    top = inner.centred(1, step * (len(rows) - 1) + 1).y
    spread = max(2, inner.width // 4)
    for number, count in enumerate(rows):
        for side in {"0": (), "1": (0,), "2": (-1, 1), "3": (-1, 0, 1)}[count]:
            x, y = picture.area.width // 2 + side * spread, top + number * step
            picture.write(x, y, ink, pip if number else card.suit.sign)

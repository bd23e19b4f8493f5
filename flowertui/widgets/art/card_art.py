"""The picture of one card, or of an empty place, at any size."""

from enum import Flag, auto
from functools import lru_cache

from flowertui.layouts.geometry import Rect
from flowertui.model import Card, Suit
from flowertui.model.cards import rank_label
from flowertui.widgets.art.charset import Charset
from flowertui.widgets.art.look import FLOWER, Look
from flowertui.widgets.canvas import DASHED, DOUBLE, HEAVY, LIGHT, Canvas, Ink, Row


class Mark(Flag):
    NONE = 0
    HELD = auto()
    CURSOR = auto()
    HINT = auto()
    TARGET = auto()
    FOUND = auto()
    NEEDED = auto()


# The first that applies wins. Every mark has a shape of its own, so none relies on colour.
_FRAMES = {
    Mark.CURSOR: (HEAVY, "#005fff", "blue"),
    Mark.HINT: (DOUBLE, "#008787", "magenta"),
    Mark.FOUND: ("******", "#af00af", "magenta"),
    Mark.TARGET: (DASHED, "#008700", "blue"),
}
_PAPERS = {
    Mark.HELD: "#ffff87",
    Mark.HINT: "#afffff",
    Mark.FOUND: "#ffd7ff",
    Mark.TARGET: "#d7ffaf",
    Mark.NEEDED: "#ffd7af",
}
_COMPACT = 7
_BACK, _GLOW = ("#1c2450", "blue"), ("#ffff87", "bright_white")

# How many pips stand in each row of a number card: the first pattern that fits is used.
_PIPS: tuple[str, ...] = ("1", "101", "111", "202", "212", "222")
_PIPS += ("21202 232", "21212 2222", "22122 333", "2120212 23032 2332")


@lru_cache(maxsize=512)
def card_front(card: Card, width: int, height: int, look: Look, marks: Mark) -> list[Row]:
    tint = next((paper for mark, paper in _PAPERS.items() if mark in marks), look.face.paper)
    paper = look.paper(tint)._replace(reverse=Mark.HELD in marks and not look.has_tints)
    ink = look.suit_on(paper, card.suit)
    canvas = Canvas(width, height, ink)
    if frame := _marked_frame(marks):
        canvas.frame(canvas.area, frame[0], look.on(paper, *frame[1:]))
    else:
        _draw_edge(canvas, look, ink)
    if height > 2:
        _draw_middle(canvas, card, look, ink)
    index = card.label, look.strong(ink)._replace(underline=Mark.NEEDED in marks)
    canvas.write(1, 0, index)
    if height > 4 and width > _COMPACT:
        canvas.write(width - 1 - len(card.label), height - 1, index)
    if Mark.NEEDED in marks:
        canvas.write(0, 0, (FLOWER, look.flower_on(paper)))
    return canvas.rows


@lru_cache(maxsize=16)
def card_back(width: int, height: int, look: Look) -> list[Row]:
    """It takes no card, so it cannot give one away."""
    paper = look.paper(*_BACK)
    canvas = Canvas(width, height, paper)
    canvas.frame(canvas.area, LIGHT, look.on(paper, "#8787d7", "white", 1))
    flower = FLOWER, look.flower_on(paper)
    for y in range(max(1, height - 1)):
        for x in range(2, width - 2):
            if (x - width // 2 + 2 * y) % 4 == 0:
                canvas.write(x, y, flower)
    return canvas.rows


@lru_cache(maxsize=64)
def empty_place(emblem: Suit | str, width: int, height: int, look: Look, marks: Mark) -> list[Row]:
    canvas = Canvas(width, height, look.felt)
    if frame := _marked_frame(marks):
        canvas.frame(canvas.area, frame[0], look.strong(look.on(look.felt, *_GLOW)))
    else:
        canvas.frame(canvas.area, LIGHT, look.outline)
    if isinstance(emblem, Suit):
        canvas.centre(canvas.area, (emblem.sign, look.key))
    elif emblem:
        canvas.centre(canvas.area, (emblem, look.flower_on(look.felt)))
    return canvas.rows


def _marked_frame(marks: Mark) -> tuple[str, str, str] | None:
    return next((frame for mark, frame in _FRAMES.items() if mark in marks), None)


def _draw_edge(canvas: Canvas, look: Look, ink: Ink) -> None:
    edge = ink if ink.reverse else look.on(ink, look.face.edge, "black", 1)
    if canvas.width <= _COMPACT and look.has_tints and look.charset is Charset.UNICODE:
        # No room for a frame or for a gap between rows: a hairline above, half a row below.
        canvas.write(0, 0, ("▔" * canvas.width, edge))
        if canvas.height > 1:
            canvas.write(0, canvas.height - 1, ("▀" * canvas.width, Ink(ink.back, look.felt.back)))
    elif canvas.height > 1:
        canvas.frame(canvas.area, LIGHT, edge)


def _draw_middle(canvas: Canvas, card: Card, look: Look, ink: Ink) -> None:
    inner, face = Rect(1, 1, canvas.width - 2, canvas.height - 2), look.face
    pip = face.pip.replace("@", card.suit.sign)
    if drawing := face.drawing(card.rank, inner.width, inner.height):
        left, top, _, _ = inner.centred(len(drawing[0]), len(drawing))
        special = {"@": (card.suit.sign, ink), "%": (FLOWER, look.flower_on(ink))}
        for character, tint in face.tints.items():
            special[character] = character, look.on(ink, tint, ink.fore or "", 3)
        canvas.paste(left, top, [[special.get(c, (c, ink)) for c in row] for row in drawing])
    elif not pip:
        canvas.centre(inner, (f"{rank_label(card.rank)} {card.suit.sign}", look.strong(ink)))
    elif inner.height >= 4 and card.rank <= len(_PIPS):
        _draw_pips(canvas, inner, card.rank, (pip, ink))
    else:
        canvas.write(canvas.width // 2, canvas.height // 2, (pip, ink))


def _draw_pips(canvas: Canvas, inner: Rect, rank: int, pip: tuple[str, Ink]) -> None:
    rows = next(rows for rows in _PIPS[rank - 1].split() if len(rows) <= inner.height)
    gaps = max(1, len(rows) - 1)
    step = min((inner.height - 1) // gaps, (inner.height - 1) // 2)
    top = inner.centred(1, step * (len(rows) - 1) + 1).y
    middle, reach = canvas.width // 2, max(2, inner.width // 4)
    for number, count in enumerate(rows):
        for side in {"0": (), "1": (0,), "2": (-1, 1), "3": (-1, 0, 1)}[count]:
            canvas.write(middle + side * reach, top + number * step, pip)

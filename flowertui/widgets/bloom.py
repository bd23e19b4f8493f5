"""The garden in flower, which is how a won table looks."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from flowertui.layouts.geometry import Rect
from flowertui.widgets.art.look import FLOWER, Look
from flowertui.widgets.canvas import Canvas

_HEADS = (
    (" ✿✿✿ ", "✿✿o✿✿", " ✿✿✿ "),
    ("|\\^/|", " \\_/ "),
    (" .-. ", "(✿o✿)", " '-' "),
    (" ❀ ", "❀o❀", " ❀ "),
    (" \\|/ ", "--o--", " /|\\ "),
    (" ✿ ", "✿✿✿", "✿✿✿", " ✿ "),
)
_COMPANIONS = ("#ffd75f", "#ffffff", "#d7afff", "#ff875f", "#87d7ff")
_SPACING = 8
_ROW_HEIGHT = 7  # a taller plot gets one more row of flowers for each so many lines
_BUDDING, _OPENING = 0.7, 0.9  # how far into the growing time these happen


class _Flower(NamedTuple):
    x: int
    stem: int
    head: tuple[str, ...]
    colour: str


def paint_bloom(canvas: Canvas, plot: Rect, look: Look, growth: float) -> None:
    """Fill `plot` with flowers, grown from 0 (bare) to 1 (in full bloom)."""
    if not growth:
        return
    ground = plot.bottom - 1
    for flower in _flowers(plot, look.flower):
        stem = round(flower.stem * min(1, growth / _BUDDING))
        head = flower.head if growth >= _OPENING else (FLOWER if growth > _BUDDING else "o",)
        _paint_flower(canvas, look, ground, flower._replace(stem=stem, head=head))
    canvas.write(plot.x, ground, ((",'\"., '" * plot.width)[: plot.width], look.stem))


def _flowers(plot: Rect, own_colour: str) -> Iterator[_Flower]:
    """Tall ones first, so that the short stand in front. The same garden grows every time."""
    rows = max(1, plot.height // _ROW_HEIGHT)
    band, count = plot.height // rows, plot.width // _SPACING
    left = plot.centred((count - 1) * _SPACING + 1, 1).x
    for row in range(rows):
        for number in range(count - row % 2):
            luck = crc32(b"flower %d %d" % (row, number))
            head = _HEADS[luck % len(_HEADS)]
            stem = plot.height - row * band - len(head) - 1 - (luck >> 8) % max(1, band - len(head))
            x = left + number * _SPACING + row % 2 * _SPACING // 2
            colour = _COMPANIONS[(luck >> 16) % len(_COMPANIONS)]
            yield _Flower(x, max(1, stem), head, colour if (number + row) % 3 else own_colour)


def _paint_flower(canvas: Canvas, look: Look, ground: int, flower: _Flower) -> None:
    x, stem, head, colour = flower
    for rise in range(1, stem + 1):
        canvas.write(x, ground - rise, ("│", look.stem))
        if (rise + x) % 5 == 0 and rise < stem:
            side = 1 if (rise + x) % 2 else -1
            canvas.write(x + side, ground - rise, ("╱" if side > 0 else "╲", look.stem))
    petals = look.strong(look.flower_on(look.felt, colour=colour))
    heart = look.flower_on(look.felt, colour=_COMPANIONS[0])
    for y, row in enumerate(head, ground - stem - len(head)):
        spans = ((character, heart if character == "o" else petals) for character in row)
        canvas.write(x - len(row) // 2, y, *spans)

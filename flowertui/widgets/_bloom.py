"""The garden in flower, which is how a won table looks."""

from zlib import crc32

from flowertui.layouts._geometry import Rect
from flowertui.widgets._canvas import Canvas
from flowertui.widgets._look import FLOWER, Look

_HEADS = (
    (" ✿✿✿ ", "✿✿o✿✿", " ✿✿✿ "),
    ("|\\^/|", " \\_/ "),
    (" .-. ", "(✿o✿)", " '-' "),
    (" ❀ ", "❀o❀", " ❀ "),
    (" \\|/ ", "--o--", " /|\\ "),
    (" ✿ ", "✿✿✿", "✿✿✿", " ✿ "),
)
_COMPANIONS = ("#ffd75f", "#ffffff", "#d7afff", "#ff875f", "#87d7ff")
_SPACING = 6
_STEM_SHARE = 0.7  # of the growing time; the rest opens the heads


def paint_bloom(canvas: Canvas, plot: Rect, look: Look, growth: float) -> None:
    """Fill `plot` with flowers, grown from 0 (bare) to 1 (in full bloom)."""
    count = plot.width // _SPACING
    left = plot.centred((count - 1) * _SPACING + 1, 1).x
    for number in range(count):
        luck = crc32(b"flower %d" % number)
        head = _HEADS[luck % len(_HEADS)]
        room = max(1, plot.height - len(head) - 1)
        # Tall and short by turns, so that neighbours' heads rarely touch.
        tallest = room - (luck >> 8) % (room // 3 + 1) - number % 2 * (room // 2)
        colour = _COMPANIONS[(luck >> 16) % len(_COMPANIONS)] if number % 3 else look.flower
        _plant(
            canvas,
            left + number * _SPACING,
            plot.bottom - 1,
            max(1, tallest),
            head,
            colour,
            look,
            growth,
        )
    if growth:
        grass = (",'\"., '" * plot.width)[: plot.width]
        canvas.write(plot.x, plot.bottom - 1, (grass, look.stem))


def _plant(
    canvas: Canvas,
    x: int,
    ground: int,
    tallest: int,
    head: tuple[str, ...],
    colour: str,
    look: Look,
    growth: float,
) -> None:
    if not growth:
        return
    height = round(tallest * min(1, growth / _STEM_SHARE))
    for rise in range(1, height + 1):
        canvas.write(x, ground - rise, ("│", look.stem))
        if (rise + x) % 3 == 0 and rise < height:
            side = 1 if (rise + x) % 2 else -1
            canvas.write(x + side, ground - rise, ("╱" if side > 0 else "╲", look.stem))
    petals = look.strong(look.flower_on(look.felt, colour=colour))
    heart = look.flower_on(look.felt, colour=_COMPANIONS[0])
    if growth < 0.9:
        head = (FLOWER if growth > _STEM_SHARE else "o",)
    for y, row in enumerate(head, ground - height - len(head)):
        for column, character in enumerate(row, x - len(row) // 2):
            if character != " ":
                canvas.write(column, y, (character, heart if character == "o" else petals))

"""The widget that draws a won table."""

from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from textual.reactive import var

from flowertui.layouts.geometry import Rect
from flowertui.model.moves import Area
from flowertui.widgets.art.appearance import FLOWER, Appearance
from flowertui.widgets.art.picture import Picture
from flowertui.widgets.base import Scene, TableWidget

_HEADS = (
    (" ✿✿✿ ", "✿✿o✿✿", " ✿✿✿ "),
    ("|\\^/|", " \\_/ "),
    (" .-. ", "(✿o✿)", " '-' "),
    (" ❀ ", "❀o❀", " ❀ "),
    (" \\|/ ", "--o--", " /|\\ "),
    (" ✿ ", "✿✿✿", "✿✿✿", " ✿ "),
)
_COMPANIONS = ("#ffd75f", "#ffffff", "#d7afff", "#ff875f", "#87d7ff")
_GOLD = _COMPANIONS[0]
_STAR = "★"
_SPACING = 8
_ROW_HEIGHT = 7  # a taller plot gets one more row of flowers for each so many lines
# How far into the growing time the buds appear, and open.
_BUDDING = 0.7
_OPENING = 0.9


class _Flower(NamedTuple):
    x: int
    stem: int
    head: tuple[str, ...]
    colour: str


class Bloom(TableWidget):
    """The bloom takes the garden's place when the game is won, and grows flowers there.

    For a perfect game the flowers are golden, and stars come out between them.
    """

    is_perfect = var(False, init=False)

    def watch_is_perfect(self) -> None:
        self._redraw_soon()

    def draw(self, scene: Scene) -> Picture | None:
        appearance, growth, garden = (
            scene.appearance,
            scene.frame.bloom,
            self.geometry.bounds(Area.BED),
        )
        if not (self.game.position.is_won and growth):
            return None
        picture = Picture(garden._replace(height=self.geometry.height - garden.y), appearance.felt)
        plot = picture.area._replace(
            height=picture.area.height - 2 - max(2, len(scene.win_caption))
        )
        gold = appearance.strong(appearance.flower_on(appearance.felt, colour=_GOLD))
        if self.is_perfect and growth >= _OPENING:
            for x, y in _stars(plot):
                picture.write(x, y, gold, _STAR)
        for flower in _flowers(plot, appearance.flower):
            colour = _GOLD if self.is_perfect else flower.colour
            stem = round(flower.stem * min(1, growth / _BUDDING))
            head = flower.head if growth >= _OPENING else (FLOWER if growth > _BUDDING else "o",)
            _draw_flower(
                picture, appearance, plot.bottom - 1, _Flower(flower.x, stem, head, colour)
            )
        picture.write(plot.x, plot.bottom - 1, appearance.ink("stem"), ",'\"., '" * plot.width)
        sign = Rect(plot.x, plot.bottom + 1, plot.width, 1)
        if self.is_perfect:
            picture.centre(sign, gold, f"{_STAR} You won a perfect game {_STAR}")
        else:
            picture.centre(sign, appearance.flower_on(appearance.felt), f"{FLOWER}{'':9}{FLOWER}")
            picture.centre(sign, appearance.strong(appearance.felt), "You won")
        for row, line in enumerate(scene.win_caption, 1):
            picture.centre(sign.moved(0, row), appearance.felt, line)
        return picture


def _flowers(plot: Rect, own_colour: str) -> Iterator[_Flower]:
    """The flowers, tall ones first so that the short stand in front. They are always the same."""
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


def _stars(plot: Rect) -> Iterator[tuple[int, int]]:
    """The cells of the stars: one in each gap between the tall flowers, near the top."""
    count = plot.width // _SPACING
    left = plot.centred((count - 1) * _SPACING + 1, 1).x
    for gap in range(count - 1):
        yield left + gap * _SPACING + _SPACING // 2, plot.y + gap % 2


def _draw_flower(picture: Picture, appearance: Appearance, ground: int, flower: _Flower) -> None:
    (x, stem, head, colour), green = flower, appearance.ink("stem")
    for rise in range(1, stem + 1):
        picture.write(x, ground - rise, green, "│")
        if (rise + x) % 5 == 0 and rise < stem:
            side, leaf = (1, "╱") if (rise + x) % 2 else (-1, "╲")
            picture.write(x + side, ground - rise, green, leaf)
    petals = appearance.strong(appearance.flower_on(appearance.felt, colour=colour))
    heart = appearance.flower_on(appearance.felt, colour=_GOLD)
    for y, row in enumerate(head, ground - stem - len(head)):
        picture.paste(x - len(row) // 2, y, [[(c, heart if c == "o" else petals) for c in row]])

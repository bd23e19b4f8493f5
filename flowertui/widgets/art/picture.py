"""A picture is a grid of styled characters. Cards are drawn in one, and Textual shows its rows."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from flowertui.layouts.geometry import Rect


class Ink(NamedTuple):
    """The style of one cell. The fields are arguments of Rich's `Style`."""

    color: str | None = None
    bgcolor: str | None = None
    bold: bool = False
    reverse: bool = False
    underline: bool = False


Row = list[tuple[str, Ink]]


class Picture:
    """A grid of cells that covers `area`, and uses its coordinates. Drawing is clipped to it."""

    def __init__(self, area: Rect, ink: Ink) -> None:
        self.area = area
        self.rows: list[Row] = [[(" ", ink)] * area.width for _ in range(area.height)]

    def paste(self, x: int, y: int, rows: Iterable[Row]) -> None:
        """Copy `rows` into the picture, with their top left cell at (`x`, `y`)."""
        x -= self.area.x
        skip = max(0, -x)
        for number, row in enumerate(rows, y - self.area.y):
            if 0 <= number < self.area.height:
                part = row[skip : max(0, self.area.width - x)]
                self.rows[number][x + skip : x + skip + len(part)] = part

    def write(self, x: int, y: int, ink: Ink, *lines: str) -> None:
        """Write `lines` one under another, starting at (`x`, `y`)."""
        self.paste(x, y, ([(character, ink) for character in line] for line in lines))

    def centre(self, rect: Rect, ink: Ink, *lines: str) -> None:
        """Write `lines` in the middle of `rect`."""
        self.write(*rect.centred(len(lines[0]), len(lines))[:2], ink, *lines)

    def frame(self, ink: Ink, *, has_top: bool) -> None:
        """Draw a border around the picture's edge, and blank the inside."""
        x, y, width, height = self.area
        across, side = "─" * (width - 2), f"│{' ' * (width - 2)}│"
        lines = [f"╭{across}╮" if has_top else side, *[side] * (height - 2), f"╰{across}╯"]
        self.write(x, y, ink, *lines[:height])


def pixel_rows(pixels: Sequence[str], colours: Mapping[str, str], ink: Ink) -> list[Row]:
    """Turn rows of pixels into cells, two pixels high, on the background of `ink`.

    A pixel that is not in `colours` is blank. If `ink` has no background colour, all the others
    are drawn in `ink`.
    """
    if len(pixels) % 2:
        pixels = [" " * len(pixels[0]), *pixels]
    return [
        [
            _pixel_cell(colours.get(upper), colours.get(lower), ink)
            for upper, lower in zip(upper_row, lower_row, strict=True)
        ]
        for upper_row, lower_row in zip(pixels[::2], pixels[1::2], strict=True)
    ]


def _pixel_cell(upper: str | None, lower: str | None, ink: Ink) -> tuple[str, Ink]:
    if ink.bgcolor is None:
        return " ▄▀█"[2 * (upper is not None) + (lower is not None)], ink
    upper, lower = upper or ink.bgcolor, lower or ink.bgcolor
    if upper == lower:
        return " ", ink._replace(bgcolor=upper)
    if lower == ink.bgcolor:
        return "▀", ink._replace(color=upper)
    return "▄", Ink(lower, upper)


def strip(row: Sequence[tuple[str, Ink]]) -> Strip:
    """Convert a row of cells to a Textual strip, with one segment for each run of the same ink."""
    runs = groupby(row, itemgetter(1))
    return Strip(Segment("".join(map(itemgetter(0), run)), _style(ink)) for ink, run in runs)


@lru_cache(maxsize=1024)
def _style(ink: Ink) -> Style:
    return Style(**ink._asdict())

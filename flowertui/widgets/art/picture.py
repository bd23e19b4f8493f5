"""Card art is drawn cell by cell, and handed to Textual as strips."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from flowertui.layouts.geometry import Rect


class Ink(NamedTuple):
    color: str | None = None
    bgcolor: str | None = None
    bold: bool = False
    reverse: bool = False
    underline: bool = False


Row = list[tuple[str, Ink]]


class Picture:
    """It has the coordinates of `area`. Whatever falls outside that is left out."""

    def __init__(self, area: Rect, ink: Ink) -> None:
        self.area = area
        self.rows: list[Row] = [[(" ", ink)] * area.width for _ in range(area.height)]

    def paste(self, x: int, y: int, rows: Iterable[Row]) -> None:
        x -= self.area.x
        skip = max(0, -x)
        for number, row in enumerate(rows, y - self.area.y):
            if 0 <= number < self.area.height:
                part = row[skip : max(0, self.area.width - x)]
                self.rows[number][x + skip : x + skip + len(part)] = part

    def write(self, x: int, y: int, ink: Ink, *lines: str) -> None:
        self.paste(x, y, ([(character, ink) for character in line] for line in lines))

    def centre(self, rect: Rect, ink: Ink, *lines: str) -> None:
        self.write(*rect.centred(len(lines[0]), len(lines))[:2], ink, *lines)

    def frame(self, ink: Ink, *, has_top: bool) -> None:
        x, y, width, height = self.area
        across, side = "─" * (width - 2), f"│{' ' * (width - 2)}│"
        lines = [f"╭{across}╮" if has_top else side, *[side] * (height - 2), f"╰{across}╯"]
        self.write(x, y, ink, *lines[:height])


def strip(row: Sequence[tuple[str, Ink]]) -> Strip:
    runs = groupby(row, itemgetter(1))
    return Strip(Segment("".join(map(itemgetter(0), run)), _style(ink)) for ink, run in runs)


@lru_cache(maxsize=1024)
def _style(ink: Ink) -> Style:
    return Style(**ink._asdict())

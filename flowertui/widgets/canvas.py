"""A grid of cells to draw on. Text is only ever text here: never markup, never control codes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import get_character_cell_size

from flowertui.layouts.geometry import Rect
from flowertui.model.errors import printable


class Ink(NamedTuple):
    fore: str | None = None
    back: str | None = None
    bold: bool = False
    dim: bool = False
    reverse: bool = False
    underline: bool = False


# The cell after a double-width character holds the empty string.
Cell = tuple[str, Ink]
Span = tuple[str, Ink]
Row = list[Cell]


def cells(*spans: Span) -> Row:
    row: Row = []
    for text, ink in spans:
        for character in printable(text):
            row += ((character, ink), ("", ink))[: get_character_cell_size(character)]
    return row


class Canvas:
    def __init__(self, width: int, height: int, ink: Ink) -> None:
        self.width, self.height = width, height
        self.rows: list[Row] = [[(" ", ink)] * width for _ in range(height)]

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    @property
    def text(self) -> str:
        return "\n".join("".join(character for character, _ in row) for row in self.rows)

    def paste(self, x: int, y: int, rows: Iterable[Sequence[Cell]]) -> None:
        """Whatever falls outside the canvas is left out."""
        skip = max(0, -x)
        for number, row in enumerate(rows, y):
            if 0 <= number < self.height:
                part = row[skip : max(0, self.width - x)]
                self.rows[number][x + skip : x + skip + len(part)] = part

    def write(self, x: int, y: int, *spans: Span) -> None:
        self.paste(x, y, [cells(*spans)])

    def centre(self, rect: Rect, *spans: Span) -> None:
        row = cells(*spans)[: rect.width]
        self.paste(*rect.centred(len(row), 1)[:2], [row])

    def fill(self, rect: Rect, ink: Ink, character: str = " ") -> None:
        self.paste(rect.x, rect.y, [[(character, ink)] * rect.width] * rect.height)

    def frame(self, rect: Rect, lines: str, ink: Ink) -> None:
        """`lines` is the top left corner, the top, the top right, a side and the bottom corners."""
        top_left, across, top_right, side, bottom_left, bottom_right = tuple(lines)
        inner = rect.width - 2
        for x in (rect.x, rect.right - 1):
            self.fill(Rect(x, rect.y, 1, rect.height), ink, side)
        if rect.height > 1:
            self.write(rect.x, rect.y, (top_left + across * inner + top_right, ink))
            self.write(rect.x, rect.bottom - 1, (bottom_left + across * inner + bottom_right, ink))


LIGHT, HEAVY, DOUBLE, DASHED = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝", "╭┄╮┆╰╯"

"""The one Textual widget: it shows a canvas through the Line API."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from flowertui.widgets.art.charset import Charset
from flowertui.widgets.art.colour import shortest
from flowertui.widgets.canvas import Canvas, Ink, Row


class Stage(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Stage { width: 100%; height: 100%; }"

    def __init__(self, charset: Charset) -> None:
        super().__init__()
        self._charset = charset
        self._rows: list[Row] = []

    def show(self, canvas: Canvas) -> None:
        """Refreshes only the rows that differ from the last canvas."""
        old, self._rows = self._rows, canvas.rows
        changed = [y for y, row in enumerate(canvas.rows) if y >= len(old) or old[y] != row]
        if changed:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        segments = []
        for ink, run in groupby(row, itemgetter(1)):
            characters = [character for character, _ in run]
            # A wide character may have lost half of itself to a dialog, or to its stand-in.
            text = set_cell_size(self._charset.convert("".join(characters)), len(characters))
            segments.append(Segment(text, _style(ink)))
        return Strip(segments, len(row))


@lru_cache(maxsize=1024)
def _style(ink: Ink) -> Style:
    return Style(
        color=ink.fore and shortest(ink.fore),
        bgcolor=ink.back and shortest(ink.back),
        bold=ink.bold,
        dim=ink.dim,
        reverse=ink.reverse,
        underline=ink.underline,
    )

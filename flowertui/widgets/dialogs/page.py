"""Text to read, which scrolls if it must."""

from collections.abc import Callable, Sequence

from flowertui.widgets.art.look import Look
from flowertui.widgets.canvas import Canvas, Row, cells
from flowertui.widgets.dialogs.base import Dialog


class Page(Dialog):
    keys = (("↑↓", "scroll"), ("Esc", "close"))

    def __init__(self, title: str, rows: Callable[[Look], Sequence[Row]]) -> None:
        self._title, self._rows = title, rows
        self._first = 0

    def press(self, key: str) -> None:
        screenful = max(1, self._box.height - 3)
        steps = {"up": -1, "down": 1, "pageup": -screenful, "pagedown": screenful}
        steps |= {"space": screenful, "home": -self._first, "end": 10 * screenful}
        if key in steps:
            self._first = max(0, self._first + steps[key])
        elif key in ("enter", "backspace", "q", "?"):
            self.close()

    def paint(self, canvas: Canvas, look: Look) -> None:
        rows = self._rows(look)
        area = self._panel(canvas, look, self._title, max(map(len, rows)), len(rows))
        last = len(rows) - area.height
        self._first = min(self._first, last)
        shown = rows[self._first : self._first + area.height]
        canvas.paste(area.x, area.y, [row[: area.width] for row in shown])
        self._show_more(canvas, look, above=self._first > 0, below=self._first < last)


def report_rows(lines: Sequence[str], look: Look) -> list[Row]:
    """A plain-text report, with its bars and its unindented headings in the flower's colour."""
    return [
        cells(*((c, look.accent if c in "█▒" or line[0] != " " else look.text) for c in line))
        for line in lines
    ]

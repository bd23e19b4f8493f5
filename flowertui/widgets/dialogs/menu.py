"""A list of things to choose from, in one column or several."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from flowertui.layouts.geometry import Rect
from flowertui.widgets.art.look import Look
from flowertui.widgets.bars import wrap
from flowertui.widgets.canvas import Canvas
from flowertui.widgets.dialogs.base import Dialog

_NARROWEST = 44
_GUTTER = 2


class Item(NamedTuple):
    label: str
    action: Callable[[], object]
    note: str = ""
    key: str | None = None
    enabled: bool = True
    stays: bool = False  # choosing it leaves the menu open


class Menu(Dialog):
    keys = (("↑↓", "move"), ("Enter", "choose"), ("Esc", "close"))

    def __init__(
        self,
        title: str,
        items: Callable[[], Sequence[Item]],
        *,
        preface: str = "",
        columns: int = 1,
        start: int = 0,
    ) -> None:
        """`items` is asked afresh each time, so that notes follow the settings they show."""
        self._title, self._items, self._preface = title, items, preface
        self._columns, self._current = columns, start
        self._rects: dict[int, Rect] = {}
        if columns > 1:
            self.keys = (("←↑↓→", "move"), *Menu.keys[1:])

    def press(self, key: str) -> None:
        items = self._items()
        rows = ceil(len(items) / self._columns)
        steps = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "left": -rows, "right": rows}
        if key in steps:
            self._current = (self._current + steps[key]) % len(items)
        elif key in ("home", "pageup", "end", "pagedown"):
            self._current = 0 if key in ("home", "pageup") else len(items) - 1
        elif key in ("enter", "space"):
            self._choose(items[self._current])
        elif item := next((item for item in items if item.key == key), None):
            self._choose(item)
        elif key in ("backspace", "q"):
            self.close()

    def click(self, x: int, y: int) -> None:
        super().click(x, y)
        for number, rect in self._rects.items():
            if rect.holds(x, y):
                self._current = number
                self._choose(self._items()[number])

    def paint(self, canvas: Canvas, look: Look) -> None:
        items = self._items()
        widest = max(len(item.label) + len(item.note) for item in items) + 5
        width = max(_NARROWEST, (widest + _GUTTER) * self._columns - _GUTTER)
        width = min(width, canvas.width - 4)
        preface = [*wrap(self._preface, width - 2), ""] if self._preface else []
        rows = ceil(len(items) / self._columns)
        area = self._panel(canvas, look, self._title, width, len(preface) + rows)
        for y, line in enumerate(preface, area.y):
            canvas.write(area.x + 1, y, (line, look.text))
        shown = area.height - len(preface)
        first = min(max(0, self._current % rows - shown // 2), rows - shown)
        pitch = (area.width + _GUTTER) // self._columns
        self._rects = {}
        for number, item in enumerate(items):
            column, row = divmod(number, rows)
            if first <= row < first + shown:
                y = area.y + len(preface) + row - first
                rect = self._rects[number] = Rect(area.x + column * pitch, y, pitch - _GUTTER, 1)
                _paint_item(canvas, look, rect, item, number == self._current)
        self._show_more(canvas, look, above=first > 0, below=first + shown < rows)

    def _choose(self, item: Item) -> None:
        if item.enabled:
            if not item.stays:
                self.close()
            item.action()


def _paint_item(canvas: Canvas, look: Look, rect: Rect, item: Item, current: bool) -> None:
    label, note = (look.text, look.accent) if item.enabled else (look.faint, look.faint)
    if current:
        label = note = look.chosen if item.enabled else look.faint._replace(reverse=True)
    canvas.fill(rect, label)
    canvas.write(rect.x + 1, rect.y, (item.label[: rect.width - 2], label))
    canvas.write(rect.right - len(item.note) - 1, rect.y, (item.note, note._replace(bold=False)))

"""The flower colour picker. The whole table wears the colour being tried."""

import re
from collections.abc import Callable, Mapping

from flowertui.layouts.geometry import Rect
from flowertui.widgets.art.card_art import Mark, card_back, empty_place
from flowertui.widgets.art.look import FLOWER, Look
from flowertui.widgets.canvas import HEAVY, Canvas
from flowertui.widgets.dialogs.base import Dialog

_COLUMNS = 6
_SWATCH_W, _SWATCH_H = 7, 3
_SAMPLE_W, _SAMPLE_H = 9, 5
_DIGITS = 6


class Picker(Dialog):
    keys = (("←↑↓→", "palette"), ("0-9 a-f", "any colour"), ("Enter", "keep"), ("Esc", "cancel"))

    def __init__(self, palette: Mapping[str, str], colour: str, keep: Callable[[str], object]):
        self.colour = colour
        self._names = {colour: name for name, colour in palette.items()}
        self._palette = list(self._names)
        self._keep = keep
        self._typed: str | None = None
        self._swatches: dict[str, Rect] = {}

    def press(self, key: str) -> None:
        steps = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS}
        if key in steps:
            known = self.colour in self._palette
            number = self._palette.index(self.colour) + steps[key] if known else 0
            self.colour, self._typed = self._palette[number % len(self._palette)], None
        elif key == "enter" and not self._is_half_typed:
            self.close()
            self._keep(self.colour)
        elif key == "backspace":
            self._type((self.colour[1:] if self._typed is None else self._typed)[:-1])
        elif len(key) == 1:
            self.paste(key)

    def paste(self, text: str) -> None:
        if match := re.fullmatch(r"(#?)([0-9a-f]*)", text.strip().lower()):
            so_far = self._typed if self._is_half_typed and not match[1] else ""
            self._type(f"{so_far}{match[2]}"[:_DIGITS])

    def click(self, x: int, y: int) -> None:
        super().click(x, y)
        for colour, rect in self._swatches.items():
            if rect.holds(x, y):
                chosen, self.colour, self._typed = colour == self.colour, colour, None
                if chosen:
                    self.press("enter")

    def paint(self, canvas: Canvas, look: Look) -> None:
        rows = len(self._palette) // _COLUMNS
        height = rows * _SWATCH_H + _SAMPLE_H + 1
        area = self._panel(canvas, look, "Flower colour", _COLUMNS * _SWATCH_W, height)
        for number, colour in enumerate(self._palette):
            row, column = divmod(number, _COLUMNS)
            x, y = area.x + column * _SWATCH_W, area.y + row * _SWATCH_H
            rect = self._swatches[colour] = Rect(x, y, _SWATCH_W, _SWATCH_H)
            canvas.centre(rect, (FLOWER * 3, look.flower_on(look.text, 1, colour)))
            if colour == self.colour:
                canvas.frame(rect, HEAVY, look.text)
        x, y = area.x + 1, area.bottom - _SAMPLE_H
        canvas.paste(x, y, card_back(_SAMPLE_W, _SAMPLE_H, look))
        x += _SAMPLE_W + 1
        canvas.paste(x, y, empty_place(FLOWER, _SAMPLE_W, _SAMPLE_H, look, Mark.NONE))
        x += _SAMPLE_W + 3
        code = self.colour if self._typed is None else f"#{self._typed:_<{_DIGITS}}"
        name = "Six digits, please" if self._is_half_typed else self._names.get(self.colour)
        canvas.write(x, y + 1, ((name or "your own").capitalize(), look.accent))
        canvas.write(x, y + 2, (code, look.text))
        canvas.write(x, y + 3, ("or type #rrggbb", look.faint))

    @property
    def _is_half_typed(self) -> bool:
        return self._typed is not None and len(self._typed) < _DIGITS

    def _type(self, digits: str) -> None:
        self._typed = digits
        if len(digits) == _DIGITS:
            self.colour = f"#{digits}"

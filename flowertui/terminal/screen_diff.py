"""Sends the terminal only what it does not already show.

Textual restates every colour for every run of text and repaints whole rows. This remembers the
cells at the far end, and rewrites Textual's output as the shortest difference it can find.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size

CLEAR = "\x1b[m\x1b[2J"
HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_STRING = tuple(f"\x1b{opener}" for opener in "]PX^_")
_CLIPBOARD = "\x1b]52;"
_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|\x1b\[[0-?]*[ -~]|([^\x00-\x1f]+)")
_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_DEFAULT_FORE, _DEFAULT_BACK = "39", "49"
_SHORT_HOP = 3  # up to here, writing blanks again is cheaper than jumping over them


class _Pen(NamedTuple):
    effects: tuple[str, ...] = ()
    fore: str = _DEFAULT_FORE
    back: str = _DEFAULT_BACK


_Cell = tuple[str, _Pen]


def cursor_at(x: int, y: int) -> str:
    return f"\x1b[{max(0, y) + 1};{max(0, x) + 1}H{_SHOW_CURSOR}"


class ScreenDiff:
    def __init__(self) -> None:
        self._shown: list[list[_Cell]] = []
        self._pen, self._cursor = _Pen(), HIDE_CURSOR
        self._at: tuple[int, int] | None = None

    def forget(self, columns: int, rows: int) -> str:
        """Clear the terminal, whose contents can no longer be trusted, and note its size."""
        self._shown = [[_BLANK] * columns for _ in range(rows)]
        self._pen, self._at, self._cursor = _Pen(), None, HIDE_CURSOR
        return CLEAR

    def rewrite(self, frame: str) -> str:
        if frame.startswith(_STRING):  # Textual writes each by itself; only this one is wanted
            return frame if frame.startswith(_CLIPBOARD) else ""
        out = []
        row, column, pen = 0, 0, _Pen()
        for to_row, to_column, codes, text in _TOKEN.findall(frame):
            if to_row:
                row, column = int(to_row) - 1, int(to_column) - 1
            elif not text:
                pen = _parse(codes)
            elif row < len(self._shown):  # just after a resize, a frame may be of the old size
                cells = _cells(text, pen)
                if (shown := self._shown[row][column : column + len(cells)]) != cells:
                    for x, (old, new) in enumerate(zip(shown, cells, strict=False), column):
                        if old != new:
                            out.append(self._put(row, x, new))
                column += len(cells)
        if frame.endswith(_SHOW_CURSOR) and self._at != (row, column):
            out.append(f"\x1b[{row + 1};{column + 1}H")
            self._at = row, column
        for mode in (HIDE_CURSOR, _SHOW_CURSOR):
            if frame.endswith(mode) and self._cursor != mode:
                out.append(mode)
                self._cursor = mode
        return "".join(out)

    def _put(self, row: int, column: int, cell: _Cell) -> str:
        character, pen = self._shown[row][column] = cell
        if not character:
            return ""
        travel = "" if self._at == (row, column) else self._travel(row, column)
        if character == " " and _blank(self._pen) == cell:
            pen = self._pen  # a blank looks the same in any ink
        change = "" if pen is self._pen else _change(self._pen, pen)
        self._pen, self._at = pen, (row, column + get_character_cell_size(character[0]))
        return travel + change + character

    def _travel(self, row: int, column: int) -> str:
        if self._at is None or self._at[0] != row or self._at[1] > column:
            return f"\x1b[{row + 1};{column + 1}H"
        gap = self._shown[row][self._at[1] : column]
        if len(gap) <= _SHORT_HOP and all(cell == _blank(self._pen) for cell in gap):
            return " " * len(gap)
        return f"\x1b[{len(gap)}C"


@lru_cache(maxsize=1024)
def _blank(pen: _Pen) -> _Cell:
    """A space shows only its background, unless it is underlined or reversed."""
    return " ", pen if {"4", "7"}.intersection(pen.effects) else _Pen(back=pen.back)


_BLANK = _blank(_Pen())


@lru_cache(maxsize=2048)
def _cells(text: str, pen: _Pen) -> list[_Cell]:
    """The cell after a wide character holds nothing, and an accent shares its letter's."""
    cells: list[_Cell] = []
    for character in text:
        if width := get_character_cell_size(character):
            cells += (_blank(pen) if character == " " else (character, pen), ("", pen))[:width]
        elif cells:
            cells[-1] = cells[-1][0] + character, pen
    return cells


@lru_cache(maxsize=1024)
def _parse(codes: str) -> _Pen:
    """Textual resets after each run of text, so every sequence describes a whole pen."""
    pen = _Pen()
    for code in _CODE.findall(codes):
        if len(code) == 1:
            pen = _Pen() if code == "0" else pen._replace(effects=(*pen.effects, code))
        else:
            pen = pen._replace(fore=code) if code[0] in "39" else pen._replace(back=code)
    return pen


@lru_cache(maxsize=1024)
def _change(old: _Pen, new: _Pen) -> str:
    if old == new:
        return ""
    codes = [effect for effect in new.effects if effect not in old.effects]
    codes[:0] = (_EFFECT_OFF[effect] for effect in old.effects if effect not in new.effects)
    if "22" in codes:  # it ends bold and faint alike
        codes += (effect for effect in new.effects if effect in "12" and effect not in codes)
    codes += (now for was, now in ((old.fore, new.fore), (old.back, new.back)) if was != now)
    return f"\x1b[{';'.join(codes)}m"


_EFFECT_OFF = {"1": "22", "2": "22", "3": "23", "4": "24", "7": "27"}

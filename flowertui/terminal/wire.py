"""Sends the terminal only what it does not already show.

Textual restates every colour for every run of text and repaints whole rows. This remembers the
cells at the far end, and rewrites Textual's output as the shortest difference it can find.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size

_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|([^\x00-\x1f]+)")
_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_DEFAULT_FORE, _DEFAULT_BACK = "39", "49"
_SHORT_HOP = 3  # up to here, writing blanks again is cheaper than jumping over them


class _Pen(NamedTuple):
    effects: tuple[str, ...] = ()
    fore: str = _DEFAULT_FORE
    back: str = _DEFAULT_BACK


_Cell = tuple[str, _Pen]


class Wire:
    def __init__(self) -> None:
        self._shown: dict[tuple[int, int], _Cell] = {}
        self._pen = _Pen()
        self._at: tuple[int, int] | None = None
        self._columns = self._rows = 0

    def forget(self, columns: int, rows: int) -> str:
        """Clear the terminal, whose contents can no longer be trusted, and note its size."""
        self._columns, self._rows = columns, rows
        self._shown.clear()
        self._pen, self._at = _Pen(), None
        return "\x1b[m\x1b[2J"

    def rewrite(self, frame: str) -> str:
        out = []
        row, column, pen = 1, 1, _Pen()
        for to_row, to_column, codes, text in _TOKEN.findall(frame):
            if to_row:
                row, column = int(to_row), int(to_column)
            elif not text:
                pen = _parse(codes)
            for character in text:
                cell, width = _cell(character, pen)
                # Just after a resize, a frame of the old size may still come through.
                fits = row <= self._rows and column + width - 1 <= self._columns
                if fits and self._shown.get((row, column), _BLANK) != cell:
                    out.append(self._put(row, column, cell, width))
                column += width
        return "".join(out)

    def _put(self, row: int, column: int, cell: _Cell, width: int) -> str:
        character, pen = cell
        travel = "" if self._at == (row, column) else self._travel(row, column)
        if character == " " and _blank(self._pen) == cell:
            pen = self._pen  # a blank looks the same in any ink
        change = "" if pen is self._pen else _change(self._pen, pen)
        self._pen, self._at = pen, (row, column + width)
        self._shown[row, column] = cell
        if width == 2:
            self._shown[row, column + 1] = ("", pen)
        return travel + change + character

    def _travel(self, row: int, column: int) -> str:
        if self._at is None or self._at[0] != row or self._at[1] > column:
            return f"\x1b[{row};{column}H"
        gap = range(self._at[1], column)
        blank = _blank(self._pen)
        if len(gap) <= _SHORT_HOP and all(self._shown.get((row, x)) == blank for x in gap):
            return " " * len(gap)
        return f"\x1b[{len(gap)}C"


@lru_cache(maxsize=1024)
def _blank(pen: _Pen) -> _Cell:
    """A space shows only its background, unless it is underlined or reversed."""
    return " ", pen if {"4", "7"}.intersection(pen.effects) else _Pen(back=pen.back)


_BLANK = _blank(_Pen())


@lru_cache(maxsize=4096)
def _cell(character: str, pen: _Pen) -> tuple[_Cell, int]:
    cell = _blank(pen) if character == " " else (character, pen)
    return cell, get_character_cell_size(character)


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

"""The screen diff sends the terminal only what it does not already show.

Textual restates every colour for every run of text, and repaints whole rows. This remembers the
terminal's cells, and rewrites Textual's output as the shortest difference that it can find.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rich.cells import get_character_cell_size

CLEAR = "\x1b[m\x1b[2J"
HIDE_CURSOR = "\x1b[?25l"
_SHOW_CURSOR = "\x1b[?25h"
_CONTROL_STRINGS = tuple(f"\x1b{opener}" for opener in "]PX^_")
_CLIPBOARD = "\x1b]52;"
_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|\x1b\[[0-?]*[ -~]|([^\x00-\x1f]+)")
_CODE = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_SEEN_ON_BLANKS = frozenset("47")  # the codes of underline and reverse
_MAX_BLANKS = 3  # up to here, writing blanks again is cheaper than jumping over them


class _Style(NamedTuple):
    """A style is the SGR codes in force for a cell."""

    effects: tuple[str, ...] = ()
    fore: str = "39"  # the default foreground
    back: str = "49"  # the default background


_Cell = tuple[str, _Style]


def cursor_at(x: int, y: int) -> str:
    """Return the sequence that shows the cursor at a cell, counted from 0."""
    return f"\x1b[{max(0, y) + 1};{max(0, x) + 1}H{_SHOW_CURSOR}"


class ScreenDiff:
    """A screen diff holds a copy of what the terminal shows, to compare each frame with."""

    def __init__(self) -> None:
        self.forget(0, 0)

    def forget(self, columns: int, rows: int) -> str:
        """Start again from a blank screen of this size. Return the sequence that clears it."""
        self._shown = [[_BLANK] * columns for _ in range(rows)]
        self._style = _Style()
        self._position: tuple[int, int] | None = None  # the cursor's row and column, if known
        self._cursor_mode = HIDE_CURSOR
        return CLEAR

    def rewrite(self, frame: str) -> str:
        """Return the text to send in place of one of Textual's frames."""
        # Textual writes each control string by itself. Only the clipboard's is wanted.
        if frame.startswith(_CONTROL_STRINGS):
            return frame if frame.startswith(_CLIPBOARD) else ""
        out = []
        row = column = 0
        style = _Style()
        for to_row, to_column, codes, text in _TOKEN.findall(frame):
            if to_row:
                row, column = int(to_row) - 1, int(to_column) - 1
            elif not text:
                style = _parse_style(codes)
            elif row < len(self._shown):  # just after a resize, a frame may be of the old size
                cells = _cells(text, style)
                if (shown := self._shown[row][column : column + len(cells)]) != cells:
                    for x, (old, new) in enumerate(zip(shown, cells, strict=False), column):
                        if old != new:
                            out.append(self._put(row, x, new))
                column += len(cells)
        if frame.endswith(_SHOW_CURSOR) and self._position != (row, column):
            out.append(f"\x1b[{row + 1};{column + 1}H")
            self._position = row, column
        for mode in (HIDE_CURSOR, _SHOW_CURSOR):
            if frame.endswith(mode) and self._cursor_mode != mode:
                out.append(mode)
                self._cursor_mode = mode
        return "".join(out)

    def _put(self, row: int, column: int, cell: _Cell) -> str:
        character, style = self._shown[row][column] = cell
        if not character:
            return ""
        movement = "" if self._position == (row, column) else self._move_cursor(row, column)
        if character == " " and not style.effects:
            style = _for_blank(self._style, style.back)
        change = "" if style is self._style else _style_change(self._style, style)
        self._style = style
        self._position = (row, column + get_character_cell_size(character[0]))
        return movement + change + character

    def _move_cursor(self, row: int, column: int) -> str:
        if self._position is None or self._position[0] != row or self._position[1] > column:
            return f"\x1b[{row + 1};{column + 1}H"
        gap = self._shown[row][self._position[1] : column]
        if len(gap) <= _MAX_BLANKS and all(cell == _blank(self._style) for cell in gap):
            return " " * len(gap)
        return f"\x1b[{len(gap)}C"


@lru_cache(maxsize=1024)
def _blank(style: _Style) -> _Cell:
    """Return a space in `style`. Only its background shows, unless it is underlined or reversed."""
    return " ", style if _SEEN_ON_BLANKS.intersection(style.effects) else _Style(back=style.back)


@lru_cache(maxsize=1024)
def _for_blank(style: _Style, back: str) -> _Style:
    """Return the least change of `style` that writes a plain blank on the background `back`."""
    effects = tuple(effect for effect in style.effects if effect not in _SEEN_ON_BLANKS)
    return _Style(effects, style.fore, back)


_BLANK = _blank(_Style())


@lru_cache(maxsize=1024)
def _cell(character: str, style: _Style) -> _Cell:
    """Return one shared object for equal cells, so that the cached runs take less memory."""
    return _blank(style) if character == " " else (character, style)


@lru_cache(maxsize=1024)
def _cells(text: str, style: _Style) -> list[_Cell]:
    """Split text into cells. A wide character takes two, and an accent shares its letter's."""
    cells: list[_Cell] = []
    for character in text:
        if width := get_character_cell_size(character):
            cells += (_cell(character, style), _cell("", style))[:width]
        elif cells:
            cells[-1] = cells[-1][0] + character, style
    return cells


@lru_cache(maxsize=1024)
def _parse_style(codes: str) -> _Style:
    """Parse SGR codes. Textual resets after each run of text, so they describe a whole style."""
    style = _Style()
    for code in _CODE.findall(codes):
        if len(code) == 1:
            style = _Style() if code == "0" else style._replace(effects=(*style.effects, code))
        else:
            style = style._replace(fore=code) if code[0] in "39" else style._replace(back=code)
    return style


@lru_cache(maxsize=1024)
def _style_change(old: _Style, new: _Style) -> str:
    """Return the SGR sequence that changes the terminal's style from `old` to `new`."""
    if old == new:
        return ""
    codes = [effect for effect in new.effects if effect not in old.effects]
    codes[:0] = (_EFFECT_OFF[effect] for effect in old.effects if effect not in new.effects)
    if "22" in codes:  # it ends bold and faint alike
        codes += (effect for effect in new.effects if effect in "12" and effect not in codes)
    codes += (now for was, now in ((old.fore, new.fore), (old.back, new.back)) if was != now)
    return f"\x1b[{';'.join(codes)}m"


_EFFECT_OFF = {"1": "22", "2": "22", "3": "23", "4": "24", "7": "27"}

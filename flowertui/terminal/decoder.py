"""Bytes from the terminal, as keys and mouse events.

Textual's own parser turns the tail of a split or unknown sequence into key presses, and here
nearly every letter moves a card. This one never lets a stray byte act.
"""

import re
from dataclasses import dataclass
from typing import Literal

ESCAPE_WAIT = 0.05  # for the rest of a sequence, before a lone Esc counts as that key
TAIL_WAIT = 1.0  # for the rest of a sequence that a slow link has split

MouseAction = Literal["press", "drag", "release", "right", "wheel-up", "wheel-down"]


@dataclass(frozen=True)
class Key:
    name: str  # the character itself, or a word such as "enter" or "ctrl+l"


@dataclass(frozen=True)
class Mouse:
    action: MouseAction
    x: int
    y: int


@dataclass(frozen=True)
class Paste:
    text: str


Input = Key | Mouse | Paste

_ESC = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_LONGEST = 1 << 16
_SEQUENCE = re.compile(rb"\x1b(?:\[M...|\[\[.|\[(?![M\[])[0-?]*[ -/]*[@-~]|O[0-9;]*[@-~])", re.S)
_UNFINISHED = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*[ -/]*|O[0-9;]*)?", re.S)
_CHARACTER = re.compile(rb"[\0-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2,3}")
_HALF_CHARACTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]?")
_SGR_MOUSE = re.compile(r"\[<(\d{1,4});(\d{1,5});(\d{1,5})([Mm])")
_KEY = re.compile(
    r"[\[O](\d{0,7})(?::(\d{0,7}))?[\d:]*(?:;(\d{0,3})(?::(\d))?(?:;(\d{0,7})[\d:]*)?)?(.)"
)

_CONTROLS = {9: "tab", 10: "enter", 13: "enter", 8: "backspace", 127: "backspace", 27: "escape"}
_LETTERS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_LETTERS |= {"Z": "shift+tab", "M": "enter"}
_TILDES = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
# Kitty's protocol gives the keypad codes of its own.
_KEYPAD = {57399 + n: str(n) for n in range(10)} | {57414: "enter"}
_KEYPAD |= dict(enumerate(("left", "right", "up", "down"), 57417))
_SHIFT, _CTRL, _LOCKS = 1, 4, 64 | 128


class Decoder:
    def __init__(self) -> None:
        self._pending = b""
        self._escaped_at: float | None = None
        self._swallow = False

    @property
    def patience(self) -> float | None:
        """Seconds of silence after which to call `give_up`; None if nothing is pending."""
        if not self._pending:
            return None
        return ESCAPE_WAIT if self._pending == _ESC else TAIL_WAIT

    def feed(self, data: bytes, now: float) -> list[Input]:
        just_escaped = self._escaped_at is not None and now - self._escaped_at <= TAIL_WAIT
        if just_escaped and data[:1] in (b"[", b"O"):
            self._pending, self._swallow = _ESC, True
        self._escaped_at = None
        self._pending += data
        found = []
        while self._pending and (token := self._next()):
            length, event = token
            self._pending = self._pending[length:]
            if event and not self._swallow:
                found.append(event)
            self._swallow = False
        return found

    def give_up(self, now: float) -> list[Input]:
        pending, self._pending, self._swallow = self._pending, b"", False
        if pending != _ESC:
            return []
        self._escaped_at = now
        return [Key("escape")]

    def _next(self) -> tuple[int, Input | None] | None:
        """The length and meaning of what comes first; None if it is not all here yet."""
        data = self._pending
        if data.startswith(_PASTE_START):
            text, end, _ = data[len(_PASTE_START) :].partition(_PASTE_END)
            if end:
                return len(_PASTE_START + text + end), Paste(text.decode(errors="ignore"))
            if len(data) > _LONGEST:
                self._pending = data[: _LONGEST // 2] + data[-len(_PASTE_END) :]
            return None
        if match := _SEQUENCE.match(data):
            return match.end(), _sequence(match[0][1:].decode("latin-1"))
        if match := _UNFINISHED.match(data):
            if match.end() == len(data):
                return None
            return match.end(), Key("escape") if match[0] == _ESC else None
        if match := _CHARACTER.match(data):
            typed = match[0].decode(errors="ignore")
            return match.end(), _character(ord(typed)) if typed else None
        return None if _HALF_CHARACTER.fullmatch(data) else (1, None)


def _character(code: int) -> Key | None:
    if code in _CONTROLS:
        return Key(_CONTROLS[code])
    if 1 <= code <= 26:
        return Key(f"ctrl+{chr(code + 96)}")
    if code > 0x10FFFF or not chr(code).isprintable():
        return None
    return Key("space" if code == 32 else chr(code))


def _sequence(body: str) -> Input | None:
    if body.startswith("[M"):
        button, x, y = (ord(byte) - 32 for byte in body[2:])
        return _mouse(0, x, y, True) if button & 0x63 == 3 else _mouse(button, x, y, False)
    if match := _SGR_MOUSE.fullmatch(body):
        return _mouse(int(match[1]), int(match[2]), int(match[3]), match[4] == "m")
    match = _KEY.fullmatch(body)
    if not match or match[4] == "3":  # 3 reports that a key came up again
        return None
    code, modifiers, final = int(match[1] or 1), (int(match[3] or 1) - 1) & ~_LOCKS, match[6]
    if final == "u":
        return _kitty(code, int(match[5] or match[2] or 0), modifiers)
    name = _TILDES.get(code) if final == "~" else _LETTERS.get(final)
    return Key(name) if name else None


def _kitty(code: int, shifted: int, modifiers: int) -> Key | None:
    if code in _KEYPAD:
        return Key(_KEYPAD[code])
    if modifiers == _CTRL and chr(code % 128).islower() and code < 128:
        return _character(code - 96)
    if modifiers == _SHIFT:
        # Without the shifted character in the report, a US keyboard is the best guess.
        return _character(shifted or _US_SHIFT.get(code, code))
    return None if modifiers else _character(code)


_US_SHIFT = str.maketrans(
    "abcdefghijklmnopqrstuvwxyz1234567890;/-=,.", "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*():?_+<>"
)


def _mouse(button: int, column: int, row: int, released: bool) -> Mouse | None:
    actions: dict[int, MouseAction] = {0: "press", 2: "right", 32: "drag"}
    actions |= {64: "wheel-up", 65: "wheel-down"}
    action = actions.get(button & ~0b11100)  # whatever Shift, Alt and Ctrl are doing
    if action is None or (released and action == "right") or column < 1 or row < 1:
        return None
    return Mouse("release" if released else action, column - 1, row - 1)

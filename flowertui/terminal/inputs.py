"""An input is a key, a click or a paste. These functions say which one a sequence stands for."""

import re
from dataclasses import dataclass
from typing import Literal

MouseAction = Literal["press", "drag", "release", "right", "wheel-up", "wheel-down"]


@dataclass(frozen=True)
class Key:
    """A key is one key press, whichever way the terminal encoded it."""

    name: str  # the character itself, or a word such as "enter" or "ctrl+l"


@dataclass(frozen=True)
class Mouse:
    """This is a mouse action at a cell, counted from 0 at the top left."""

    action: MouseAction
    x: int
    y: int


@dataclass(frozen=True)
class Paste:
    """A paste is text that the terminal marked as pasted, so it is never taken for keys."""

    text: str


Input = Key | Mouse | Paste

_SGR_MOUSE = re.compile(r"<(\d{1,4});(\d{1,5});(\d{1,5})([Mm])")
_KEY = re.compile(
    r"(?P<code>\d{0,7})(?::(?P<shifted>\d{0,7}))?[\d:]*"
    r"(?:;(?P<modifiers>\d{0,3})(?::(?P<event>\d))?(?:;(?P<text>\d{0,7})[\d:]*)?)?(?P<final>.)"
)
_RELEASE = "3"

_CONTROLS = {9: "tab", 10: "enter", 13: "enter", 8: "backspace", 127: "backspace", 27: "escape"}
_LETTERS = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "Z": "shift+tab",
}
_TILDES = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_APPLICATION_KEYPAD = dict(zip("pqrstuvwxyjklmnoX", "0123456789*+,-./=", strict=True))
_SINGLE_SHIFT_LETTERS = _LETTERS | _APPLICATION_KEYPAD | {"M": "enter"}
# Kitty's protocol gives the keypad codes of its own.
_KITTY_KEYPAD = dict(enumerate((*"0123456789./*-+", "enter", "=", ","), 57399))
_KITTY_KEYPAD |= dict(enumerate(("left", "right", "up", "down"), 57417))
_MOUSE_ACTIONS: dict[int, MouseAction] = {
    0: "press",
    2: "right",
    32: "drag",
    64: "wheel-up",
    65: "wheel-down",
}
# The bits of a key's modifiers.
_SHIFT = 1
_CTRL = 4
_LOCKS = 64 | 128  # Caps Lock and Num Lock
_ALT = 2 | 8 | 32  # Alt, and the bits that xterm and kitty give to Meta


def character(code: int) -> Key | None:
    """Return the key for a Unicode code point, or None if it is no key."""
    if code in _CONTROLS:
        return Key(_CONTROLS[code])
    if 1 <= code <= 26:
        return Key(f"ctrl+{chr(code + 96)}")
    if code > 0x10FFFF or not chr(code).isprintable():
        return None
    return Key("space" if code == 32 else chr(code))


def control_sequence(body: str) -> Key | Mouse | None:
    """Decode what follows `Esc [`, up to and including the final character."""
    if match := _SGR_MOUSE.fullmatch(body):
        return _mouse(int(match[1]), int(match[2]), int(match[3]), match[4] == "m")
    return _key(body, _LETTERS)


def single_shift(body: str) -> Key | None:
    """Decode what follows `Esc O`. A lone number there gives the modifiers."""
    return _key(body if ";" in body else f";{body}", _SINGLE_SHIFT_LETTERS)


def old_mouse(report: str) -> Mouse | None:
    """Decode the three bytes that follow `Esc [ M`."""
    button, x, y = (ord(byte) - 32 for byte in report)
    return _mouse(0, x, y, True) if button & 0x63 == 3 else _mouse(button, x, y, False)


def _key(body: str, letters: dict[str, str]) -> Key | None:
    match = _KEY.fullmatch(body)
    if not match or match["event"] == _RELEASE:
        return None
    code, final = int(match["code"] or 1), match["final"]
    modifiers = max(int(match["modifiers"] or 1) - 1, 0) & ~_LOCKS
    if modifiers & _ALT:
        return None
    if final == "u" and final not in letters:
        return _kitty(code, int(match["text"] or match["shifted"] or 0), modifiers)
    name = _TILDES.get(code) if final == "~" else letters.get(final)
    return Key(name) if name else None


def _kitty(code: int, shifted: int, modifiers: int) -> Key | None:
    if code in _KITTY_KEYPAD:
        return Key(_KITTY_KEYPAD[code])
    if modifiers == _CTRL and ord("a") <= code <= ord("z"):
        return character(code - 96)
    if modifiers == _SHIFT:
        # Without the shifted character in the report, a US keyboard is the best guess.
        return character(shifted or _US_SHIFT.get(code, code))
    return None if modifiers else character(code)


_US_SHIFT = str.maketrans(
    "abcdefghijklmnopqrstuvwxyz1234567890;/-=,.", "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*():?_+<>"
)


def _mouse(button: int, column: int, row: int, released: bool) -> Mouse | None:
    action = _MOUSE_ACTIONS.get(button & ~0b11100)  # whatever Shift, Alt and Ctrl are doing
    if action is None or (released and action == "right") or column < 1 or row < 1:
        return None
    return Mouse("release" if released else action, column - 1, row - 1)

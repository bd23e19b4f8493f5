"""Stand-ins for the characters that a terminal lacks. Each takes the same cells."""

import unicodedata
from enum import Enum


class Charset(Enum):
    UNICODE = "unicode"
    CONSOLE = "console"  # the Linux console, whose built-in font is code page 437
    ASCII = "ascii"

    def convert(self, text: str) -> str:
        if self is Charset.UNICODE or text.isascii():
            return text
        return text.translate(_ASCII if self is Charset.ASCII else _CONSOLE)


def _table(*pairs: tuple[str, str]) -> dict[str, str]:
    """Each pair is some characters and their stand-ins, or one stand-in for all of them."""
    return {
        original: substitutes[n % len(substitutes)]
        for originals, substitutes in pairs
        for n, original in enumerate(originals)
    }


# Each leads to a plainer character, and so on until the font has one.
_FALLBACKS = _table(
    ("♧♢♡♤", "♣♦♥♠"),
    ("♣♦♥♠", "CDHS"),
    ("♔♕♘♚♛♞", "KQJ"),
    ("✿❀❁✽✾❃★☆☼", "*"),
    ("╭╮╰╯", "┌┐└┘"),
    ("┌┐└┘├┤┬┴┼", "+"),
    ("┏━┓┃┗┛", "#"),
    ("╔═╗║╚╝", "="),
    ("┄┆┈┊╌╎", "~:"),
    ("─│╱╲╳", "-|/\\X"),
    ("▁▔▏▕", "_─││"),
    ("▂▃▅▆▇", "▄▄▄██"),
    ("▎▍▋▊▉", "▌▌▌██"),
    ("█▀▄▌▐▓▒░■", '#".||#+.#'),
    ("▶▸▷◀◂◁▴▾", "►►►◄◄◄▲▼"),
    ("►◄▲▼", "><^v"),
    ("→←↑↓", "><^v"),
    ("›‹»«", "><"),
    ("…●◆✓✗", ".•♦√x"),
    ("·•○√×°", "|oovx'"),
    ("‐‑‒–—−", "-"),
    ("‘’“”", "''\"\""),
)


class _Translation(dict[int, str]):
    """A table for `str.translate` that has an answer for every character."""

    def __init__(self, characters: str) -> None:
        super().__init__((ord(c), c) for c in characters)

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character in _FALLBACKS:
            self[code] = self[ord(_FALLBACKS[character])]
            return self[code]
        if unicodedata.category(character) in ("Mn", "Me", "Cf"):
            return ""
        if unicodedata.east_asian_width(character) in "WF":
            return "??"
        if "─" <= character <= "▟":  # the rest of the lines and blocks
            return "+" if character < "▀" else "#"
        unaccented = unicodedata.normalize("NFKD", character)[0]
        return unaccented if unaccented.isascii() else "?"


_ASCII = _Translation(bytes(range(128)).decode())
# Python's code page has controls where the font has these signs.
_CONSOLE = _Translation(bytes(range(256)).decode("cp437") + "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂")

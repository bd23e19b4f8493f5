"""A character that the terminal lacks is replaced by a substitute of the same width."""

import unicodedata
from enum import Enum


class Charset(Enum):
    """A charset is the set of characters that a terminal can show."""

    UNICODE = "unicode"
    CONSOLE = "console"  # the Linux console, whose built-in font is code page 437
    ASCII = "ascii"

    def convert(self, text: str) -> str:
        """Replace each character that is not in this charset."""
        if self is Charset.UNICODE or text.isascii():
            return text
        return text.translate(_ASCII if self is Charset.ASCII else _CONSOLE)


def _table(*pairs: tuple[str, str]) -> dict[str, str]:
    """Build a table from pairs of characters and their substitutes, which repeat if too few."""
    return {
        original: substitutes[n % len(substitutes)]
        for originals, substitutes in pairs
        for n, original in enumerate(originals)
    }


# Each character maps to a plainer one. The chain is followed until the font has the character.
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
    ("▘▝▖▗", "▌▐"),
    ("▛▜▙▟▚▞", "▀▀▄▄██"),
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
    """This is a table for `str.translate` that turns every character into one of a font's."""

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

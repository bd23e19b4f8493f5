"""Stand-ins for the characters that a terminal lacks. Each takes the same one cell."""

from enum import Enum


class Charset(Enum):
    UNICODE = "unicode"
    CONSOLE = "console"  # the Linux console, whose font is roughly code page 437
    ASCII = "ascii"

    def convert(self, text: str) -> str:
        if self is Charset.ASCII:
            return text.translate(_ASCII).encode("ascii", "replace").decode()
        return text.translate(_CONSOLE) if self is Charset.CONSOLE else text


def _table(*pairs: tuple[str, str]) -> dict[int, str]:
    """Each pair is some characters and their stand-ins, or one stand-in for all of them."""
    return {
        ord(original): stand_ins[n % len(stand_ins)]
        for originals, stand_ins in pairs
        for n, original in enumerate(originals)
    }


_CONSOLE = _table(("╭╮╰╯", "┌┐└┘"), ("┏━┓┃┗┛", "#"), ("┄┆", "~:"), ("✿❀❁", "*"))
_ASCII = _CONSOLE | _table(
    ("♣♦♥♠", "CDHS"),
    ("╭╮╰╯┌┐└┘├┤┬┴┼", "+"),
    ("─│╱╲", "-|/\\"),
    ("╔═╗║╚╝", "="),
    ("█▀▄▒░", '#".+.'),
    ("←→↑↓", "<>^v"),
    ("·•×°", "|ox'"),
)

"""Reading and writing a position, in any of its formats."""

import re

from flowertui.model.boards.solvitaire import read_json, write_json
from flowertui.model.boards.text import read_text, write_text
from flowertui.model.decoding import decode
from flowertui.model.errors import InputError, quote
from flowertui.model.position import Position

FORMATS = ("text", "fc-solve", "solvitaire")
# A bracket followed by a word opens a title, such as "[deal 2]".
_JSON = re.compile(r"""\s*(\{|\[\s*([\[\]{"]|$))""")
# What a board picks up on its way through a chat or a terminal: fences, remarks, colour codes.
_WRAPPING = re.compile(r"^[ \t]*(```|#|//).*|\x1b\[[0-9;]*m|\x00", re.MULTILINE)


def parse_board(data: bytes | str) -> Position:
    """The position in a board file of any format. Raises InputError with the cause."""
    text = _WRAPPING.sub("", decode(data))
    return (read_json(text) if _JSON.match(text) else read_text(text)).position()


def format_board(position: Position, format: str = "text") -> str:
    """`position` as `text`, `fc-solve` or `solvitaire`."""
    if format not in FORMATS:
        raise InputError(f"no format is called {quote(format)}; choose from {', '.join(FORMATS)}")
    position = position.with_ordered_foundations()
    if format == "solvitaire":
        return write_json(position)
    return write_text(position, "Bouquet" if format == "text" else "Freecells")

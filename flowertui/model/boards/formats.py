"""The public functions that read and write a position in any of its formats."""

from flowertui.model.boards.writing import write_fc_solve, write_json, write_text
from flowertui.model.errors import InputError, quote, require
from flowertui.model.position import Position

_WRITERS = {"text": write_text, "fc-solve": write_fc_solve, "solvitaire": write_json}
FORMATS = tuple(_WRITERS)


def parse_board(data: bytes | str) -> Position:
    """Return the position in a board file of any format. Raises InputError with the cause."""
    require(data, (bytes, bytearray, str), "a board as bytes or text")
    from flowertui.model.boards.reading import read_board  # the first screen needs none of it

    return read_board(data)


def format_board(position: Position, format: str = "text") -> str:
    """Return `position` in the format `text`, `fc-solve` or `solvitaire`."""
    require(position, Position, "a Position")
    require(format, str, "the name of a format")
    if format not in FORMATS:
        raise InputError(f"no format is called {quote(format)}; choose from {', '.join(FORMATS)}")
    return _WRITERS[format](position.with_ordered_foundations())

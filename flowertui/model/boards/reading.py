"""Recognises the format of a board, and passes it to the reader for that format."""

import re

from flowertui.model.boards.solvitaire import read_json
from flowertui.model.boards.text import read_text_board
from flowertui.model.decoding import decode
from flowertui.model.errors import InputError
from flowertui.model.move_list import parse_header
from flowertui.model.position import Position

# A bracket followed by a word opens a title, such as "[deal 2]".
_JSON = re.compile(r"""\s*(\{|\[\s*([\[{"]|\]\s*$|$))""")
# What a board picks up on its way through a chat or a terminal: fences, remarks, colour codes.
_MARKUP = re.compile(r"^[ \t]*(```|//).*|\x1b\[[0-9;]*m|\x00", re.MULTILINE)
# How .xlsx, .ods and .docx files begin, and how .xls and .doc files do.
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_SHOWN_TABLE = re.compile(r"^(?=.*\nFoundations: .*\nBed 1: )", re.MULTILINE)


def read_board(data: bytes | str) -> Position:
    """Return the position in a board file, ignoring any markup round it."""
    if not isinstance(data, str) and data.startswith(_OFFICE_FILES):
        raise InputError("it is a workbook, a document or an archive; save it as CSV or as text")
    text = _MARKUP.sub("", decode(data))
    if parse_header(text.lstrip().partition("\n")[0]):
        raise InputError("it is a list of moves; open it with flowertui FILE")
    if _JSON.match(bare := _COMMENT.sub("", text)):
        return read_json(bare).position()
    # Plain mode prints the table as it starts, and again for `show`.
    tables = _SHOWN_TABLE.split(text)[1:]
    positions = {
        read_text_board(table).position() for table in (tables if len(tables) > 1 else [text])
    }
    if len(positions) > 1:
        raise InputError(f"it holds {len(tables)} tables that differ; keep only one")
    return positions.pop()

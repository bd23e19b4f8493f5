"""Reads the player's files, and reports a failure as one line."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from flowertui.model import InputError, Position, parse_board
from flowertui.model.decoding import MAX_FILE_BYTES, decode

_PACKAGE = Path(__file__).parents[1]
_T = TypeVar("_T")


@contextmanager
def file_errors(name: object) -> Iterator[None]:
    """Turn any error in using a file into an InputError that starts with the file's name."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}") from None
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    except RecursionError:
        raise InputError(f"{name}: it is nested too deeply") from None


def read_text(path: Path) -> str:
    """Return the text of a file of limited size, in whichever encoding it was saved."""
    if path.is_relative_to(_PACKAGE):  # shipped, so start-up need not import the decoder
        return path.read_text(encoding="utf-8")
    return decode(_read_bytes(path))


def _read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def read_board(name: str) -> Position:
    """Return the board in a file, or on standard input if `name` is `-`."""
    return read_with(parse_board, name)


def read_with(parse: Callable[[bytes], _T], name: str) -> _T:
    """Return what `parse` makes of a file, or of standard input if `name` is `-`."""
    if name == "-":
        with file_errors("standard input"):
            return parse(sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b"")
    with file_errors(name):
        return parse(_read_bytes(Path(name)))

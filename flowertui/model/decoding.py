"""Bytes from a file or a pipe, as editors and shells really save them."""

import codecs
import json
import math

from flowertui.model.errors import InputError

LARGEST_FILE = 64 * 1024
# Latin-1 takes any bytes, so a comment in some other code page costs only itself.
_ENCODINGS = ("utf_8", "cp1252", "latin_1")


def decode(data: bytes | str) -> str:
    """Settings, faces or a preset as text, with Unix line ends and no byte-order mark."""
    _check_size(data)
    if isinstance(data, str):
        return _tidy(data)
    from charset_normalizer import from_bytes  # slow to import, and most players have no file

    # Card art looks like noise to it, hence no threshold, and only the UTF-16 that the first
    # bytes name: almost any two bytes are a Chinese character.
    encodings = [json.detect_encoding(data), *_ENCODINGS]
    return _tidy(str(from_bytes(data, cp_isolation=encodings, threshold=math.inf).best()))


def decode_board(data: bytes | str) -> str:
    """A board as text. A byte that is not UTF-8 stays, as a lone surrogate."""
    _check_size(data)
    try:
        return _tidy(
            data if isinstance(data, str) else decoder_for(data, "surrogateescape").decode(data)
        )
    except UnicodeError:
        raise InputError("it is not text") from None


def decoder_for(start: bytes, errors: str) -> codecs.IncrementalDecoder:
    """For a stream whose first four bytes, or all if there are fewer, are in `start`."""
    return codecs.getincrementaldecoder(json.detect_encoding(start))(errors)


def _check_size(data: bytes | str) -> None:
    if len(data) > LARGEST_FILE:
        raise InputError(f"it is over {LARGEST_FILE // 1024} KB, which is too large")


def _tidy(text: str) -> str:
    # A Ctrl+Z is how DOS programs end a file.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")

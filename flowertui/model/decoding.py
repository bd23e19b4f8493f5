"""Turns the bytes of a file or a pipe into text, however an editor or a shell saved them."""

import codecs
import json
import math

from flowertui.model.errors import InputError

MAX_FILE_BYTES = 64 * 1024  # bytes
# The first bytes name the form of Unicode. No other form is offered to the library, because almost
# any two bytes are a Chinese character in UTF-16. What starts like plain UTF-8 may also be in a
# code page, and Latin-1 takes any bytes, so a comment in an unknown code page spoils only itself.
_CANDIDATES = {"utf-8": ["utf_8", "cp1252", "latin_1"], "utf-8-sig": ["utf_8"]}


def decode(data: bytes | str) -> str:
    """Return the contents of any file that a player gives us, as normalised text."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"it is over {MAX_FILE_BYTES // 1024} KB, which is too large")
    if isinstance(data, str):
        return normalise(data)
    from charset_normalizer import from_bytes  # slow to import, and most players have no file

    match = from_bytes(
        data,
        cp_isolation=_CANDIDATES.get(named := json.detect_encoding(data), [named]),
        # Suit signs and card art look like noise to the library, so it must not judge the text.
        threshold=math.inf,
        language_threshold=math.inf,
        steps=1,
        chunk_size=1,
    ).best()
    if match is None:
        raise InputError("it is not text")
    return normalise(str(match))


def decoder_for(start: bytes, errors: str) -> codecs.IncrementalDecoder:
    """Return a decoder for a stream, given its first four bytes (or all, if it has fewer)."""
    return codecs.getincrementaldecoder(json.detect_encoding(start))(errors)


def normalise(text: str) -> str:
    """Return `text` with Unix line ends, ordinary spaces and no marks at its start or end."""
    text = text.lstrip("\ufeff").rstrip("\x1a")  # DOS programs end a file with Ctrl+Z
    text = text.replace("\xa0", " ")  # text pasted from a web page has no-break spaces
    return text.replace("\r\n", "\n").replace("\r", "\n")

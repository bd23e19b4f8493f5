"""Bytes from a file, as editors and shells really save them."""

import codecs

from flowertui.model.errors import InputError

LARGEST_FILE = 64 * 1024
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes | str) -> str:
    """Text with Unix line ends and no byte-order mark, from UTF-8, -16, -32 or Windows-1252."""
    if len(data) > LARGEST_FILE:
        raise InputError(f"it is over {LARGEST_FILE // 1024} KB, which is too large")
    text = data if isinstance(data, str) else _decode(data)
    # A Ctrl+Z is how DOS programs end a file.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if data.count(0) > len(data) // 4:
        low_byte_first = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if low_byte_first else "utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")

"""Reads rows straight from the pages of a SQLite file, where SQLite itself would give up.

SQLite reaches a row through the header, the schema and the inner pages of a tree, so losing one of
those hides rows that are whole. Here each leaf is read by itself. The layout is the one described
at https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

Row = tuple[int | float | str | None, ...]

_USUAL_PAGE_SIZE = 4096
_PAGE_SIZES = [512 << doublings for doublings in range(8)]
_TABLE_LEAF = b"\x0d"
_LOG_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24
# The rest are SQLite's serial types, which give the type and length of each value in a row.
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_REAL = 7
_FIRST_TEXT = 13


def rows_in(path: Path, log: Path, max_bytes: int) -> Iterator[tuple[int, Row]]:
    """Yield the ID and values of every intact row, of any table, that is at most `max_bytes` long.

    A page that is no longer in use may give an earlier state of a row as well.
    """
    with path.open("rb") as file, log.open("rb") if log.exists() else BytesIO() as frames:
        stated = int.from_bytes(_read(file, 16, 2))
        for size in {_USUAL_PAGE_SIZE, 65536 if stated == 1 else stated}.intersection(_PAGE_SIZES):
            yield from _PageReader(file, frames, size).rows(max_bytes)


class _PageReader:
    """A reader of a database file and its write-ahead log, for one assumed page size."""

    def __init__(self, file: BinaryIO, log: BinaryIO, size: int) -> None:
        self._file, self._log, self._size = file, log, size
        self._logged = _committed_pages(log, size)

    def rows(self, max_bytes: int) -> Iterator[tuple[int, Row]]:
        in_file = range(2, self._file.seek(0, 2) // self._size + 2)  # page 1 is the schema
        for number in sorted({*in_file, *self._logged}):
            page = self._page(number)
            if not page.startswith(_TABLE_LEAF):
                continue
            cells = min(int.from_bytes(page[3:5]), len(page) // 2)
            for pointer in range(8, 8 + 2 * cells, 2):
                with suppress(ValueError, IndexError, struct.error):
                    yield self._cell(page, int.from_bytes(page[pointer : pointer + 2]), max_bytes)

    def _page(self, number: int) -> bytes:
        if number in self._logged:
            return _read(self._log, self._logged[number], self._size)
        return _read(self._file, (number - 1) * self._size, self._size) if number else b""

    def _cell(self, page: bytes, offset: int, max_bytes: int) -> tuple[int, Row]:
        """Return the ID and values of the row at `offset`, following its overflow pages."""
        length, offset = _varint(page, offset)
        row_id, offset = _varint(page, offset)
        if length > max_bytes:
            raise ValueError("too large")
        end = offset + self._bytes_in_leaf(length)
        payload = bytearray(page[offset:end])
        following = page[end : end + 4]  # the number of the first overflow page
        while len(payload) < length:
            overflow = self._page(int.from_bytes(following))
            if len(overflow) <= 4:
                raise ValueError("cut short")
            following = overflow[:4]
            payload += overflow[4:]
        return row_id, _values(bytes(payload[:length]))

    def _bytes_in_leaf(self, length: int) -> int:
        max_local = self._size - 35
        min_local = (self._size - 12) * 32 // 255 - 23
        if length <= max_local:
            return length
        part = min_local + (length - min_local) % (self._size - 4)
        return part if part <= max_local else min_local


def _committed_pages(log: BinaryIO, size: int) -> dict[int, int]:
    """Return, by page number, the offset in the log of each page's last committed state."""
    header = _read(log, 0, _LOG_HEADER_BYTES)
    step = _FRAME_HEADER_BYTES + size
    committed: dict[int, int] = {}
    pending: dict[int, int] = {}
    for offset in range(_LOG_HEADER_BYTES, log.seek(0, 2) - step + 1, step):
        frame = _read(log, offset, _FRAME_HEADER_BYTES)
        if frame[8:16] == header[16:24]:  # any other salt is left from an earlier use of the log
            pending[int.from_bytes(frame[:4])] = offset + _FRAME_HEADER_BYTES
            if any(frame[4:8]):  # this frame ends a transaction
                committed |= pending
                pending.clear()
    return committed


def _values(payload: bytes) -> Row:
    header_end, offset = _varint(payload, 0)
    start = header_end
    values: list[int | float | str | None] = []
    while offset < header_end:
        serial_type, offset = _varint(payload, offset)
        length, convert = _field_format(serial_type)
        values.append(convert(payload[start : start + length]))
        start += length
    if start != len(payload):
        raise ValueError("the values do not fill the row")
    return tuple(values)


def _field_format(serial_type: int) -> tuple[int, Callable[[bytes], int | float | str | None]]:
    """Return the length of a value of this serial type, and the function that decodes it."""
    if serial_type in _CONSTANTS:
        return 0, lambda _: _CONSTANTS[serial_type]
    if serial_type in _INTEGER_BYTES:
        return _INTEGER_BYTES[serial_type], lambda data: int.from_bytes(data, signed=True)
    if serial_type == _REAL:
        return 8, lambda data: struct.unpack(">d", data)[0]
    if serial_type >= _FIRST_TEXT and serial_type % 2:
        return (serial_type - _FIRST_TEXT) // 2, bytes.decode
    raise ValueError("no game holds a blob")


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Return the variable-length integer at `start`, and the offset after it."""
    number = 0
    for offset in range(start, start + 8):
        number = number << 7 | data[offset] & 0x7F
        if data[offset] < 0x80:
            return number, offset + 1
    return number << 8 | data[start + 8], start + 9


def _read(file: BinaryIO, offset: int, length: int) -> bytes:
    try:
        file.seek(offset)
        return file.read(length)
    except OSError:  # a bad sector costs only its own page
        return b""

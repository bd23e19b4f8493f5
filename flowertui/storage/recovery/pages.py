"""Reads rows straight from the pages of a SQLite file, where SQLite itself would give up.

SQLite reaches a row through the header, the schema and the inner pages of a tree, so losing one of
those hides rows that are whole. Here each leaf is read by itself. The layout is the one described
at https://www.sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import BinaryIO

Row = tuple[int | float | str | None, ...]

_USUAL_PAGE_SIZE = 4096
_PAGE_SIZES = [512 << doublings for doublings in range(8)]
_TABLE_LEAF = b"\x0d"
_LOG_HEADER_BYTES = 32
_FRAME_HEADER_BYTES = 24
_MOST_RESERVED_BYTES = 255
_SAMPLE_LEAVES = 8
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
        logged = int.from_bytes(_read(frames, 8, 4))
        sizes = {_USUAL_PAGE_SIZE, 65536 if stated == 1 else stated, logged}
        for size in sizes.intersection(_PAGE_SIZES):
            yield from _PageReader(file, frames, size).rows(max_bytes)


class _PageReader:
    """A reader of a database file and its write-ahead log, for one assumed page size."""

    def __init__(self, file: BinaryIO, log: BinaryIO, size: int) -> None:
        self._file, self._log, self._size = file, log, size
        self._logged = _committed_pages(log, size)
        self._usable = self._usable_size()

    def rows(self, max_bytes: int) -> Iterator[tuple[int, Row]]:
        for page in self._leaves():
            for offset in _cell_offsets(page):
                with suppress(ValueError, IndexError, struct.error):
                    yield self._cell(page[: self._usable], offset, max_bytes)

    def _leaves(self) -> Iterator[bytes]:
        in_file = range(2, self._file.seek(0, 2) // self._size + 2)  # page 1 is the schema
        pages = map(self._page, sorted({*in_file, *self._logged}))
        return (page for page in pages if page.startswith(_TABLE_LEAF))

    def _usable_size(self) -> int:
        """Return the size of a page without the bytes that are reserved at its end.

        The file's header says how many those are. It may be damaged, so a leaf must bear it out.
        """
        stated = int.from_bytes(self._page(1)[20:21])
        leaves = list(islice(filter(_cell_offsets, self._leaves()), _SAMPLE_LEAVES))
        for reserved in (stated, *range(_MOST_RESERVED_BYTES + 1)):
            if any(_fills(leaf, self._size - reserved) for leaf in leaves):
                return self._size - reserved
        return self._size - stated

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
        end = offset + _bytes_in_leaf(length, self._usable)
        payload = bytearray(page[offset:end])
        following = page[end : end + 4]  # the number of the first overflow page
        while len(payload) < length:
            overflow = self._page(int.from_bytes(following))
            if len(overflow) <= 4:
                raise ValueError("cut short")
            following = overflow[:4]
            payload += overflow[4 : self._usable]
        return row_id, _values(bytes(payload[:length]))


def _cell_offsets(leaf: bytes) -> list[int]:
    cells = min(int.from_bytes(leaf[3:5]), len(leaf) // 2)
    return [int.from_bytes(leaf[pointer : pointer + 2]) for pointer in range(8, 8 + 2 * cells, 2)]


def _bytes_in_leaf(length: int, usable: int) -> int:
    """Return how much of a row of `length` bytes is on its leaf, and not on overflow pages."""
    max_local = usable - 35
    min_local = (usable - 12) * 32 // 255 - 23
    if length <= max_local:
        return length
    part = min_local + (length - min_local) % (usable - 4)
    return part if part <= max_local else min_local


def _fills(leaf: bytes, usable: int) -> bool:
    """Return whether the leaf's cells and the free space among them end at exactly `usable`."""
    try:
        end = int.from_bytes(leaf[5:7]) + leaf[7]  # where the cells start, and the stray free bytes
        for start in _cell_offsets(leaf):
            length, offset = _varint(leaf, start)
            _, offset = _varint(leaf, offset)
            local = _bytes_in_leaf(length, usable)
            end += offset - start + local + (4 if local < length else 0)
    except IndexError:
        return False
    previous, block = 0, int.from_bytes(leaf[1:3])
    while block > previous:  # free blocks are chained in rising order
        end += int.from_bytes(leaf[block + 2 : block + 4])
        previous, block = block, int.from_bytes(leaf[block : block + 2])
    return end == usable


def _committed_pages(log: BinaryIO, size: int) -> dict[int, int]:
    """Return, by page number, the offset in the log of each page's last committed state.

    The log ends at the first frame that is torn, or that is left from an earlier use of the file.
    """
    header = _read(log, 0, _LOG_HEADER_BYTES)
    if len(header) < _LOG_HEADER_BYTES:
        return {}
    byte_order = ">" if header[3] & 1 else "<"
    salt, checksum = header[16:24], header[24:32]
    step = _FRAME_HEADER_BYTES + size
    committed: dict[int, int] = {}
    pending: dict[int, int] = {}
    for offset in range(_LOG_HEADER_BYTES, log.seek(0, 2), step):
        frame = _read(log, offset, step)
        if len(frame) < step or frame[8:16] != salt:
            break
        checksum = _checksum(checksum, frame[:8] + frame[_FRAME_HEADER_BYTES:], byte_order)
        if frame[16:24] != checksum:
            break
        pending[int.from_bytes(frame[:4])] = offset + _FRAME_HEADER_BYTES
        if any(frame[4:8]):  # this frame ends a transaction
            committed |= pending
            pending.clear()
    return committed


def _checksum(so_far: bytes, data: bytes, byte_order: str) -> bytes:
    """Return the log's running checksum once `data` is added to it."""
    first, second = struct.unpack(">II", so_far)
    for even, odd in struct.iter_unpack(f"{byte_order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return struct.pack(">II", first, second)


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

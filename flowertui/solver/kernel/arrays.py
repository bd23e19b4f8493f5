"""A column is a fixed-size array of integers, which compiled code reads as a C array."""

import mmap
from array import array
from collections.abc import MutableSequence
from typing import Any, cast

Column = MutableSequence[int]
BYTE, INT, WORD = "B", "i", "q"
# A larger column is a memory map. Python reads an `array` faster, but a map costs only the pages
# that are written to, and all of it goes back to the system afterwards.
_LARGEST_ARRAY_BYTES = 1 << 18


def column(kind: str, length: int) -> Column:
    """A column of `length` zeros. `kind` is `BYTE`, `INT` or `WORD`."""
    size = length * array(kind).itemsize
    if size <= _LARGEST_ARRAY_BYTES:
        return array(kind, bytes(size))
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    return cast(Column, memoryview(pages).cast(cast(Any, kind)))


def grown(old: Column, length: int) -> Column:
    """A longer copy of `old`, padded with zeros. Compiled code cannot resize a column in place."""
    view = memoryview(cast(Any, old))
    new = column(view.format, length)
    memoryview(cast(Any, new))[: len(view)] = view
    return new

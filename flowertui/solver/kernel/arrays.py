"""Columns of whole numbers, which compiled code reads as C arrays."""

import mmap
from array import array
from collections.abc import MutableSequence
from typing import Any, cast

Column = MutableSequence[int]
BYTE, INT, WORD = "B", "i", "q"
# Python reads an array faster, but a mapping costs only the pages that are written to, and all of
# it goes back to the system afterwards.
_LARGEST_ARRAY = 1 << 18


def column(kind: str, length: int) -> Column:
    """`length` zeros."""
    size = length * array(kind).itemsize
    if size <= _LARGEST_ARRAY:
        return array(kind, bytes(size))
    try:
        pages = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    except OSError:
        raise MemoryError from None
    return cast(Column, memoryview(pages).cast(cast(Any, kind)))


def grown(old: Column, length: int) -> Column:
    """A copy of `old`, filled out with zeros. Compiled code cannot resize one in place."""
    view = memoryview(cast(Any, old))
    new = column(view.format, length)
    memoryview(cast(Any, new))[: len(view)] = view
    return new

"""Runs a search of the Dealer's own in the game's process, without holding up the table."""

import asyncio
import time
from collections.abc import Generator
from typing import TypeVar, cast

_T = TypeVar("_T")
ResumableSearch = Generator[None, None, _T]  # it yields after each position, and returns its answer

# The clock only shares out the time. How far a search goes is bounded by positions.
_SLICE_SECONDS = 0.004
_PAUSE_SECONDS = 0.001


def run_to_end(search: ResumableSearch[_T]) -> _T:
    """For a search that is too small to be felt."""
    while True:
        try:
            next(search)
        except StopIteration as end:
            return cast(_T, end.value)


async def time_sliced(search: ResumableSearch[_T]) -> _T:
    while True:
        deadline = time.monotonic() + _SLICE_SECONDS
        try:
            while time.monotonic() < deadline:
                next(search)
        except StopIteration as end:
            return cast(_T, end.value)
        await asyncio.sleep(_PAUSE_SECONDS)

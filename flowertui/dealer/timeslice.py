"""This module runs the Dealer's own searches in the game's process, without freezing the screen.

A search is a generator that yields after each position, and returns its result.
"""

import asyncio
import time
from collections.abc import Generator
from typing import TypeVar, cast

_T = TypeVar("_T")
ResumableSearch = Generator[None, None, _T]

# These affect no result, because each search is bounded by a number of positions.
_SLICE_SECONDS = 0.004
_PAUSE_SECONDS = 0.001


def run_to_end(search: ResumableSearch[_T]) -> _T:
    """Run `search` without a pause. In the game, use it only for a search too short to notice."""
    while True:
        try:
            next(search)
        except StopIteration as end:
            return cast(_T, end.value)


async def time_sliced(search: ResumableSearch[_T]) -> _T:
    """Run `search` in short slices of time, and let the event loop run between them."""
    while True:
        deadline = time.monotonic() + _SLICE_SECONDS
        try:
            while time.monotonic() < deadline:
                next(search)
        except StopIteration as end:
            return cast(_T, end.value)
        await asyncio.sleep(_PAUSE_SECONDS)

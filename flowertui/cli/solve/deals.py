"""This module reads the ranges of deals that `solve` and `tune` take."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from flowertui.model.deals import EASY, LAST_NUMBER
from flowertui.model.errors import InputError, quote

_RANGE = re.compile(
    rf"({EASY})?([0-9]{{1,40}})(?:\s*(?:-|–|\.\.)\s*(?(1)(?:{EASY})?)([0-9]{{1,40}}))?"
)
_MOST_DEALS = 10**9


@dataclass(frozen=True, slots=True)
class DealRange:
    """A deal range is consecutive deal IDs. It makes them on demand, so a long one is cheap."""

    prefix: str
    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def __str__(self) -> str:
        return f"{self.prefix}{self.numbers[0]}-{self.numbers[-1]}"

    def ids(self) -> Iterator[str]:
        return (f"{self.prefix}{number}" for number in self.numbers)


def is_range(text: str) -> bool:
    """Whether `text` is written as a range with two ends, whatever their numbers are."""
    match = _RANGE.fullmatch(text.strip().lower())
    return bool(match and match[3])


def parse_range(text: str) -> DealRange:
    """The range that `text` names, such as `1-200` or `easy-1-200`."""
    match = _RANGE.fullmatch(text.strip().lower())
    if not match:
        raise InputError(f"{quote(text)} is not a range of deals; write 1-200 or easy-1-200")
    first, last = int(match[2]), int(match[3] or match[2])
    if first > last:
        raise InputError(f"the range {quote(text)} runs backwards; put the lower number first")
    if first < 1 or last > LAST_NUMBER:
        raise InputError(f"the range {quote(text)} goes outside the deals, 1 to 10^20 - 1")
    if last - first >= _MOST_DEALS:
        raise InputError(f"the range {quote(text)} is too long; {_MOST_DEALS:,} deals is the most")
    return DealRange(match[1] or "", range(first, last + 1))

"""This module packs a series of weighted choices into one integer, and unpacks them again.

It is the range variant of asymmetric numeral systems (rANS), on an integer of any size. A choice
with half of the total weight costs one bit, and a likelier one costs less.
"""

from collections.abc import Mapping
from typing import TypeVar

_T = TypeVar("_T")


class ChoiceWriter:
    """A writer takes choices in order, and gives the number that holds them all."""

    def __init__(self) -> None:
        self._ranges: list[tuple[int, int, int]] = []  # each choice's start, weight and total

    def write(self, weights: Mapping[_T, int], choice: _T) -> None:
        """Add one choice. The order of `weights` is part of the format."""
        start = sum(list(weights.values())[: list(weights).index(choice)])
        self._ranges.append((start, weights[choice], sum(weights.values())))

    @property
    def number(self) -> int:
        number = 0
        for start, weight, total in reversed(self._ranges):  # so that the first is read first
            number = number // weight * total + start + number % weight
        return number


class ChoiceReader:
    """A reader gives back the choices in a number, if it is offered the same weights."""

    def __init__(self, number: int) -> None:
        self.rest = number  # 0 once every choice has been read

    def read(self, weights: Mapping[_T, int]) -> _T:
        whole, point = divmod(self.rest, sum(weights.values()))
        for choice, weight in weights.items():
            if point < weight:
                self.rest = whole * weight + point
                return choice
            point -= weight
        raise AssertionError("a point below the total falls within one of the weights")

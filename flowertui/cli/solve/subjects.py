"""This module turns the words after `solve` into the boards and deals that they name."""

import os
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from flowertui.cli.solve.deals import DealRange, is_range, parse_range
from flowertui.model import Deal, InputError, parse_deal
from flowertui.storage.files import read_board


class Subject(NamedTuple):
    """A subject is one position to solve, with its name in the results."""

    name: str
    deal: Deal
    is_in_range: bool = False

    @property
    def title(self) -> str:
        return self.deal.title if self.deal.id or self.name == "-" else self.name


# What one word names.
Source = Subject | DealRange


def read_words(words: Sequence[str]) -> list[Source]:
    """Read every word, so that a bad one is refused before any time is spent."""
    sources = {word: _read_word(word) for word in dict.fromkeys(words)}
    return [sources[word] for word in words]


def read_deal(text: str) -> Subject:
    deal = parse_deal(text, date.today())
    return Subject(str(deal.id), deal)


def count_subjects(sources: Sequence[Source]) -> int:
    return sum(len(source) if isinstance(source, DealRange) else 1 for source in sources)


def subjects(sources: Sequence[Source]) -> Iterator[Subject]:
    for source in sources:
        if isinstance(source, DealRange):
            yield from (Subject(name, parse_deal(name), is_in_range=True) for name in source.ids())
        else:
            yield source


def _read_word(word: str) -> Source:
    """The board in the file `word` if there is one, or else the deal or range that it names."""
    is_file = os.path.lexists(word) and not os.path.isdir(word)  # noqa: PTH112 (Path's may raise)
    if is_file or word == "-":
        return Subject(word, Deal(None, read_board(word)))
    try:
        return read_deal(word)
    except InputError:
        if is_range(word):
            return parse_range(word)
    try:
        return Subject(word, Deal(None, read_board(word)))
    except InputError as error:  # it gives the system's reason, such as a folder that is locked
        raise InputError(
            f"{error}; nor is it a deal or a range, such as 617, easy-5, daily or 1-200"
        ) from None

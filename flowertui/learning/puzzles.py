"""Puzzles by number. Players share numbers, so a change here must leave each puzzle as it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import NamedTuple, TypeVar

from flowertui.learning.exercise import Exercise
from flowertui.learning.goals import EmptyBed, Free, Goal, SendHome
from flowertui.learning.shortest import shortest
from flowertui.learning.states import CompoundMove, Line, SearchState, compound_moves
from flowertui.model import ORIGINAL, Deal, InputError, Position, parse_deal
from flowertui.model.errors import quote

LAST_PUZZLE = 10**18 - 1
_NUMBER = re.compile(r"#?\s*([0-9]{1,18}|[0-9]{1,3}([,._'’\s])[0-9]{3}(?:\2[0-9]{3}){0,4})")
_DEALS = 999_999
_LONGEST_OPENING = 12  # in strides
_LONGEST_BED = 9
_KINDS: tuple[type[Goal], ...] = (Free, Free, EmptyBed, EmptyBed, EmptyBed, SendHome)
_TRIES = 25
_T = TypeVar("_T")


class Level(NamedTuple):
    moves: int
    detours: int  # the moves that only prepare others, which are the ones that are hard to see


LEVELS = (
    *(Level(2, 1), Level(3, 1), Level(4, 1), Level(4, 2), Level(5, 2)),
    *(Level(6, 2), Level(6, 3), Level(7, 3), Level(8, 3), Level(8, 4)),
)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`opening` leads from the deal to the puzzle's table, and no line is shorter than `line`."""

    number: int
    deal: Deal
    opening: Line
    goal: Goal
    line: Line

    @property
    def position(self) -> Position:
        return ORIGINAL.play(self.deal.position, self.opening)

    @property
    def title(self) -> str:
        aim = self.goal.words
        return f"{aim[0].upper()}{aim[1:]} in {len(self.line)} moves"

    @property
    def exercise(self) -> Exercise:
        most = len(self.line)
        text = f"Beds build down in any suit. Cut from deal {self.deal.id}."
        praise = "Solved, and no line is shorter."
        return Exercise(self.position, ORIGINAL, self.goal, self.line, text, praise, most=most)


def level_of(number: int) -> int:
    """The last digit, with 0 for level 10."""
    return (number - 1) % len(LEVELS) + 1


def parse_puzzle_number(text: str) -> int:
    match = _NUMBER.fullmatch(text.strip())
    if match and (number := int(re.sub(r"\D", "", match[1]))):
        return number
    raise InputError(f"{quote(text)} is not a puzzle; give a number from 1 to 10^18 - 1")


@lru_cache(maxsize=8)
def puzzle(number: int) -> Puzzle:
    """The first cut that is proven to take just the level's moves."""
    dice, level = _Dice(number), LEVELS[level_of(number) - 1]
    kinds = _kinds(dice)
    while True:
        deal = parse_deal(str(dice.choice(range(1, _DEALS + 1))))
        opening, table = _opening(deal, dice)
        if max(map(len, table.beds)) > _LONGEST_BED:
            continue
        for goal in _goals(table, next(kinds)):
            if goal.lower_bound(table) == level.moves - level.detours:
                line = shortest(table, ORIGINAL, goal, level.moves)
                if line and len(line) == level.moves:
                    return Puzzle(number, deal, opening, goal, line)


class _Dice:
    """Python promises little about `random` from one version to the next."""

    def __init__(self, number: int) -> None:
        self._throws = (sha256(f"puzzle {number} {n}".encode()).digest() for n in count())

    def choice(self, things: Sequence[_T]) -> _T:
        return things[int.from_bytes(next(self._throws)) % len(things)]


def _kinds(dice: _Dice) -> Iterator[type[Goal]]:
    """Each has several tries, so that a rare kind comes up, but keeps nobody waiting."""
    while True:
        yield from [dice.choice(_KINDS)] * _TRIES


def _opening(deal: Deal, dice: _Dice) -> tuple[Line, SearchState]:
    """Some moves that a player might make: home if one can, or else digging in a short bed."""
    table, line = SearchState.of(deal.position), list(Line())
    for _ in range(dice.choice(range(_LONGEST_OPENING + 1))):
        digging = [compound for compound in compound_moves(table, 2) if _digs(compound, table)]
        if not digging:
            break
        digging.sort(key=lambda compound: len(table.beds[compound.source]))
        compound = dice.choice(
            [compound for compound in digging if not compound.to.is_bed] or digging[:2]
        )
        table = compound.taken(table)
        line += compound.moves
    return tuple(line), table


def _digs(compound: CompoundMove, table: SearchState) -> bool:
    *under, card = table.beds[compound.source]
    return not (compound.to.is_bed and under and ORIGINAL.builds_on(card, under[-1]))


def _goals(table: SearchState, kind: type[Goal]) -> Iterator[Goal]:
    """Low cards first, since those are the ones that a player digs for."""
    cards = sorted(card for bed in table.beds for card in bed)
    if kind is Free:
        yield from (Free(card) for card in cards if card.rank <= table.home[card.suit] + 2)
    elif kind is SendHome:
        yield from map(SendHome, cards)
    else:
        yield EmptyBed()

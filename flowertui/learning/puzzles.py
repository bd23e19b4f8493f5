"""This module makes a puzzle from its number.

Players share these numbers, so every change here must leave each number with the same puzzle.
"""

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
_MAX_DEAL_NUMBER = 999_999
_MAX_OPENING_COMPOUND_MOVES = 12
MAX_BED_CARDS = 9  # the most that the smallest screen shows in full
# A type that is listed more often is drawn more often.
_GOAL_TYPES: tuple[type[Goal], ...] = (Free, Free, EmptyBed, EmptyBed, EmptyBed, SendHome)
_DEALS_PER_GOAL_TYPE = 25
_T = TypeVar("_T")


class Level(NamedTuple):
    """A level of difficulty: how many moves its puzzles take, and how many of those are detours."""

    moves: int
    detours: int  # moves that only prepare other moves, and so are hard to see


LEVELS = (
    Level(moves=2, detours=1),
    Level(moves=3, detours=1),
    Level(moves=4, detours=1),
    Level(moves=4, detours=2),
    Level(moves=5, detours=2),
    Level(moves=6, detours=2),
    Level(moves=6, detours=3),
    Level(moves=7, detours=3),
    Level(moves=8, detours=3),
    Level(moves=8, detours=4),
)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A goal to reach in a given number of moves, from a position that arose in a real deal.

    `opening` leads from the deal to that position. `line` reaches the goal, and no line is shorter.
    """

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
        text = f"Beds build down in any suit. Cut from deal {self.deal.id}."
        praise = "Solved, and no line is shorter."
        return Exercise(
            self.position, ORIGINAL, self.goal, self.line, text, praise, max_moves=len(self.line)
        )


def level_of(number: int) -> int:
    """Return a puzzle's level, which is the last digit of its number, with 0 for level 10."""
    return (number - 1) % len(LEVELS) + 1


def parse_puzzle_number(text: str) -> int:
    """Read a puzzle's number, with or without a `#` and separators between thousands."""
    match = _NUMBER.fullmatch(text.strip())
    if match and (number := int(re.sub(r"\D", "", match[1]))):
        return number
    raise InputError(f"{quote(text)} is not a puzzle; give a number from 1 to 10^18 - 1")


@lru_cache(maxsize=8)
def puzzle(number: int) -> Puzzle:
    """Make the puzzle with this number.

    Deals and openings are drawn until one has a goal that takes exactly the moves and detours of
    the number's level.
    """
    level = LEVELS[level_of(number) - 1]
    rng = _HashRandom(number)
    goal_types = _goal_types(rng)
    while True:
        deal = parse_deal(str(rng.choice(range(1, _MAX_DEAL_NUMBER + 1))))
        opening, state = _opening(deal, rng)
        if max(map(len, state.beds)) > MAX_BED_CARDS:
            continue
        for goal in _candidate_goals(state, next(goal_types)):
            if goal.lower_bound(state) == level.moves - level.detours:
                line = shortest(state, ORIGINAL, goal, level.moves)
                if line and len(line) == level.moves:
                    return Puzzle(number, deal, opening, goal, line)


class _HashRandom:
    """Random choices that are drawn from SHA-256 of a puzzle's number.

    `random.Random` would not do, because its choices may change from one version of Python to the
    next.
    """

    def __init__(self, number: int) -> None:
        self._digests = (sha256(f"puzzle {number} {n}".encode()).digest() for n in count())

    def choice(self, items: Sequence[_T]) -> _T:
        return items[int.from_bytes(next(self._digests)) % len(items)]


def _goal_types(rng: _HashRandom) -> Iterator[type[Goal]]:
    """Yield the type of goal to try with each deal.

    A type is kept for several deals, so that one which seldom fits still comes up. It is then drawn
    anew, so that the player is not kept waiting.
    """
    while True:
        yield from [rng.choice(_GOAL_TYPES)] * _DEALS_PER_GOAL_TYPE


def _opening(deal: Deal, rng: _HashRandom) -> tuple[Line, SearchState]:
    """Play a few plausible moves from `deal`. Return them, and the state that they lead to.

    Each sends a bed's card home if one can go, and otherwise digs in a short bed.
    """
    state = SearchState.of(deal.position)
    line: Line = ()
    for _ in range(rng.choice(range(_MAX_OPENING_COMPOUND_MOVES + 1))):
        digging = [compound for compound in compound_moves(state, 2) if _digs(compound, state)]
        if not digging:
            break
        digging.sort(key=lambda compound: len(state.beds[compound.source]))
        compound = rng.choice(
            [compound for compound in digging if not compound.to.is_bed] or digging[:2]
        )
        state = compound.apply_to(state)
        line += compound.moves
    return line, state


def _digs(compound: CompoundMove, state: SearchState) -> bool:
    """Return whether the move is more than shifting a card from one that it builds on."""
    *under, card = state.beds[compound.source]
    return not (compound.to.is_bed and under and ORIGINAL.builds_on(card, under[-1]))


def _candidate_goals(state: SearchState, goal_type: type[Goal]) -> Iterator[Goal]:
    """Yield the goals of a type. Low cards come first, since a player digs for those."""
    cards = sorted(card for bed in state.beds for card in bed)
    if goal_type is Free:
        yield from (Free(card) for card in cards if card.rank <= state.home[card.suit] + 2)
    elif goal_type is SendHome:
        yield from map(SendHome, cards)
    else:
        yield EmptyBed()

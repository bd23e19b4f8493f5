"""Guesses, for when nothing is proven. Each starts a way to progress, so they cannot circle.

Progress is one more card home, or a card lifted off one that it does not build on. No move but a
take-back undoes either, and no guess takes a card back.
"""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from flowertui.dealer.reasons import tables_along
from flowertui.dealer.timeslice import Search, run_to_end, time_sliced
from flowertui.model import Move, Position, Rules, Target

MOST_POSITIONS, _FEW_POSITIONS = 4000, 60
_Way = tuple[Move, ...]


class Shuttling(Enum):
    PROVEN = auto()  # no line makes progress, so the game is lost
    SEEMING = auto()  # none was found


class Guesser:
    """It keeps to the way that it last chose for as long as the player does."""

    def __init__(self) -> None:
        self._way: dict[object, Move] = {}

    async def guess(self, position: Position, rules: Rules, favourite: Move) -> Move | Shuttling:
        """`favourite` is the solver's choice, which is taken if progress can follow it."""
        if (key := _exactly(position, rules)) not in self._way:
            way = await time_sliced(_choose(position, rules, favourite))
            if isinstance(way, Shuttling):
                return way
            tables = tables_along(position, way)
            self._way = {_exactly(t, rules): move for t, move in zip(tables, way, strict=False)}
        return self._way[key]


def is_plainly_shuttling(position: Position, rules: Rules) -> bool:
    """Whether cards can move, and a glance proves that it gets them nowhere."""
    search = _search(position, rules, list(_steps(position, rules)), _FEW_POSITIONS)
    return any(rules.moves(position)) and run_to_end(search) is Shuttling.PROVEN


def progress(position: Position, rules: Rules) -> int:
    pairs = (pair for bed in position.beds for pair in pairwise(bed))
    misfits = sum(not rules.builds_on(card, under) for under, card in pairs)
    return sum(map(len, position.foundations)) - misfits


def _choose(position: Position, rules: Rules, favourite: Move) -> Search[_Way | Shuttling]:
    is_take_back = favourite.card in position.foundation(favourite.card.suit)
    if not is_take_back:
        way = yield from _search(position, rules, [(favourite,)])
        if not isinstance(way, Shuttling):
            return way
    return (yield from _search(position, rules, list(_steps(position, rules))))


def _search(
    start: Position, rules: Rules, openings: list[_Way], most: int = MOST_POSITIONS
) -> Search[_Way | Shuttling]:
    """The shortest way to progress that begins with one of `openings`."""
    level, seen = progress(start, rules), {_in_any_order(start)}
    waiting: deque[tuple[Position, _Way, _Way]] = deque((start, (), step) for step in openings)
    while waiting and len(seen) < most:
        yield
        before, way, step = waiting.popleft()
        position, way = tables_along(before, step)[-1], way + step
        if (key := _in_any_order(position)) not in seen:
            seen.add(key)
            if progress(position, rules) > level:
                return way
            waiting.extend((position, way, step) for step in _steps(position, rules))
    return Shuttling.SEEMING if waiting or _may_take_back(start, rules) else Shuttling.PROVEN


def _steps(position: Position, rules: Rules) -> Iterator[_Way]:
    tops = [bed[-1] for bed in position.beds if bed]
    for card in (*tops, *position.bouquet):
        if card.rank == len(position.foundations[card.suit]) + 1:
            yield (Move(card, Target.FOUNDATION),)
    # Where nothing enters the bouquet, its cards do no good in a bed except as a bridge.
    by_rank = {} if rules.bouquet_room else {card.rank: card for card in position.bouquet}
    for card in (*tops, *position.bouquet) if rules.bouquet_room else tops:
        for to, bed in zip(Target, position.beds, strict=False):
            if not bed or rules.builds_on(card, bed[-1]):
                yield (Move(card, to),)
            elif (gap := range(bed[-1].rank - 1, card.rank, -1)) and set(gap) <= by_rank.keys():
                yield (*(Move(by_rank[rank], to) for rank in gap), Move(card, to))
    if len(position.bouquet) < rules.bouquet_room:
        yield from ((Move(card, Target.BOUQUET),) for card in tops)


def _may_take_back(position: Position, rules: Rules) -> bool:
    """Whether a card that is home could be of use in a bed."""
    tops = (pile[-1] for pile in position.foundations if pile)
    return rules.take_back and not all(rules.is_safe(position, card) for card in tops)


def _exactly(position: Position, rules: Rules) -> object:
    return position.beds, frozenset(position.bouquet), rules.id


def _in_any_order(position: Position) -> object:
    return tuple(sorted(position.beds)), frozenset(position.bouquet)

"""Guesses, for when nothing is proven. Each starts a way to progress, so they cannot circle.

Progress is one more card home, or a card lifted off one that it does not build on. No move but a
take-back undoes either, and no guess takes a card back.
"""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from flowertui.dealer.reasons import positions_along
from flowertui.dealer.timeslice import ResumableSearch, run_to_end, time_sliced
from flowertui.model import Move, Position, Rules, Target

_MAX_POSITIONS = 4000
_QUICK_CHECK_POSITIONS = 60
_Line = tuple[Move, ...]


class Shuttling(Enum):
    PROVEN = auto()  # no line makes progress, so the game is lost
    UNPROVEN = auto()  # none was found


class Guesser:
    """It keeps to the way that it last chose for as long as the player does."""

    def __init__(self) -> None:
        self._next_move: dict[object, Move] = {}

    async def guess(self, position: Position, rules: Rules, favourite: Move) -> Move | Shuttling:
        """`favourite` is the solver's choice, which is taken if progress can follow it."""
        if (key := _position_key(position, rules)) not in self._next_move:
            line = await time_sliced(_find_line(position, rules, favourite))
            if isinstance(line, Shuttling):
                return line
            positions = positions_along(position, line)
            self._next_move = {
                _position_key(before, rules): move
                for before, move in zip(positions, line, strict=False)
            }
        return self._next_move[key]


def is_provably_shuttling(position: Position, rules: Rules) -> bool:
    """Whether cards can move, and a glance proves that it gets them nowhere."""
    search = _search_for_progress(position, rules, max_positions=_QUICK_CHECK_POSITIONS)
    return any(rules.moves(position)) and run_to_end(search) is Shuttling.PROVEN


def _progress_score(position: Position, rules: Rules) -> int:
    pairs = (pair for bed in position.beds for pair in pairwise(bed))
    misfits = sum(not rules.builds_on(card, under) for under, card in pairs)
    return sum(map(len, position.foundations)) - misfits


def _find_line(
    position: Position, rules: Rules, favourite: Move
) -> ResumableSearch[_Line | Shuttling]:
    is_take_back = favourite.card in position.foundation(favourite.card.suit)
    if not is_take_back:
        line = yield from _search_for_progress(position, rules, first=favourite)
        if not isinstance(line, Shuttling):
            return line
    return (yield from _search_for_progress(position, rules))


def _search_for_progress(
    start: Position, rules: Rules, first: Move | None = None, max_positions: int = _MAX_POSITIONS
) -> ResumableSearch[_Line | Shuttling]:
    """The shortest way to progress that begins with one of `openings`."""
    start_score = _progress_score(start, rules)
    seen = {_unordered_key(start)}
    openings = [(first,)] if first else _compound_moves(start, rules)
    # An entry is a position, the line that leads to it, and a step that has yet to be made from it.
    queue: deque[tuple[Position, _Line, _Line]] = deque((start, (), step) for step in openings)
    while queue and len(seen) < max_positions:
        yield
        before, line, step = queue.popleft()
        position = positions_along(before, step)[-1]
        line += step
        if (key := _unordered_key(position)) not in seen:
            seen.add(key)
            if _progress_score(position, rules) > start_score:
                return line
            queue.extend((position, line, step) for step in _compound_moves(position, rules))
    return Shuttling.UNPROVEN if queue or _may_take_back(start, rules) else Shuttling.PROVEN


def _compound_moves(position: Position, rules: Rules) -> Iterator[_Line]:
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


def _position_key(position: Position, rules: Rules) -> object:
    return position.beds, frozenset(position.bouquet), rules.id


def _unordered_key(position: Position) -> object:
    return tuple(sorted(position.beds)), frozenset(position.bouquet)

"""This module guesses a move when the solver has proven nothing.

Every guess begins a line that makes progress: it sends one more card home, or lifts a card off one
that it does not build on. Only taking a card back from a foundation can undo progress, and no guess
does that. So a player who follows guesses never goes round in circles.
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
    """The finding that cards can only shuttle to and fro, with no progress."""

    PROVEN = auto()  # no line makes progress, so the game is lost
    UNPROVEN = auto()  # the search found no such line, but it did not try them all


class Guesser:
    """Chooses guesses. It keeps to the line that it last found for as long as the player does."""

    def __init__(self) -> None:
        self._next_move: dict[object, Move] = {}

    async def guess(self, position: Position, rules: Rules, favourite: Move) -> Move | Shuttling:
        """Return a move that leads to progress, or a `Shuttling` if none is found.

        `favourite` is the solver's choice. It is the guess if progress can follow it.
        """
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
    """Return whether there are legal moves, but a tiny search proves that none makes progress."""
    search = _search_for_progress(position, rules, max_positions=_QUICK_CHECK_POSITIONS)
    return any(rules.moves(position)) and run_to_end(search) is Shuttling.PROVEN


def _progress_score(position: Position, rules: Rules) -> int:
    """Count the cards at home, less the cards that lie on one that they do not build on."""
    pairs = (pair for bed in position.beds for pair in pairwise(bed))
    misfits = sum(not rules.builds_on(card, under) for under, card in pairs)
    return sum(map(len, position.foundations)) - misfits


def _find_line(
    position: Position, rules: Rules, favourite: Move
) -> ResumableSearch[_Line | Shuttling]:
    """Search for a line to progress, first among those that begin with `favourite`."""
    is_take_back = favourite.card in position.foundation(favourite.card.suit)
    if not is_take_back:
        line = yield from _search_for_progress(position, rules, first=favourite)
        if not isinstance(line, Shuttling):
            return line
    return (yield from _search_for_progress(position, rules))


def _search_for_progress(
    start: Position, rules: Rules, first: Move | None = None, max_positions: int = _MAX_POSITIONS
) -> ResumableSearch[_Line | Shuttling]:
    """Search breadth first for a line to progress. If `first` is given, the line begins with it."""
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
    """Yield the steps to try: one move, or a bridge of bouquet cards and the card to cross it."""
    tops = [bed[-1] for bed in position.beds if bed]
    for card in (*tops, *position.bouquet):
        if card.rank == len(position.foundations[card.suit]) + 1:
            yield (Move(card, Target.FOUNDATION),)
    # Under rules that let nothing into the bouquet, its cards are of use in a bed only as a bridge.
    by_rank = {card.rank: card for card in position.bouquet} if rules.allows_bridges else {}
    for card in tops if rules.allows_bridges else (*tops, *position.bouquet):
        for to, bed in zip(Target, position.beds, strict=False):
            if not bed or rules.builds_on(card, bed[-1]):
                yield (Move(card, to),)
            elif (gap := range(bed[-1].rank - 1, card.rank, -1)) and set(gap) <= by_rank.keys():
                yield (*(Move(by_rank[rank], to) for rank in gap), Move(card, to))
    if len(position.bouquet) < rules.bouquet_room:
        yield from ((Move(card, Target.BOUQUET),) for card in tops)


def _may_take_back(position: Position, rules: Rules) -> bool:
    """Return whether a card could come back from a foundation and be of use in a bed.

    The search tries no such move, so it proves nothing if one exists.
    """
    tops = (pile[-1] for pile in position.foundations if pile)
    return rules.take_back and not all(rules.is_safe(position, card) for card in tops)


def _position_key(position: Position, rules: Rules) -> object:
    return position.beds, frozenset(position.bouquet), rules.id


def _unordered_key(position: Position) -> object:
    return tuple(sorted(position.beds)), frozenset(position.bouquet)

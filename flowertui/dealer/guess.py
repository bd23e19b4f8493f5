"""This module guesses a move when the solver has proven nothing.

Every guess begins a line that makes progress: it sends one more card home, or lifts a card off one
that it does not build on. Only taking a card back from a foundation can undo progress, and no guess
does that. So a player who follows guesses never goes round in circles.
"""

from collections import deque
from collections.abc import Iterator, Set
from enum import Enum, auto
from itertools import pairwise

from flowertui.dealer.reasons import positions_along
from flowertui.dealer.timeslice import ResumableSearch, time_sliced
from flowertui.model import Card, Move, Position, Rules, Target

_MAX_POSITIONS = 4000
_QUICK_CHECK_POSITIONS = 200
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


def prove_shuttling(
    position: Position, rules: Rules, face_down: Set[Card]
) -> ResumableSearch[bool]:
    """Return whether there are legal moves, but a small search proves that none makes progress.

    Turning up a card counts as progress, so the answer never depends on what is face down.
    """
    found = yield from _search_for_progress(
        position, rules, max_positions=_QUICK_CHECK_POSITIONS, face_down=face_down, takes_back=True
    )
    return found is Shuttling.PROVEN and any(rules.moves(position))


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
    start: Position,
    rules: Rules,
    *,
    first: Move | None = None,
    max_positions: int = _MAX_POSITIONS,
    face_down: Set[Card] = frozenset(),
    takes_back: bool = False,
) -> ResumableSearch[_Line | Shuttling]:
    """Search breadth first for a line to progress. If `first` is given, the line begins with it.

    Only with `takes_back` does it try cards from the foundations.
    """

    def steps(position: Position) -> Iterator[_Line]:
        yield from _compound_moves(position, rules)
        for card in _cards_worth_taking_back(position, rules) if takes_back else ():
            yield from ((move,) for move in rules.moves_of(position, card))

    start_score = _progress_score(start, rules)
    seen = {_unordered_key(start)}
    openings = [(first,)] if first else steps(start)
    # An entry is a position, the line that leads to it, and a step that has yet to be made from it.
    queue: deque[tuple[Position, _Line, _Line]] = deque((start, (), step) for step in openings)
    while queue and len(seen) < max_positions:
        yield
        before, line, step = queue.popleft()
        position = positions_along(before, step)[-1]
        line += step
        if (key := _unordered_key(position)) not in seen:
            seen.add(key)
            turns_up = any(bed[-1] in face_down for bed in position.beds if bed)
            if turns_up or _progress_score(position, rules) > start_score:
                return line
            queue.extend((position, line, step) for step in steps(position))
    has_skipped_moves = not takes_back and _cards_worth_taking_back(start, rules)
    return Shuttling.UNPROVEN if queue or has_skipped_moves else Shuttling.PROVEN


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


def _cards_worth_taking_back(position: Position, rules: Rules) -> list[Card]:
    """Return the cards that could come back from a foundation and be of use in a bed."""
    tops = (pile[-1] for pile in position.foundations if pile and rules.take_back)
    return [card for card in tops if not rules.is_safe(position, card)]


def _position_key(position: Position, rules: Rules) -> object:
    return position.beds, frozenset(position.bouquet), rules.id


def _unordered_key(position: Position) -> object:
    return tuple(sorted(position.beds)), frozenset(position.bouquet)

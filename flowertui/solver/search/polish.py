"""These functions tidy a winning line from the bridge generator, once its tokens have suits."""

from flowertui.solver.kernel.packing import (
    BIT,
    EVERY_CARD,
    HOME,
    LOWER_IN_SUIT,
    RANK,
    PackedMove,
    PackedPosition,
    cards_in,
)
from flowertui.solver.kernel.single_cards import SingleCardGenerator

Line = tuple[PackedMove, ...]


def tidied(start: PackedPosition, line: Line) -> Line:
    """`line` with safe cards first and no idle moves. Only a search with bridges needs that."""
    if not start.bridges:
        return line
    return safe_cards_first(start, without_idle_moves(start, safe_cards_first(start, line)))


def without_idle_moves(start: PackedPosition, line: Line) -> Line:
    """`line` without each move to a bed that the rest of it does not need.

    The bridge generator makes such moves, to release a safe card that it was holding back.
    """
    for index in reversed(range(len(line))):
        if line[index][1] != HOME:
            line = _played(start, line[:index] + line[index + 1 :]) or line
    return line


def _played(start: PackedPosition, line: Line) -> Line | None:
    """`line` without its moves of a card to the bed it is on, or None if a move is illegal."""
    table = _Table(start)
    made = []
    for card, target in line:
        tops = table.tops()
        source = tops.index(card) if card in tops else None
        if source != target:
            if (source is None and not BIT[card] & table.bouquet) or not table.takes(card, target):
                return None
            table.play(card, target)
            made.append((card, target))
    return tuple(made)


def safe_cards_first(start: PackedPosition, line: Line) -> Line:
    """`line` reordered so that each safe card goes home as soon as it can.

    The bridge generator holds a safe card back while a token may turn out to be that card.
    """
    table = _Table(start)
    safe_cards = SingleCardGenerator(start).safe_cards
    moves = iter(line)
    made = []
    while table.home != EVERY_CARD:
        free = table.bouquet | sum(BIT[bed[-1]] for bed in table.beds if bed)
        safe = ((card, HOME) for card in cards_in(free & safe_cards(table.home)))
        made.append(next(safe, None) or next(m for m in moves if not BIT[m[0]] & table.home))
        table.play(*made[-1])
    return tuple(made)


class _Table:
    """A mutable position of real cards, under rules that allow bridges."""

    def __init__(self, start: PackedPosition) -> None:
        self.beds = [list(bed) for bed in start.beds]
        self.home, self.bouquet = start.home, start.bouquet

    def tops(self) -> list[int | None]:
        return [bed[-1] if bed else None for bed in self.beds]

    def takes(self, card: int, target: int) -> bool:
        if target == HOME:
            return not LOWER_IN_SUIT[card] & ~self.home
        return not self.beds[target] or RANK[self.beds[target][-1]] == RANK[card] + 1

    def play(self, card: int, target: int) -> None:
        if BIT[card] & self.bouquet:
            self.bouquet ^= BIT[card]
        else:
            self.beds[self.tops().index(card)].pop()
        if target == HOME:
            self.home |= BIT[card]
        else:
            self.beds[target].append(card)

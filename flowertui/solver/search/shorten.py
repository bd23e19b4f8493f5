"""The last pass over a winning line: leave out the moves that it turns out not to need."""

from collections.abc import Iterator
from copy import copy
from typing import Self

from flowertui.model import Position, Rules
from flowertui.solver.search.game import TO_BOUQUET, TO_HOME, Play
from flowertui.solver.search.packing import (
    BIT,
    ONE_SUIT,
    TOKEN,
    Due,
    cards_in,
    mask_of,
    next_home,
    number,
    takers,
)

# How many moves may wait for their chance before a shorter line is given up as unplayable.
_PATIENCE = 16
# A depth-first line can run to thousands of moves. Counting moves, not seconds, keeps runs alike.
_MOST_MOVES_TRIED = 400_000


def shorten(position: Position, rules: Rules, line: list[Play]) -> list[Play]:
    """A win no longer than `line`, with each safe card sent home as soon as it can go."""
    start, tries = _Table(position, rules), iter(range(_MOST_MOVES_TRIED // (len(line) + 1)))
    line = _safe_cards_first(start.fork(), line)
    while len(shorter := _without_detours(start.fork(), line, tries)) < len(line):
        line = _safe_cards_first(start.fork(), shorter)
    return line


class _Table:
    """A position that changes in place, for replaying hundreds of lines in a few milliseconds."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self._rules, self._takers, self._due = rules, takers(rules), Due(rules)
        self._beds = [list(map(number, bed)) for bed in position.beds]
        self._home = mask_of(card for pile in position.foundations for card in pile)
        self._flowers = len(position.bouquet)
        self.place = [TO_HOME] * TOKEN
        for place, pile in (*enumerate(position.beds), (TO_BOUQUET, position.bouquet)):
            for card in pile:
                self.place[number(card)] = place

    def fork(self) -> Self:
        twin = copy(self)
        twin._beds, twin.place = [bed.copy() for bed in self._beds], self.place.copy()
        return twin

    @property
    def is_won(self) -> bool:
        return not self._flowers and not any(self._beds)

    def is_settled(self, card: int) -> bool:
        """Whether `card` is home, and no other could need it back."""
        below = self._home & ~(ONE_SUIT << card)
        return self.place[card] == TO_HOME and bool(self._due[below] & BIT[card])

    def safe_plays(self) -> Iterator[Play]:
        return ((card, TO_HOME) for card in cards_in(self._due[self._home]))

    def play(self, card: int, target: int) -> bool:
        """Make the move if it is legal, and say whether it was."""
        source, beds, bit = self.place[card], self._beds, BIT[card]
        if source < TO_HOME:
            if beds[source][-1] != card:
                return False
        elif source == TO_HOME and (self._home & bit << 4 or not self._rules.take_back):
            return False

        if target == TO_HOME:
            if not next_home(self._home) & bit:
                return False
            self._home |= bit
        elif target == TO_BOUQUET:
            if self._flowers >= self._rules.bouquet_room:
                return False
            self._flowers += 1
        elif beds[target] and not self._takers[beds[target][-1]] & bit:
            return False
        else:
            beds[target].append(card)

        if source == TO_HOME:
            self._home ^= bit
        elif source == TO_BOUQUET:
            self._flowers -= 1
        else:
            beds[source].pop()
        self.place[card] = target
        return True


def _safe_cards_first(table: _Table, line: list[Play]) -> list[Play]:
    played = []
    for card, target in line:
        while safe := [play for play in table.safe_plays() if table.play(*play)]:
            played += safe
        if table.place[card] != target and not table.is_settled(card) and table.play(card, target):
            played.append((card, target))
    return played


def _without_detours(table: _Table, line: list[Play], tries: Iterator[int]) -> list[Play]:
    """One sweep along the line, taking each saving that still wins."""
    played: list[Play] = []
    while line and next(tries, None) is not None:
        replays = (_replay(table.fork(), variant) for variant in _variants(line))
        if shorter := next(filter(None, replays), None):
            line = shorter
        else:
            table.play(*line[0])
            played.append(line[0])
            line = line[1:]
    return played + line


def _variants(line: list[Play]) -> Iterator[list[Play]]:
    """`line` with its first move and that card's next one made into one: the later, or at once."""
    card, rest = line[0][0], line[1:]
    again = next((i for i, play in enumerate(rest) if play[0] == card), None)
    if again is not None:
        yield rest
        yield [rest[again], *rest[:again], *rest[again + 1 :]]


def _replay(table: _Table, line: list[Play]) -> list[Play] | None:
    """The moves of `line` in an order that wins, if letting the blocked ones wait finds one."""
    played: list[Play] = []
    waiting: list[Play] = []
    for play in line:
        if table.place[play[0]] == play[1]:
            continue
        if not table.play(*play):
            waiting.append(play)
            if len(waiting) > _PATIENCE:
                return None
            continue
        played.append(play)
        while freed := next(
            (w for w in waiting if table.place[w[0]] != w[1] and table.play(*w)), None
        ):
            waiting.remove(freed)
            played.append(freed)
    return played if table.is_won else None

"""This module turns a path of stored states into single moves of real cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.move_generator import MoveGenerator
from flowertui.solver.kernel.packing import (
    BIT,
    HOME,
    LOWER_IN_SUIT,
    RANK,
    TOKEN,
    WHOLE_RANK,
    PackedMove,
    PackedPosition,
    cards_in,
)
from flowertui.solver.kernel.store import Store

# Cards that go home together, and a bit for each bed that one of them leaves.
_Batch = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Replay:
    """A replay is a path through the store, as far as real cards can follow it."""

    steps: tuple[State, ...]
    moves: tuple[PackedMove, ...]
    swapped: int  # a mask of the rank whose suits the path swaps next; 0 if it swaps none

    @property
    def cost(self) -> int:
        """The moves spent beyond sending each card home once."""
        return self.steps[-1].cost if self.steps else 0


class _SuitSwap(Exception):
    """The path gives a card, the argument, another suit. Only a relaxed game allows that."""


def replay(start: PackedPosition, generator: MoveGenerator, store: Store, end: int) -> Replay:
    """Play the path from the root to the state `end` with real cards, one at a time."""
    table = _Table(start)
    steps, swapped = [], 0
    try:
        for step, batches in _traced_steps(generator, store, store.path(end)):
            if step:
                table.play(step)
            for batch in batches:
                table.send_home(*batch)
            if step:
                steps.append(step)
    except _SuitSwap as swap:
        swapped = WHOLE_RANK[swap.args[0]]
    return Replay(tuple(steps), table.moves(), swapped)


def _traced_steps(
    generator: MoveGenerator, store: Store, path: Sequence[int]
) -> Iterator[tuple[State | None, list[_Batch]]]:
    """Yield the cheapest step to each state of `path`, and the batches that go home after it.

    The root comes first, with None for its step.
    """
    trace = generator.trace = []
    try:
        state = generator.root()
        yield None, [(cards, places) for _, cards, places in trace]
        for index in path:
            trace.clear()
            steps = enumerate(generator.steps[: generator.expand(state)], 1)
            _, chosen = min((step.cost, n) for n, step in steps if store.matches(index, step))
            state = generator.steps[chosen - 1].copy()
            yield state, [(cards, places) for n, cards, places in trace if n == chosen]
    finally:
        generator.trace = None


class _Table:
    """A mutable position of real cards, and of bridges that get their suits as they go home."""

    def __init__(self, start: PackedPosition) -> None:
        # What lies in a bed is an index into `_names`, so naming a bridge renames all its moves.
        self._names = list(range(TOKEN))
        self._beds = [list(bed) for bed in start.beds]
        self._home, self._has_bridges = start.home, start.bridges
        self._loose = start.bouquet  # the bouquet's cards, and those that may be bridges
        self._moves: list[PackedMove] = []

    def play(self, step: State) -> None:
        if step.target == HOME:
            for rung in cards_in(LOWER_IN_SUIT[step.card] & ~self._home):
                self.send_home(BIT[rung], 0)
            self.send_home(BIT[step.card], 1 << step.source)
            return
        card = self._beds[step.source].pop() if step.source < HOME else step.card
        if step.source >= HOME:
            self._home, self._loose = self._home & ~BIT[card], self._loose & ~BIT[card]
        if step.target > HOME:
            self._loose |= BIT[card]
        else:
            if self._has_bridges:
                self._bridge(step.target, RANK[step.card])
            self._beds[step.target].append(card)
        self._moves.append((card, step.target))

    def send_home(self, cards: int, places: int) -> None:
        """Send `cards` home from the beds in the mask `places`, and from the bouquet.

        Raises _SuitSwap if other cards lie there.
        """
        tops = [bed.pop() for place, bed in enumerate(self._beds) if places >> place & 1]
        unnamed = cards
        for card in (top for top in tops if top < TOKEN):
            if not unnamed & BIT[card]:
                raise _SuitSwap(card)
            unnamed ^= BIT[card]
        if in_beds := unnamed & ~self._loose:
            raise _SuitSwap(next(cards_in(in_beds)))
        bridges = (top for top in tops if top >= TOKEN)
        for bridge, card in zip(bridges, cards_in(unnamed), strict=False):
            self._names[bridge] = card
        self._home, self._loose = self._home | cards, self._loose & ~cards
        self._moves += ((card, HOME) for card in cards_in(cards))

    def moves(self) -> tuple[PackedMove, ...]:
        """The moves so far. A bridge that never went home becomes any card that it could be."""
        for index, name in enumerate(self._names):
            if name >= TOKEN:
                card = self._names[index] = next(cards_in(self._loose & WHOLE_RANK[name]))
                self._loose ^= BIT[card]
        return tuple((self._names[index], target) for index, target in self._moves)

    def _bridge(self, place: int, rank: int) -> None:
        bed = self._beds[place]
        while bed and (bridge := RANK[self._names[bed[-1]]] - 1) > rank:
            bed.append(len(self._names))
            self._moves.append((len(self._names), place))
            self._names.append(TOKEN + bridge)

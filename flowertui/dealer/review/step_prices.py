"""This module prices every step of a played game. Step 0 is the deal, and has no price."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from flowertui.dealer.analysis import Effort
from flowertui.dealer.prices import (
    LONGEST_USEFUL_LINE,
    Distance,
    Price,
    Pricer,
    Stride,
    price_of,
    stride_between,
)
from flowertui.dealer.states import States
from flowertui.dealer.turning_point import rule_spans
from flowertui.model import Card, Position, Rules
from flowertui.model.history import History, Step
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority
from flowertui.solver.verify import cards_out

# The states that each position may take, in one pass over the game after another.
PASSES = (5_000, 50_000, 400_000, 2_000_000)


@dataclass(frozen=True, slots=True)
class Moment:
    """A moment is a position of a played game in which the player had a better move."""

    position: Position
    rules: Rules
    played: Step
    cost: int | None  # the step's exact price; None if it lost the game
    origin: str  # as in "Deal 617, step 12"
    unseen: frozenset[Card] = frozenset()  # the cards that the player never turned up


class StepPrices:
    """The shortest win after each step of one game, and so the price of each step.

    Under one rule set, neighbours bound each other. A step and the win after it are a win from the
    position before it. And no step brings the win nearer by more than its own moves.
    """

    def __init__(self, pricer: Pricer, history: History) -> None:
        self._pricer = pricer
        self._title = history.deal.title
        self.steps = history.steps
        self.states = States(history)
        self.spans = rule_spans(history, len(history.steps))
        moves_needed = [cards_out(state.position) for state in self.states]
        unknown = {moves: Distance(Verdict.UNKNOWN, (), moves) for moves in set(moves_needed)}
        self.distances = [unknown[moves] for moves in moves_needed]
        self._prices: dict[int, Price] = {}
        self._strides: dict[tuple[int, int], Stride] = {}
        for index, moves in enumerate(moves_needed):
            if not moves:
                self.learn(index, Distance(Verdict.WINNABLE))

    def price(self, index: int) -> Price | None:
        """Return what is known of a step's price. The deal and a change of rules have none."""
        if not index or self.steps[index - 1].rules:
            return None
        before, after = self.distances[index - 1 : index + 1]
        if before.verdict is Verdict.UNKNOWN:  # as most steps of a very long game stay
            return Price(before, after)
        if index not in self._prices:
            self._prices[index] = self.price_between(index - 1, index)
        return self._prices[index]

    def price_between(self, first: int, last: int) -> Price:
        """Return the price of all the steps after `first`, up to `last`, under one rule set."""
        if (first, last) not in self._strides:
            self._strides[first, last] = stride_between(self.states[first], self.states[last])
        return price_of(self._strides[first, last], self.distances[first], self.distances[last])

    def costly(self) -> list[int]:
        """Return the steps that are proven to cost something: any that lost, and then by price."""
        losing, costs = [], {}
        for index in range(len(self.states)):
            if (price := self.price(index)) and price.loses:
                losing.append(index)
            elif price and price.at_least:
                costs[index] = price.at_least
        return [*reversed(losing), *sorted(costs, key=lambda index: -costs[index])]

    @property
    def is_flawless(self) -> bool:
        """Whether there are moves, and each is proven to waste nothing."""
        prices = list(filter(None, map(self.price, range(len(self.states)))))
        return bool(prices) and all(price.is_best for price in prices)

    def moment(self, index: int, unseen: frozenset[Card] = frozenset()) -> Moment | None:
        """Return the moment before a step, if that step is proven to lose or exactly priced."""
        price = self.price(index)
        if not price or not (price.loses or (price.is_exact and price.extra)):
            return None
        state = self.states[index - 1]
        origin = f"{self._title}, step {index}"
        step = self.steps[index - 1]
        return Moment(state.position, state.rules, step, price.extra, origin, unseen)

    async def fill(
        self,
        on_progress: Callable[[], object] = lambda: None,
        passes: Sequence[int] = PASSES,
        only: Sequence[int] = (),
    ) -> None:
        """Search each position that is not yet exact, in passes of more and more states.

        A pass runs from the end of the game, where searches are short and each helps the next.
        `only` limits it to the positions after those steps.
        """
        for states in passes:
            effort = Effort(Limit(states=states), Priority.BACKGROUND)
            for index in reversed(only or range(len(self.states))):
                if not self.distances[index].is_exact:
                    await self._search(index, effort)
                    on_progress()

    async def _search(self, index: int, effort: Effort) -> None:
        state = self.states[index]
        await asyncio.sleep(0)  # the cache may answer, and keys must not wait for a run of those
        self.learn(index, self._pricer.cached(state))
        if not self.distances[index].is_exact:
            self._pricer.learn(state, self.distances[index])
            self.learn(index, await self._pricer.distance(state, effort))

    def learn(self, index: int, distance: Distance) -> None:
        """Take in something proven about the position after a step, and pass it along its span."""
        if not self._record(index, distance):
            return
        span = next(span for span in self.spans if index in span)
        for later in range(index, span.start, -1):
            through = self.distances[later].preceded_by(self.steps[later - 1].moves)
            if not 0 < len(through.line) <= LONGEST_USEFUL_LINE:
                break
            if not self._record(later - 1, replace(through, at_least=0)):
                break
        for earlier in range(index, span[-1]):
            before = self.distances[earlier]
            verdict = Verdict.LOST if before.verdict is Verdict.LOST else Verdict.UNKNOWN
            at_least = before.at_least - len(self.steps[earlier].moves)
            if not self._record(earlier + 1, Distance(verdict, (), at_least)):
                break

    def _record(self, index: int, distance: Distance) -> bool:
        """Merge in a distance, and return whether it told anything new."""
        merged = self.distances[index].merged(distance)
        if merged == self.distances[index]:
            return False
        self.distances[index] = merged
        self._prices.pop(index, None)
        self._prices.pop(index + 1, None)
        return True

"""This module prices every step of a played game. Step 0 is the deal, and has no price."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from flowertui.dealer.analysis import Effort
from flowertui.dealer.prices import Distance, Price, Pricer, price_of
from flowertui.dealer.turning_point import rule_spans
from flowertui.model import Card, Position, Rules
from flowertui.model.history import History, Step
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority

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
        self._steps = history.steps
        self._states = [history.start]
        for step in history.steps:
            self._states.append(self._states[-1].after(step))
        self.spans = rule_spans(history, len(history.steps))
        self.distances = [pricer.cached(state) for state in self._states]
        self._prices: dict[int, Price] = {}
        for index, state in enumerate(self._states):
            if state.position.is_won:
                self._record(index, Distance(Verdict.WINNABLE))
        self._spread()

    def price(self, index: int) -> Price | None:
        """Return what is known of a step's price. The deal and a change of rules have none."""
        if not index or self._steps[index - 1].rules:
            return None
        if index not in self._prices:
            moves = self._steps[index - 1].moves
            before, after = self.distances[index - 1 : index + 1]
            self._prices[index] = price_of(self._states[index - 1], moves, before, after)
        return self._prices[index]

    def costly(self) -> list[int]:
        """Return the steps that are proven to cost something: any that lost, and then by price."""
        losing, costs = [], {}
        for index in range(len(self._states)):
            if (price := self.price(index)) and price.loses:
                losing.append(index)
            elif price and price.at_least:
                costs[index] = price.at_least
        return [*reversed(losing), *sorted(costs, key=lambda index: -costs[index])]

    def moment(self, index: int, unseen: frozenset[Card] = frozenset()) -> Moment | None:
        """Return the moment before a step, if that step is proven to lose or exactly priced."""
        price = self.price(index)
        if not price or not (price.loses or (price.is_exact and price.extra)):
            return None
        state = self._states[index - 1]
        origin = f"{self._title}, step {index}"
        step = self._steps[index - 1]
        return Moment(state.position, state.rules, step, price.extra, origin, unseen)

    async def fill(
        self, on_progress: Callable[[], object] = lambda: None, passes: Sequence[int] = PASSES
    ) -> None:
        """Search each position that is not yet exact, in passes of more and more states.

        A pass runs from the end of the game, where searches are short and each helps the next.
        """
        for states in passes:
            for index in reversed(range(len(self._states))):
                if not self.distances[index].is_exact:
                    await self.search(index, Effort(Limit(states=states), Priority.BACKGROUND))
                    on_progress()

    async def search(self, index: int, effort: Effort) -> None:
        """Search the position after one step."""
        self._pricer.learn(self._states[index], self.distances[index])
        self._record(index, await self._pricer.distance(self._states[index], effort))
        self._spread()

    def _record(self, index: int, distance: Distance) -> None:
        merged = self.distances[index].merged(distance)
        if merged != self.distances[index]:
            self.distances[index] = merged
            self._prices.pop(index, None)
            self._prices.pop(index + 1, None)

    def _spread(self) -> None:
        """Pass each win back to the steps before it, and each bound or loss on to those after."""
        for span in self.spans:
            for index in reversed(span[1:]):
                if (after := self.distances[index]).verdict is Verdict.WINNABLE:
                    through = after.preceded_by(self._steps[index - 1].moves)
                    self._record(index - 1, replace(through, at_least=0))
            for index in span[1:]:
                before = self.distances[index - 1]
                verdict = Verdict.LOST if before.verdict is Verdict.LOST else Verdict.UNKNOWN
                at_least = before.at_least - len(self._steps[index - 1].moves)
                self._record(index, Distance(verdict, (), at_least))

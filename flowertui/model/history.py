"""A game's past and future: a deal, a list of steps and a cursor."""

from dataclasses import dataclass
from functools import lru_cache

from flowertui.model.cards import Card
from flowertui.model.deals import Deal
from flowertui.model.moves import Move, Target
from flowertui.model.position import Position
from flowertui.model.rules import Rules
from flowertui.model.wording import plural

# Only every so many states are kept and the rest replayed, so a long game takes no more memory.
_CHECKPOINT_STEPS = 32


@dataclass(frozen=True, slots=True)
class Step:
    """What one undo takes back: a move or a run, and the cards that go home after; or new rules."""

    moves: tuple[Move, ...] = ()
    rules: Rules | None = None

    @property
    def label(self) -> str:
        if self.rules:
            return f"the change to {self.rules.short_name} rules"
        carried = [move for move in self.moves if move.to is not Target.FOUNDATION]
        words, more = self.moves[0].label, len(self.moves) - 1
        if len(carried) > 1:
            # A run's cards first move from the top down, and its last move is to the target.
            *others, deepest = dict.fromkeys(move.card for move in carried)
            words = f"{deepest.label} with {plural(len(others), 'card')} to {carried[-1].to.label}"
            more = len(self.moves) - len(carried)
        return words + (f" and {more} more home" if more else "")


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    rules: Rules
    buried: frozenset[Card]  # dealt cards that have never been uncovered
    moves: int = 0

    def after(self, step: Step) -> "State":
        """The one way a game changes. Raises InputError if the step breaks the rules."""
        if step.rules:
            return State(step.rules.adopt(self.position), step.rules, self.buried, self.moves)
        position = self.rules.play(self.position, step.moves)
        buried = self.buried.difference(position.tops(), (move.card for move in step.moves))
        if len(buried) == len(self.buried):
            buried = self.buried
        return State(position, self.rules, buried, self.moves + len(step.moves))


class History:
    def __init__(self, deal: Deal, rules: Rules) -> None:
        buried = frozenset(card for bed in deal.position.beds for card in bed[:-1])
        self.deal = deal
        self.start = self.state = State(deal.position, rules, buried)
        self.steps: list[Step] = []
        self.cursor = 0  # how many of the steps are done; the rest can be redone
        self.leap: int | None = None  # where the next redo lands, if further than one step
        self._checkpoints = [self.start]

    @property
    def done(self) -> list[Step]:
        return self.steps[: self.cursor]

    def push(self, step: Step) -> None:
        self.state = self.state.after(step)
        del self.steps[self.cursor :], self._checkpoints[self.cursor // _CHECKPOINT_STEPS + 1 :]
        self.steps.append(_interned(step))
        self.cursor += 1
        self.leap = None
        if self.cursor % _CHECKPOINT_STEPS == 0:
            self._checkpoints.append(self.state)

    def go(self, cursor: int, leap: int | None = None) -> None:
        self.state, self.cursor, self.leap = self.state_at(cursor), cursor, leap

    def state_at(self, cursor: int) -> State:
        state = self._checkpoints[cursor // _CHECKPOINT_STEPS]
        for step in self.steps[cursor - cursor % _CHECKPOINT_STEPS : cursor]:
            state = state.after(step)
        return state


@lru_cache(maxsize=1024)
def _interned(step: Step) -> Step:
    return step

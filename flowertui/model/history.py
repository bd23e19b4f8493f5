"""The history of a game, which is what undo, redo and saving work on."""

from dataclasses import dataclass
from functools import lru_cache, reduce

from flowertui.model.cards import Card
from flowertui.model.deals import Deal
from flowertui.model.moves import Move, Target
from flowertui.model.position import Position
from flowertui.model.rules import Rules
from flowertui.model.wording import plural

# To save memory, a state is kept only once in this many steps. Those between are replayed.
_CHECKPOINT_STEPS = 32


@dataclass(frozen=True, slots=True)
class Step:
    """What one undo takes back.

    That is either a change of rules, or a move or a run with the cards that went home after it.
    """

    moves: tuple[Move, ...] = ()
    rules: Rules | None = None

    @property
    def label(self) -> str:
        """The step in words: `9♥ with 3 cards to bed 2`."""
        if self.rules:
            return f"the change to {self.rules.short_name} rules"
        carried = [move for move in self.moves if move.to is not Target.FOUNDATION]
        words = self.moves[0].label
        more = len(self.moves) - 1
        if len(carried) > 1:
            # A run's cards first move from the top down, and its last move is to the target.
            *others, deepest = dict.fromkeys(move.card for move in carried)
            words = f"{deepest.label} with {plural(len(others), 'card')} to {carried[-1].to.label}"
            more = len(self.moves) - len(carried)
        return words + (f" and {more} more home" if more else "")


@dataclass(frozen=True, slots=True)
class State:
    """The game at one point in its history. `moves` counts single cards moved."""

    position: Position
    rules: Rules
    buried: frozenset[Card]  # dealt cards that have never been uncovered
    moves: int = 0

    def after(self, step: Step) -> "State":
        """Return the state after `step`, or raise InputError. A game changes in no other way."""
        if step.rules:
            return State(step.rules.adopt(self.position), step.rules, self.buried, self.moves)
        position = self.rules.play(self.position, step.moves)
        buried = self.buried.difference(position.tops(), (move.card for move in step.moves))
        if len(buried) == len(self.buried):
            buried = self.buried  # share the set, to save memory
        return State(position, self.rules, buried, self.moves + len(step.moves))


class History:
    """A deal, the steps made from it, and a cursor that undo and redo move along them."""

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
        """Make a step at the cursor, and discard any that could have been redone."""
        self.state = self.state.after(step)
        del self.steps[self.cursor :]
        del self._checkpoints[self.cursor // _CHECKPOINT_STEPS + 1 :]
        self.steps.append(_interned(step))
        self.cursor += 1
        self.leap = None
        if self.cursor % _CHECKPOINT_STEPS == 0:
            self._checkpoints.append(self.state)

    def go(self, cursor: int, leap: int | None = None) -> None:
        """Move the cursor. `leap` is where the next redo lands, if further than one step."""
        self.state = self.state_at(cursor)
        self.cursor, self.leap = cursor, leap

    def rules_moved_under(self, end: int) -> set[Rules]:
        """The rule sets under which a card moves in the first `end` steps."""
        rules = self.start.rules
        found = set()
        for step in self.steps[:end]:
            rules = step.rules or rules
            if step.moves:
                found.add(rules)
        return found

    def state_at(self, cursor: int) -> State:
        since_checkpoint = self.steps[cursor - cursor % _CHECKPOINT_STEPS : cursor]
        return reduce(State.after, since_checkpoint, self._checkpoints[cursor // _CHECKPOINT_STEPS])


@lru_cache(maxsize=1024)
def _interned(step: Step) -> Step:
    """Return one shared object for equal steps, so that a long game takes less memory."""
    return step

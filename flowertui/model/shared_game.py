"""A game as it travels between players, in a code or a move list."""

from dataclasses import dataclass
from typing import Self

from flowertui.model.deals import Deal
from flowertui.model.errors import InputError, quote
from flowertui.model.history import History, Step
from flowertui.model.move_list import RULE_CHANGES, parse_header
from flowertui.model.notation import move_named
from flowertui.model.rules import Rules, parse_rules


@dataclass(frozen=True, slots=True)
class SharedGame:
    """A shared game is a deal, its first rules and its steps. With no moves, it is a challenge."""

    deal: Deal
    rules: Rules
    steps: tuple[Step, ...] = ()
    is_face_down: bool = False

    @classmethod
    def of(cls, history: History, *, is_face_down: bool = False) -> Self:
        """The game as far as it stands, without the steps that could be redone."""
        return cls(history.deal, history.start.rules, tuple(history.done), is_face_down)

    @property
    def has_moves(self) -> bool:
        return any(step.moves for step in self.steps)

    def history(self) -> History:
        """Return a new history with every step made. Raises InputError if one is illegal."""
        history = History(self.deal, self.rules)
        for step in self.steps:
            history.push(step)
        return history


def parse_move_list(text: str) -> SharedGame | None:
    """Return the game in a move list, or None if `text` is none. Raises InputError if damaged."""
    numbered = enumerate(text.split("\n"), 1)
    lines = [(number, " ".join(line.split())) for number, line in numbered if line.strip()]
    header = parse_header(lines[0][1]) if lines else None
    if not header:
        return None
    history = SharedGame(header.start(), parse_rules(header.rules)).history()
    for number, line in lines[1:]:
        if rules := RULE_CHANGES.get(line.lower()):
            history.push(Step(rules=rules))
        elif move := move_named(line):
            if reason := history.state.rules.refusal(history.state.position, move):
                raise InputError(f"line {number}: {move} cannot be played: {reason}")
            history.push(Step((move,)))
        elif parse_header(line):
            raise InputError(f"line {number} starts a second game; keep one list to a file")
        elif not line.startswith("#"):
            raise InputError(f"line {number}: {quote(line)} is not a move")
    return SharedGame.of(history)

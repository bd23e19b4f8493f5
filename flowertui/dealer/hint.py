"""The strengths of hint that a player can ask for, and the hint that comes back."""

from enum import IntEnum, auto
from typing import NamedTuple

from flowertui.model import Move, Target


class Strength(IntEnum):
    """How much a hint gives away: only the aim, the next move, or the next several moves."""

    NUDGE = auto()
    MOVE = auto()
    PLAN = auto()


class Hint(NamedTuple):
    """A move that the Dealer recommends."""

    move: Move
    has_plan: bool = False  # it is the first move of a plan that was given with it
    is_guess: bool = False  # it is not proven to win
    brief: str | None = None  # its message in fewer words, for a narrow screen


def brief_label(move: Move) -> str:
    """Return a move in few words, which the prompt can still read: `7♥ to bouquet`, `A♦ home`."""
    if move.to.is_bed:
        return move.label
    return f"{move.card.label} {'home' if move.to is Target.FOUNDATION else 'to bouquet'}"

"""The strengths of hint that a player can ask for, and the hint that comes back."""

from enum import IntEnum, auto
from typing import NamedTuple

from flowertui.model import Move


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

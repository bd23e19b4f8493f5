"""What the player can ask the Dealer for, and the move that comes back."""

from enum import IntEnum, auto
from typing import NamedTuple

from flowertui.model import Move


class Strength(IntEnum):
    NUDGE = auto()
    MOVE = auto()
    PLAN = auto()


class Hint(NamedTuple):
    move: Move
    has_plan: bool = False
    is_guess: bool = False

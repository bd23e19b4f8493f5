"""One question for the solver."""

from dataclasses import dataclass
from enum import IntEnum

from flowertui.model import Move, Position, Rules
from flowertui.solver.result import Limit


class Priority(IntEnum):
    BACKGROUND = 0
    ASKED = 1


@dataclass(frozen=True, slots=True)
class Request:
    """With `autoplay`, the answer leaves out the moves that safe autoplay makes by itself.

    `known_line` is a win from this position, to fall back on should the search reach its limit.
    """

    position: Position
    rules: Rules
    limit: Limit
    priority: Priority = Priority.ASKED
    autoplay: bool = False
    known_line: tuple[Move, ...] = ()

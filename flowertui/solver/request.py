"""One question for the solver."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from flowertui.model import Move, Position, Rules
from flowertui.solver.result import Limit


class Priority(IntEnum):
    IDLE = -1  # nobody is waiting for it yet
    BACKGROUND = 0
    ASKED = 1


class Question(Enum):
    VERDICT = auto()
    GRADE = auto()  # the verdict within the limit; then, for a win, a rating however long it takes
    MOST_HOME = auto()  # no verdict, but a line that sends as many cards home as it can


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
    question: Question = Question.VERDICT

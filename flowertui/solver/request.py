"""A request is one question for the solver, with its limit and its priority."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from flowertui.model import Move, Position, Rules
from flowertui.solver.result import Limit


class Priority(IntEnum):
    """A priority says how urgent a request is. A higher one interrupts a lower one's search."""

    IDLE = -1  # nobody is waiting for it yet
    BACKGROUND = 0
    ASKED = 1


class Question(Enum):
    """A question is the kind of answer that a request wants."""

    VERDICT = auto()
    GRADE = auto()  # the verdict; for a win under rules with grades, also a rating, with no limit
    MOST_HOME = auto()  # no verdict, but a line that sends as many cards home as it can


@dataclass(frozen=True, slots=True)
class Request:
    """A request asks the solver one question about one position.

    With `autoplay`, the answer leaves out the moves that safe autoplay makes by itself.
    `known_line` is a win from this position, to fall back on if the search reaches its limit.
    With `shortest`, the search goes on until its line is proven shortest or it reaches its limit,
    and it begins from the known line if there is one.
    """

    position: Position
    rules: Rules
    limit: Limit
    priority: Priority = Priority.ASKED
    autoplay: bool = False
    known_line: tuple[Move, ...] = ()
    question: Question = Question.VERDICT
    shortest: bool = False

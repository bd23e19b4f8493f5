"""How hard a winnable deal is, and in how few moves it is known to go."""

from dataclasses import dataclass
from enum import Enum


class Grade(Enum):
    """From the easiest. Each holds about a quarter of the deals that can be won."""

    GENTLE = "gentle"
    FAIR = "fair"
    HARD = "hard"
    FIERCE = "fierce"


GRADES = {grade.value: grade for grade in Grade}


@dataclass(frozen=True, slots=True)
class Rating:
    """`par` is the length of the shortest line that the grading search finds."""

    grade: Grade
    par: int

"""A grade says how hard a winnable deal is, and par is the length of a good line that wins it."""

from dataclasses import dataclass
from enum import Enum


class Grade(Enum):
    """A grade is a level of difficulty, listed from the easiest.

    Each holds about a quarter of the deals that can be won.
    """

    GENTLE = "gentle"
    FAIR = "fair"
    HARD = "hard"
    FIERCE = "fierce"


GRADES = {grade.value: grade for grade in Grade}


@dataclass(frozen=True, slots=True)
class Rating:
    """A rating is a deal's grade and par. Par is the length of the grading search's best line."""

    grade: Grade
    par: int

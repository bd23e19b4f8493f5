"""Every lesson, with its number and its place in a course."""

from itertools import pairwise
from typing import NamedTuple

from flowertui.learning.lessons.basics import BOUQUET, MOVING
from flowertui.learning.lessons.lesson import Lesson
from flowertui.learning.lessons.original import BEDS, BRIDGES, RUNS, WAITING
from flowertui.learning.lessons.venus import KNOTS, SLOTS, WASTE
from flowertui.model import InputError
from flowertui.model.errors import quote

__all__ = ["COURSES", "LESSONS", "Course", "Lesson", "following", "parse_lesson"]


class Course(NamedTuple):
    """A course is the lessons for one rule set, in the order to take them."""

    name: str  # the ID of the rules
    title: str
    lessons: tuple[Lesson, ...]


# A lesson's number is its place here. Players type those numbers, so a new lesson goes at the end.
LESSONS = (MOVING, BOUQUET, BEDS, BRIDGES, WAITING, RUNS, WASTE, SLOTS, KNOTS)

COURSES = (
    Course("venus", "Venus", (MOVING, BOUQUET, WASTE, SLOTS, KNOTS)),
    Course("original", "Original", (BEDS, BRIDGES, WAITING, RUNS)),
)


def following(lesson: Lesson) -> Lesson | None:
    """Return the next lesson of the same course, or None after its last."""
    pairs = (pair for course in COURSES for pair in pairwise(course.lessons))
    return next((later for earlier, later in pairs if earlier == lesson), None)


def parse_lesson(text: str) -> Lesson:
    """Return the lesson that `text` gives by its number, its name or its title."""
    for number, lesson in enumerate(LESSONS, 1):
        if " ".join(text.lower().split()) in (str(number), lesson.name, lesson.title.lower()):
            return lesson
    names = ", ".join(lesson.name for lesson in LESSONS)
    raise InputError(f"{quote(text)} is not a lesson; give 1 to {len(LESSONS)}, or one of {names}")

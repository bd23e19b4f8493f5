"""One exercise of a lesson, as the tutor sets it."""

from functools import partial
from typing import TYPE_CHECKING

from flowertui.learning import course
from flowertui.learning.assignment import Assignment, Wording
from flowertui.learning.attempt import Attempt
from flowertui.learning.lessons import COURSES, LESSONS, Lesson, following
from flowertui.model import parse_rules
from flowertui.model.history import Step
from flowertui.session.session import Session
from flowertui.storage.progress import Change, LessonMark, Progress

if TYPE_CHECKING:
    from flowertui.learning.tutor import Tutor


def lesson_number(lesson: Lesson) -> int:
    """Return the number that opens a lesson, which is not its place in its course."""
    return LESSONS.index(lesson) + 1


class LessonPart(Assignment):
    """A part is one exercise of a lesson. `index` counts the parts from 0."""

    command = "learn"
    is_freshly_dealt = False

    def __init__(
        self,
        session: Session,
        wording: Wording,
        lesson: Lesson,
        index: int,
        steps: tuple[Step, ...] = (),
    ) -> None:
        self._session, self._wording = session, wording
        self._lesson, self._index = lesson, index
        self._exercise = exercise = lesson.exercises[index]
        self._is_last = index == len(lesson.exercises) - 1
        self._ends_first_course = self._is_last and lesson == COURSES[0].lessons[-1]
        self.attempt = Attempt(exercise, f"Lesson {lesson_number(lesson)}", steps)
        self.topic = lesson.title
        self.stage = f"Part {index + 1} of {len(lesson.exercises)}"
        self.brief = self._filled((wording.is_typed and exercise.typed_text) or exercise.text)

    @property
    def conclusion(self) -> str:
        return self._filled(self._exercise.praise) if self.attempt.is_solved else ""

    def bookmark(self) -> Change:
        mark = LessonMark(self._lesson.name, self._index, tuple(self.attempt.history.done))
        return partial(course.during_lesson, mark=mark)

    def result(self, *, is_solved: bool) -> Change:
        if self._is_last:
            return partial(course.after_lesson, lesson=self._lesson, is_solved=is_solved)
        return partial(course.during_lesson, mark=LessonMark(self._lesson.name, self._index + 1))

    def what_follows(self, progress: Progress) -> str:
        if not self._is_last:
            return "goes on"
        if lesson := following(self._lesson):
            return f"begins lesson {lesson_number(lesson)}: {lesson.title.lower()}"
        if self._ends_first_course:
            return f"deals a {'gentle' if self._has_grades else 'new'} game: the course is done"
        return "tries a puzzle: that was the last lesson"

    def go_on(self, tutor: "Tutor") -> None:
        if not self._is_last:
            tutor.set(LessonPart(self._session, self._wording, self._lesson, self._index + 1))
        elif lesson := following(self._lesson):
            tutor.learn(lesson.name)
        elif self._ends_first_course:
            tutor.close()
            self._deal_gentle_game()
        else:
            tutor.puzzle()

    @property
    def _has_grades(self) -> bool:
        """Whether the rules of the player's next game have gentle deals."""
        return parse_rules(self._session.settings.rules).has_grades

    def _deal_gentle_game(self) -> None:
        self._session.switcher.start_random("gentle" if self._has_grades else "")
        later = COURSES[1]
        how = self._session.messages.how(f"learn {lesson_number(later.lessons[0])}")
        self._session.messages.say(f"Next, {how} begins the {later.title} course")

    def _filled(self, text: str) -> str:
        exercise, how = self._exercise, self._session.messages.how
        first = self._wording.move(exercise.game(self._session.game.order), exercise.line[0])
        return text.format(first, undo=how("undo"), collect=how("collect"))

"""How far the player has got with lessons and puzzles, in a small file of its own."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from itertools import count
from typing import Any, NamedTuple, TypeVar

from flowertui.model import InputError, parse_move
from flowertui.model.errors import require
from flowertui.model.history import Step
from flowertui.storage.files import file_errors, read_text
from flowertui.storage.lock import file_lock
from flowertui.storage.paths import data_folder
from flowertui.storage.writing import replace_text

_FORMAT = 1
_PATIENCE = 0.2
_T = TypeVar("_T")


class LessonMark(NamedTuple):
    name: str
    task: int
    steps: tuple[Step, ...] = ()


class PuzzleMark(NamedTuple):
    number: int
    steps: tuple[Step, ...] = ()
    helped: bool = False


@dataclass(frozen=True)
class Progress:
    lessons_done: tuple[str, ...] = ()
    lesson: LessonMark | None = None  # the one that is begun
    level: int = 1
    passed: Mapping[int, int] = field(default_factory=dict)  # how many puzzles, at each level
    puzzle: PuzzleMark | None = None


Change = Callable[[Progress], Progress]


class _NewerError(Exception):
    pass


class ProgressFile:
    """Each change is made to the file as it is now, so that copies of the game can share it.

    While the file cannot be used, progress goes on in memory, and `tell` is told why once.
    """

    def __init__(self, tell: Callable[[str], object]) -> None:
        self.progress = Progress()
        self._path, self._tell = data_folder() / "progress.json", tell
        self._trouble = ""
        self._unsaved: list[Change] = []
        self._stored = Progress()

    def load(self) -> Progress:
        self._catch_up()
        return self.progress

    def change(self, change: Change) -> None:
        self._unsaved.append(change)
        self._catch_up()

    def _catch_up(self) -> None:
        try:
            with file_errors(self._path), file_lock(self._path, _PATIENCE):
                self._stored = self._read()
                if (changed := self._changed()) != self._stored:
                    replace_text(self._path, _text(changed))
            self._stored, self._unsaved, self._trouble = changed, [], ""
        except InputError as error:
            if str(error) != self._trouble:
                self._trouble = str(error)
                self._tell(f"Not saving your progress: {error}")
        self.progress = self._changed()

    def _changed(self) -> Progress:
        return reduce(lambda progress, change: change(progress), self._unsaved, self._stored)

    def _read(self) -> Progress:
        try:
            return _parse(read_text(self._path))
        except (FileNotFoundError, NotADirectoryError):
            return Progress()
        except _NewerError:
            raise InputError("a newer flowertui wrote it") from None
        except (ValueError, KeyError, RecursionError):
            names = (self._path.with_name(f"progress.damaged-{n}.json") for n in count(1))
            aside = self._path.rename(next(name for name in names if not name.exists()))
            self._tell(f"Your progress file is damaged, and is set aside as {aside}")
            return Progress()


def _text(progress: Progress) -> str:
    def marked(mark: LessonMark | PuzzleMark) -> dict[str, object]:
        return mark._asdict() | {"steps": [" ".join(map(str, step.moves)) for step in mark.steps]}

    fields = {
        "format": _FORMAT,
        "lessons_done": progress.lessons_done,
        "lesson": progress.lesson and marked(progress.lesson),
        "level": progress.level,
        "passed": progress.passed,
        "puzzle": progress.puzzle and marked(progress.puzzle),
    }
    return json.dumps(fields, indent=2) + "\n"


def _parse(text: str) -> Progress:
    fields = _a(dict, json.loads(text))
    if _whole(fields["format"]) > _FORMAT:
        raise _NewerError
    lesson = puzzle = None
    if mark := _a(dict, fields["lesson"] or {}):
        lesson = LessonMark(_a(str, mark["name"]), _whole(mark["task"], 0), _steps(mark))
    if mark := _a(dict, fields["puzzle"] or {}):
        puzzle = PuzzleMark(_whole(mark["number"]), _steps(mark), _a(bool, mark["helped"]))
    done = tuple(_a(str, name) for name in _a(list, fields["lessons_done"]))
    passed = {int(level): _whole(many, 0) for level, many in _a(dict, fields["passed"]).items()}
    return Progress(done, lesson, _whole(fields["level"]), passed, puzzle)


def _steps(mark: Mapping[str, Any]) -> tuple[Step, ...]:
    lines = (_a(str, line).split(" ") for line in _a(list, mark["steps"]))
    return tuple(Step(tuple(map(parse_move, line))) for line in lines)


def _whole(value: Any, least: int = 1) -> int:
    if type(value) is not int or value < least:
        raise InputError(f"a whole number from {least} up is needed")
    return value


def _a(kind: type[_T], value: Any) -> _T:
    require(value, kind, kind.__name__)
    return value  # type: ignore[no-any-return]

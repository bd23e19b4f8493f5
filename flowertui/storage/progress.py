"""The player's progress in lessons, puzzles and practice, which is kept in `progress.json`."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import count
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from flowertui.model import ORIGINAL, Card, InputError, parse_card, parse_move
from flowertui.model.decoding import MAX_FILE_BYTES
from flowertui.model.errors import require
from flowertui.model.history import Step
from flowertui.storage.files import file_errors, read_text
from flowertui.storage.lock import file_lock
from flowertui.storage.paths import data_folder
from flowertui.storage.writing import replace_text

_FILE_NAME = "progress.json"
_FORMAT = 3
# These limits keep the file under the size that `read_text` accepts.
MAX_UNFINISHED_PUZZLES = 20
MAX_HINTED_PUZZLES = 1000
MAX_MOVES_IN_MARK = 150
MAX_MOMENTS = 40
MAX_RETIRED_MOMENTS = 200
MAX_MINED_GAMES = 400
DAMAGE = (ValueError, KeyError, RecursionError)  # what reading a damaged file can raise
_LOCK_TIMEOUT_SECONDS = 0.2
_T = TypeVar("_T")


class LessonMark(NamedTuple):
    """A bookmark in a lesson: its name, the number of its exercise, and the steps made in that."""

    id: str
    task: int
    steps: tuple[Step, ...] = ()

    @property
    def is_begun(self) -> bool:
        return bool(self.task or self.steps)


class PuzzleMark(NamedTuple):
    """A bookmark in a puzzle: its ID, the steps made, and whether this try has had a hint."""

    id: str
    steps: tuple[Step, ...] = ()
    helped: bool = False

    @property
    def is_begun(self) -> bool:
        return bool(self.steps or self.helped)


class Ladder(NamedTuple):
    """A ladder is the player's standing in the puzzles of one rule set."""

    level: int = 1
    passed: Mapping[int, int] = MappingProxyType({})  # the count of puzzles, by level


class SavedMoment(NamedTuple):
    """A moment of one of the player's games, which is kept for practice."""

    id: str  # a digest of its position and rules
    cards: str  # a digest of its game's starting position
    board: str
    rules: str
    played: Step
    cost: int | None  # None if the step lost the game
    origin: str
    unseen: frozenset[Card]
    due: date
    misses: int = 0
    is_open: bool = False  # whether practice has set it, and it is not yet solved or skipped
    has_slipped: bool = False  # whether it has had a wrong answer or a hint since it was set


@dataclass(frozen=True)
class Progress:
    """Everything that the progress file holds. Each list has its latest entry last."""

    lessons_done: tuple[str, ...] = ()
    lessons: tuple[LessonMark, ...] = ()  # those that are unfinished
    ladders: Mapping[str, Ladder] = field(default_factory=dict)  # by the ID of the rule set
    puzzles: tuple[PuzzleMark, ...] = ()  # those that are unfinished
    hinted: tuple[str, ...] = ()  # the IDs of the puzzles that have ever had a hint
    moments: tuple[SavedMoment, ...] = ()
    retired: tuple[str, ...] = ()  # the IDs of the moments that are solved
    mined: tuple[str, ...] = ()  # digests of the games that practice has looked through


Change = Callable[[Progress], Progress]


class TooNewError(Exception):
    """The file is in the format of a later release."""


def peek_at_progress() -> Progress:
    """Return the saved progress, or none if it cannot be read. This changes no file."""
    try:
        return from_json(read_text(data_folder() / _FILE_NAME))
    except (OSError, TooNewError, *DAMAGE):
        return Progress()


class ProgressFile:
    """The progress file, which several running copies of the game can share.

    Each change is applied to the file as it is at that moment. While the file cannot be used,
    changes are kept in memory, and `notify` is given the reason once.
    """

    def __init__(self, notify: Callable[[str], object]) -> None:
        self.progress = Progress()
        self._path = data_folder() / _FILE_NAME
        self._notify = notify
        self._reported_error = ""
        self._unsaved: list[Change] = []

    def change(self, change: Change) -> None:
        """Apply `change` to the latest progress, and save the result if possible."""
        self._unsaved.append(change)
        self.progress = change(self.progress)  # in case the file cannot be read
        self.load()

    def load(self) -> Progress:
        """Read the file again, write any unsaved changes to it, and return the result."""
        try:
            with file_errors(self._path), file_lock(self._path, _LOCK_TIMEOUT_SECONDS):
                self.progress = stored = self._read()
                for change in self._unsaved:
                    self.progress = change(self.progress)
                if self.progress != stored:
                    replace_text(self._path, to_json(self.progress))
            self._unsaved.clear()
            self._reported_error = ""
        except InputError as error:
            if str(error) != self._reported_error:
                self._reported_error = str(error)
                self._notify(f"Not saving your progress: {error}")
        return self.progress

    def _read(self) -> Progress:
        try:
            return from_json(read_text(self._path))
        except (FileNotFoundError, NotADirectoryError):
            return Progress()
        except TooNewError:
            raise InputError("a newer flowertui wrote it") from None
        except DAMAGE:
            names = (self._path.with_name(f"progress.damaged-{n}.json") for n in count(1))
            aside = self._path.rename(next(name for name in names if not name.exists()))
            self._notify(f"Your progress file is damaged, and is set aside as {aside}")
            return Progress()


def to_json(progress: Progress) -> str:
    """Return the file's text, with a line for each key. Past a limit, the oldest entries go."""
    moments = [_moment_to_json(moment) for moment in progress.moments[-MAX_MOMENTS:]]
    fields = {
        "format": _FORMAT,
        "lessons_done": progress.lessons_done,
        "lessons": [_mark_to_json(mark) for mark in progress.lessons],
        "ladders": {
            rules: {"level": ladder.level, "passed": dict(ladder.passed)}
            for rules, ladder in progress.ladders.items()
        },
        "puzzles": [_mark_to_json(mark) for mark in progress.puzzles[-MAX_UNFINISHED_PUZZLES:]],
        "hinted": progress.hinted[-MAX_HINTED_PUZZLES:],
        "moments": moments,
        "retired": progress.retired[-MAX_RETIRED_MOMENTS:],
        "mined": progress.mined[-MAX_MINED_GAMES:],
    }
    while True:
        lines = (
            f'  "{key}": {json.dumps(value, separators=(",", ":"))}'
            for key, value in fields.items()
        )
        text = "{\n" + ",\n".join(lines) + "\n}\n"
        if len(text) <= MAX_FILE_BYTES or not moments:
            return text
        del moments[0]  # moments vary in size, so they get the room that the rest leaves


def _mark_to_json(mark: LessonMark | PuzzleMark) -> dict[str, object]:
    steps, moves = [], 0
    for step in mark.steps:
        moves += len(step.moves)
        if moves > MAX_MOVES_IN_MARK:
            break
        steps.append(_step_to_text(step))
    return mark._asdict() | {"steps": ",".join(steps)}


def _moment_to_json(moment: SavedMoment) -> dict[str, object]:
    return moment._asdict() | {
        "played": _step_to_text(moment.played),
        "unseen": " ".join(map(str, sorted(moment.unseen))),
        "due": moment.due.isoformat(),
    }


def _step_to_text(step: Step) -> str:
    return " ".join(map(str, step.moves))


def from_json(text: str) -> Progress:
    fields = _checked(dict, json.loads(text))
    if _integer(fields["format"]) > _FORMAT:
        raise TooNewError
    if fields["format"] == 1:
        fields = _from_format_1(fields)
    if fields["format"] <= 2:
        fields = _from_format_2(fields)
    lessons = (
        LessonMark(_checked(str, mark["id"]), _integer(mark["task"], 0), _steps_from_json(mark))
        for mark in _list_of(dict, fields["lessons"])
    )
    puzzles = (
        PuzzleMark(
            _checked(str, mark["id"]), _steps_from_json(mark), _checked(bool, mark["helped"])
        )
        for mark in _list_of(dict, fields["puzzles"])
    )
    ladders = {
        rules: _ladder_from_json(_checked(dict, ladder))
        for rules, ladder in _checked(dict, fields["ladders"]).items()
    }
    return Progress(
        lessons_done=_list_of(str, fields["lessons_done"]),
        lessons=tuple(lessons),
        ladders=ladders,
        puzzles=tuple(puzzles),
        hinted=_list_of(str, fields["hinted"]),
        moments=tuple(map(_moment_from_json, _list_of(dict, fields["moments"]))),
        retired=_list_of(str, fields["retired"]),
        mined=_list_of(str, fields["mined"]),
    )


def _from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields in format 2. Format 1 had one bookmark of each kind, or `null`."""
    lessons, puzzles = [], []
    if mark := _checked(dict, fields["lesson"] or {}):
        lessons.append(mark | {"id": mark["name"]})
    if mark := _checked(dict, fields["puzzle"] or {}):
        puzzles.append(mark | {"id": str(_integer(mark["number"]))})
    hinted = [mark["id"] for mark in puzzles if mark["helped"]]
    return fields | {"lessons": lessons, "puzzles": puzzles, "hinted": hinted}


def _from_format_2(fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields in format 3. Format 2 had one ladder, lists of steps, and no practice."""
    marks: dict[str, list[dict[str, Any]]] = {"lessons": [], "puzzles": []}
    for key, converted in marks.items():
        for mark in _list_of(dict, fields[key]):
            steps = map(_step_from_text, _list_of(str, mark["steps"]))
            converted.append(mark | {"steps": ",".join(map(_step_to_text, steps))})
    ladders = {ORIGINAL.id: {"level": fields["level"], "passed": fields["passed"]}}
    return fields | marks | {"ladders": ladders, "moments": [], "retired": [], "mined": []}


def _ladder_from_json(fields: Mapping[str, Any]) -> Ladder:
    passed = {
        int(level): _integer(passes, 0)
        for level, passes in _checked(dict, fields["passed"]).items()
    }
    return Ladder(_integer(fields["level"]), passed)


def _moment_from_json(fields: Mapping[str, Any]) -> SavedMoment:
    return SavedMoment(
        id=_checked(str, fields["id"]),
        cards=_checked(str, fields["cards"]),
        board=_checked(str, fields["board"]),
        rules=_checked(str, fields["rules"]),
        played=_step_from_text(_checked(str, fields["played"])),
        cost=None if fields["cost"] is None else _integer(fields["cost"]),
        origin=_checked(str, fields["origin"]),
        unseen=frozenset(map(parse_card, _checked(str, fields["unseen"]).split())),
        due=date.fromisoformat(_checked(str, fields["due"])),
        misses=_integer(fields["misses"], 0),
        is_open=_checked(bool, fields["is_open"]),
        has_slipped=_checked(bool, fields["has_slipped"]),
    )


def _steps_from_json(mark: Mapping[str, Any]) -> tuple[Step, ...]:
    text = _checked(str, mark["steps"])
    return tuple(map(_step_from_text, text.split(","))) if text else ()


def _step_from_text(text: str) -> Step:
    return Step(tuple(map(parse_move, text.split(" "))))


def _integer(value: Any, minimum: int = 1) -> int:
    if type(value) is not int or value < minimum:
        raise InputError(f"a whole number from {minimum} up is needed")
    return value


def _list_of(kind: type[_T], value: Any) -> tuple[_T, ...]:
    return tuple(_checked(kind, each) for each in _checked(list, value))


def _checked(kind: type[_T], value: Any) -> _T:
    """Return `value`, or raise InputError if it is not of that type."""
    require(value, kind, kind.__name__)
    return value  # type: ignore[no-any-return]

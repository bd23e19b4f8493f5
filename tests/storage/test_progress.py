"""The file that keeps the player's place in the lessons and puzzles."""

import json
import shutil
from dataclasses import replace
from datetime import date

import pytest

from flowertui.learning.lessons import LESSONS
from flowertui.model import format_board, parse_card, parse_deal
from flowertui.model.history import Step
from flowertui.storage.progress import (
    Ladder,
    LessonMark,
    Progress,
    ProgressFile,
    PuzzleMark,
    SavedMoment,
)
from tests.support.cards import DATA, moves

SAMPLE = DATA / "progress-1.json"
MOMENT = SavedMoment(
    "0123abcd",
    "4567cdef",
    format_board(parse_deal("2").position),
    "venus",
    Step(moves("AC-f")),
    2,
    "Deal 2, step 1",
    frozenset({parse_card("KD")}),
    date(2026, 12, 26),
    misses=1,
    is_open=True,
    has_slipped=True,
)


def level(progress):
    return progress.ladders["original"].level


def raised(progress):
    ladder = progress.ladders.get("original", Ladder())
    return replace(progress, ladders={"original": ladder._replace(level=ladder.level + 1)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_whole_and_is_rewritten_only_for_a_change(home, encoding):
    path = home / "progress.json"
    path.write_text(SAMPLE.read_text(), encoding, newline="\r\n")
    as_saved = path.read_bytes()
    whole = Progress(
        ("moving", "bouquet"),
        (LessonMark("beds", 0, (Step(moves("JS-3")),)),),
        {"original": Ladder(3, {1: 1, 2: 1})},
        (PuzzleMark("3", (Step(moves("TC-1")),), helped=True),),
        ("3",),
    )
    assert ProgressFile(pytest.fail).load() == whole
    assert path.read_bytes() == as_saved
    ProgressFile(pytest.fail).change(raised)
    assert json.loads(path.read_text())["format"] == 3
    assert ProgressFile(pytest.fail).load() == raised(whole)


def test_format_2_opens_whole(home):
    shutil.copy(DATA / "progress-2.json", home / "progress.json")
    assert ProgressFile(pytest.fail).load() == Progress(
        ("moving", "bouquet"),
        (LessonMark("beds", 0, (Step(moves("JS-3")),)), LessonMark("runs", 1)),
        {"original": Ladder(3, {1: 2, 2: 1})},
        (PuzzleMark("3", (Step(moves("TC-1")),), helped=True), PuzzleMark("617")),
        ("3", "11"),
    )


FORMAT_3 = Progress(
    ("moving",),
    (LessonMark("beds", 0, (Step(moves("JS-3")), Step(moves("AC-f 2C-f")))),),
    {"original": Ladder(3, {1: 2}), "venus": Ladder(2, {1: 1})},
    (PuzzleMark("venus-2", helped=True),),
    ("venus-2",),
    (MOMENT, MOMENT._replace(id="89abcdef", cost=None, is_open=False, has_slipped=False)),
    ("00aa11bb",),
    ("22cc33dd",),
)


def test_format_3_opens_whole(home):
    shutil.copy(DATA / "progress-3.json", home / "progress.json")
    assert ProgressFile(pytest.fail).load() == FORMAT_3


def test_the_fullest_file_still_opens_and_keeps_the_latest(home):
    steps = (Step(moves("JS-3")),) * 200
    ids = tuple(str(10**17 + n) for n in range(1500))
    digests = tuple(f"{n:08x}" for n in range(500))
    full = Progress(
        tuple(lesson.name for lesson in LESSONS),
        tuple(LessonMark(lesson.name, 2, steps) for lesson in LESSONS),
        dict.fromkeys(
            ("original", "venus", "moon"), Ladder(10, dict.fromkeys(range(1, 11), 10**16))
        ),
        tuple(PuzzleMark(each, steps) for each in ids),
        ids,
        tuple(MOMENT._replace(id=each, played=Step(moves("JS-3") * 30)) for each in digests),
        digests,
        digests,
    )
    ProgressFile(pytest.fail).change(lambda _: full)
    kept = ProgressFile(pytest.fail).load()
    assert len(kept.moments) >= 15
    assert kept.moments == full.moments[-len(kept.moments) :]
    assert (kept.retired, kept.mined) == (digests[-200:], digests[-400:])
    assert kept.hinted == ids[-1000:]
    assert kept.puzzles == tuple(PuzzleMark(each, steps[:150]) for each in ids[-20:])


def test_two_copies_lose_nothing_to_each_other():
    one, other = ProgressFile(pytest.fail), ProgressFile(pytest.fail)
    other.load()
    one.change(raised)
    other.change(lambda progress: replace(progress, lessons_done=("runs",)))
    assert one.load() == Progress(("runs",), ladders={"original": Ladder(2)})


@pytest.mark.parametrize(
    "damage",
    [
        "",
        "[]",
        '{"format": 1',
        "[" * 50_000,
        {"level": "3"},
        {"passed": {"x": 1}},
        {"lesson": {"name": "beds", "task": -1, "steps": []}},
        {"puzzle": {"number": 3, "helped": False, "steps": [""]}},
        {"format": 2},
        {"format": 2, "lessons": [], "puzzles": [3], "hinted": []},
        {"format": 2, "lessons": [], "puzzles": [], "hinted": "3"},
        {"format": 3, "lessons": [], "puzzles": [], "hinted": []},
        (DATA / "progress-3.json").read_text().replace("2026-12-26", "soon"),
    ],
    ids=range(13),
)
def test_a_damaged_file_is_set_aside_whole(home, damage):
    text = (
        damage if isinstance(damage, str) else json.dumps(json.loads(SAMPLE.read_text()) | damage)
    )
    (home / "progress.json").write_text(text)
    told = []
    ProgressFile(told.append).change(raised)
    aside = home / "progress.damaged-1.json"
    assert told == [f"Your progress file is damaged, and is set aside as {aside}"]
    assert aside.read_text() == text
    assert level(ProgressFile(pytest.fail).load()) == 2


def test_a_newer_file_is_left_alone_and_progress_goes_on_in_memory(home):
    path, told = home / "progress.json", []
    path.write_text('{"format": 4}')
    file = ProgressFile(told.append)
    file.change(raised)
    file.change(raised)
    assert (level(file.load()), path.read_text()) == (3, '{"format": 4}')
    assert told == [f"Not saving your progress: {path}: a newer flowertui wrote it"]


def test_the_first_save_that_works_makes_good_those_that_failed(home):
    (home / "progress.json").mkdir()
    told = []
    file = ProgressFile(told.append)
    file.change(raised)
    shutil.rmtree(home / "progress.json")
    shutil.copy(SAMPLE, home / "progress.json")  # what could not be read is not overwritten
    file.change(raised)
    assert len(told) == 1
    assert level(ProgressFile(pytest.fail).load()) == 5

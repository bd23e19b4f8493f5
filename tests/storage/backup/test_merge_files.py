from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowertui.learning.course import after_puzzle, puzzle_due
from flowertui.learning.passed import is_passed
from flowertui.model import ORIGINAL
from flowertui.model.toml import parse_toml
from flowertui.storage.backup.merge_progress import merge_progress
from flowertui.storage.progress import (
    Ladder,
    LessonMark,
    Progress,
    ProgressFile,
    PuzzleMark,
    from_json,
)
from tests.support.cards import DATA

SAMPLE = from_json((DATA / "progress-3.json").read_text())
NAMES = st.lists(st.sampled_from("123"), unique=True).map(tuple)
COUNTS = st.integers(0, 2)
PROGRESS = st.builds(
    Progress,
    lessons_done=NAMES,
    lessons=st.dictionaries(st.sampled_from("123"), COUNTS).map(
        lambda tasks: tuple(LessonMark(*each) for each in tasks.items())
    ),
    ladders=st.dictionaries(
        st.sampled_from(["original", "venus"]),
        st.builds(Ladder, st.integers(1, 3), st.dictionaries(st.integers(1, 3), COUNTS)),
    ),
    puzzles=st.dictionaries(st.sampled_from("123"), st.booleans()).map(
        lambda marks: tuple(PuzzleMark(name, (), helped) for name, helped in marks.items())
    ),
    hinted=NAMES,
    moments=st.dictionaries(st.sampled_from("123"), COUNTS).map(
        lambda misses: tuple(SAMPLE.moments[0]._replace(id=n, misses=m) for n, m in misses.items())
    ),
    retired=NAMES,
    mined=NAMES,
)


def merged(ours, theirs):
    return merge_progress(ours, theirs, is_passed)


def unordered(progress):
    return {k: set(v) if isinstance(v, tuple) else v for k, v in vars(progress).items()}


@pytest.mark.slow
@settings(max_examples=60)
@given(PROGRESS, PROGRESS)
def test_merging_progress_is_commutative_and_idempotent(ours, theirs):
    both = merged(ours, theirs)
    assert unordered(both) == unordered(merged(theirs, ours))
    assert merged(both, theirs) == merged(both, ours) == both
    assert set(both.hinted) == {*ours.hinted, *theirs.hinted}


def test_a_retired_moment_stays_retired():
    retired = Progress(retired=(SAMPLE.moments[0].id,))
    assert merged(SAMPLE, retired).moments == merged(retired, SAMPLE).moments == SAMPLE.moments[1:]


def test_an_old_backup_brings_back_no_finished_lesson_or_puzzle_and_no_lost_level():
    old = Progress(lessons=(LessonMark("beds", 1),), ladders={"original": Ladder(3, {1: 2})})
    puzzle = puzzle_due(old, ORIGINAL)
    old = replace(old, puzzles=(PuzzleMark(str(puzzle), (), True),))
    now = replace(after_puzzle(old, puzzle, is_solved=False), lessons=(), lessons_done=("beds",))
    assert now.ladders["original"].level == 2
    assert merged(now, old) == merged(old, now) == now


def test_an_open_window_adds_to_restored_progress(a, b, monkeypatch):
    monkeypatch.setenv("FLOWERTUI_HOME", str(a.home))
    window = ProgressFile(print)
    window.load()
    (b.home / "progress.json").write_bytes((DATA / "progress-3.json").read_bytes())
    assert a.restore(b).has_progress
    window.change(lambda progress: replace(progress, hinted=(*progress.hinted, "9")))
    assert ProgressFile(print).load() == replace(SAMPLE, hinted=("venus-2", "9"))
    assert not a.restore(b).has_progress


@pytest.mark.parametrize("keys", ['[keys]\nhint = "H" # mine\n', 'keys = { hint = "H" }\n'])
def test_settings_and_comments_stay_and_missing_settings_are_added(a, b, keys):
    ours = f'# my notes\nrules = "moon" # gentle\n{keys}'
    (a.home / "config.toml").write_text(ours)
    theirs = (
        'rules = "venus"\nclock = false\nlayout = 3\n[keys]\nhint = "j"\nundo = "H"\nredo = ["R"]'
    )
    (b.home / "config.toml").write_bytes(theirs.replace("\n", "\r\n").encode("utf-16"))
    assert a.restore(b).settings == 2
    text = (a.home / "config.toml").read_text()
    assert parse_toml(text) == {
        "rules": "moon",
        "clock": False,
        "keys": {"hint": "H", "redo": ["R"]},
    }
    assert all(line in text for line in ours.splitlines() if "#" in line)
    assert a.restore(b).settings == 0


def test_a_solver_setting_and_presets_are_only_copied(a, b, tmp_path, monkeypatch):
    options = f"--read-from-file {tmp_path / 'missing'}"
    (b.home / "config.toml").write_text(f'# fast\nsolver = "{options} -l mine"\n')
    (b.home / "presets").mkdir()
    (b.home / "presets" / "mine.preset").write_text(options)
    monkeypatch.setattr("flowertui.solver.tuning.argument_files._read", pytest.fail)
    a.restore(b)
    assert a.contents()[0] == b.contents()[0]


def test_faces_of_one_name_are_both_kept_and_do_not_multiply(a, b):
    for computer in (a, b):
        (computer.home / "faces").mkdir()
        (computer.home / "faces" / "mine.toml").write_text(computer.home.name)
    for _ in range(3):
        b.restore(a)
        a.restore(b)
    faces = [{p.name: p.read_text() for p in (each.home / "faces").iterdir()} for each in (a, b)]
    assert faces == [
        {"mine.toml": "a", "mine-3e23e8.toml": "b"},
        {"mine.toml": "b", "mine-ca9781.toml": "a"},
    ]

"""Merges the progress in a backup with the player's own."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from flowertui.storage.progress import Ladder, LessonMark, Progress, PuzzleMark, SavedMoment

_Entry = TypeVar("_Entry", LessonMark, PuzzleMark, SavedMoment)
# Whether a player with this progress has got past the puzzle with this ID.
IsPassed = Callable[[Progress, str], bool]


def merge_progress(ours: Progress, theirs: Progress, is_passed: IsPassed) -> Progress:
    """Return the progress of both. Our entries come last, so they stay the latest."""
    ours = _without_finished(ours, theirs, is_passed)
    theirs = _without_finished(theirs, ours, is_passed)
    helped = {mark.id for mark in (*ours.puzzles, *theirs.puzzles) if mark.helped}
    puzzles = _furthest(ours.puzzles, theirs.puzzles, lambda mark: (len(mark.steps),))
    retired = _union(ours.retired, theirs.retired)
    moments = _furthest(
        ours.moments, theirs.moments, lambda moment: (moment.misses, moment.due.toordinal())
    )
    ladders = dict(ours.ladders)
    for rules, ladder in theirs.ladders.items():
        ladders[rules] = _merge_ladders(ladders.get(rules, ladder), ladder)
    return Progress(
        lessons_done=_union(ours.lessons_done, theirs.lessons_done),
        lessons=_furthest(ours.lessons, theirs.lessons, lambda mark: (mark.task, len(mark.steps))),
        ladders=ladders,
        puzzles=tuple(mark._replace(helped=mark.id in helped) for mark in puzzles),
        hinted=_union(ours.hinted, theirs.hinted),
        moments=tuple(moment for moment in moments if moment.id not in retired),
        retired=retired,
        mined=_union(ours.mined, theirs.mined),
    )


def _without_finished(progress: Progress, other: Progress, is_passed: IsPassed) -> Progress:
    """Return `progress` without its bookmarks in what only the other side has finished."""
    done = set(other.lessons_done) - set(progress.lessons_done)
    return replace(
        progress,
        lessons=tuple(mark for mark in progress.lessons if mark.id not in done),
        puzzles=tuple(
            mark
            for mark in progress.puzzles
            if is_passed(progress, mark.id) or not is_passed(other, mark.id)
        ),
    )


def _union(ours: tuple[str, ...], theirs: tuple[str, ...]) -> tuple[str, ...]:
    return (*(each for each in dict.fromkeys(theirs) if each not in ours), *ours)


def _furthest(
    ours: Iterable[_Entry], theirs: Iterable[_Entry], extent: Callable[[_Entry], tuple[int, ...]]
) -> tuple[_Entry, ...]:
    """Return one entry for each ID: the one that has got further, or ours if they are level."""
    entries = {entry.id: entry for entry in theirs}
    for entry in ours:
        entries[entry.id] = max(entry, entries.pop(entry.id, entry), key=extent)
    return tuple(entries.values())


def _merge_ladders(ours: Ladder, theirs: Ladder) -> Ladder:
    """Return the most passes at each level. A level can fall, so the busier side's stands."""
    busier = max(ours, theirs, key=lambda ladder: (sum(ladder.passed.values()), ladder.level))
    passed = dict(ours.passed)
    for level, count in theirs.passed.items():
        passed[level] = max(count, passed.get(level, 0))
    return Ladder(busier.level, passed)

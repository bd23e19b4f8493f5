"""The rules for merging the states of one game that different computers hold.

Nothing here depends on which side a state came from, so every computer reaches the same result.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from flowertui.storage.record import RESULT, Record
from flowertui.storage.version_vector import VersionVector


class Line(NamedTuple):
    """One line of play in a game: a row of the store."""

    record: Record
    versions: VersionVector
    touched: int = 0
    owner: str = ""


def merge_lines(lines: Sequence[Line]) -> list[Line]:
    """Return the lines that no other continues, each with the game's win and findings."""
    kept = sorted(lines, key=_extent, reverse=True)
    # Absorbing a line can outdate a third, so go on until nothing changes.
    while len(fewer := _without_beginnings(_without_outdated(kept))) < len(kept):
        kept = fewer
    records = [line.record for line in lines]
    return [
        line._replace(record=_with_findings(_with_result(line.record, records), records))
        for line in kept
    ]


def _extent(line: Line) -> tuple[int, str, float, int, int, str]:
    record = line.record
    steps, leap = record.steps, record.leap or 0
    return len(steps), steps, record.seconds, record.cursor, leap, record.day


def _without_outdated(lines: list[Line]) -> list[Line]:
    """Leave out each line that the player went on from, even if by undoing its moves."""
    return [
        line for line in lines if not any(other.versions.follows(line.versions) for other in lines)
    ]


def _without_beginnings(lines: list[Line]) -> list[Line]:
    """Absorb each line into one that starts with all of its steps. The longest come first."""
    kept: list[Line] = []
    for line in lines:
        steps = line.record.steps
        for index, longer in enumerate(kept):
            if not steps or f"{longer.record.steps} ".startswith(f"{steps} "):
                kept[index] = longer._replace(versions=longer.versions.joined(line.versions))
                break
        else:
            kept.append(line)
    return kept


def _with_result(record: Record, records: list[Record]) -> Record:
    """Return `record` with the win that counts, exactly as it was won, or else with any help."""
    best = min(records, key=lambda each: (each.result_rank, -(each.ranked_seconds or 0)))
    if best.is_won:
        return replace(record, **{name: getattr(best, name) for name in RESULT})
    return replace(record, helped=max(each.helped for each in records))


def _with_findings(record: Record, records: list[Record]) -> Record:
    """Return `record` with the most that the solver has found out under its rules."""
    alike = [each for each in records if each.played_rules == record.played_rules]
    verdicts = [each.start_verdict for each in alike if each.start_verdict]
    ratings = [(each.grade, each.par) for each in alike if each.grade and each.par is not None]
    grade, par = min(ratings, default=(None, None))
    wins = [win for each in alike if (win := each.shortest_win)]
    return replace(
        record,
        start_verdict=max(verdicts, key=lambda each: (each != "unknown", each), default=None),
        grade=grade,
        par=par,
        shortest_known=min((win.known for win in wins), default=None),
        shortest_at_least=max((win.at_least for win in wins), default=None),
    )

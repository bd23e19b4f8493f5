"""The stored verdict on one day's deal under one rule set, whether or not anybody played it."""

from datetime import date
from typing import Any, NamedTuple

from flowertui.model.cards import DECK
from flowertui.model.rules import RULE_SETS


class DayRecord(NamedTuple):
    """A row of the `days` table. `docs/files.md` explains each column."""

    day: date
    rules: str
    verdict: str
    goal: int = 0
    home: int = 0

    @property
    def is_lost(self) -> bool:
        return self.verdict == "lost"

    @property
    def row(self) -> tuple[str, str, str, int, int]:
        """The values as they are stored."""
        return self.day.isoformat(), self.rules, self.verdict, self.goal, self.home


def parse_day_record(values: tuple[Any, ...]) -> DayRecord | None:
    """Return the day in a row, or None if it is invalid: SQLite lets any column hold anything."""
    if tuple(map(type, values)) != (str, str, str, int, int):
        return None
    try:
        day = DayRecord(date.fromisoformat(values[0]), *values[1:])
    except ValueError:
        return None
    are_counts = 0 <= day.goal <= len(DECK) and 0 <= day.home <= len(DECK)
    return day if are_counts and day.rules in RULE_SETS and day.day.year >= 1900 else None

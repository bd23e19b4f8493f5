"""The verdicts on daily deals, which keep a hopeless day from ending a streak."""

from contextlib import suppress
from datetime import date

from flowertui.storage.database import Database, NotSavedError
from flowertui.storage.day_record import DayRecord, parse_day_record
from flowertui.storage.schema import UPSERT_DAY


class DailyVerdicts:
    """What cannot be written is remembered until the game ends."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unwritten: dict[tuple[date, str], DayRecord] = {}

    def keep(self, day: DayRecord) -> None:
        self._unwritten[day.day, day.rules] = day
        rows = [each.row for each in self._unwritten.values()]
        with suppress(NotSavedError):
            self._database.write(lambda connection: connection.executemany(UPSERT_DAY, rows))
            self._unwritten.clear()

    def find(self, day: date, rules: str) -> DayRecord | None:
        stored = self._read("day = ? AND rules = ?", day.isoformat(), rules)
        return self._unwritten.get((day, rules)) or next(iter(stored), None)

    def lost(self) -> dict[date, DayRecord]:
        """The days proven lost, under any rules."""
        days = [*self._read("verdict = 'lost' ORDER BY home"), *self._unwritten.values()]
        return {day.day: day for day in days if day.is_lost}

    def _read(self, condition: str, *values: object) -> list[DayRecord]:
        query = f"SELECT {', '.join(DayRecord._fields)} FROM days WHERE {condition}"
        return list(filter(None, map(parse_day_record, self._database.read(query, *values))))

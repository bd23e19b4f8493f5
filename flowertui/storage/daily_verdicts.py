"""The verdicts on daily deals, which keep a hopeless day from ending a streak."""

from contextlib import suppress
from datetime import date

from flowertui.storage.database import Database, NotSavedError, query_in_memory
from flowertui.storage.day_record import DayRecord, parse_day_record
from flowertui.storage.schema import UPSERT_DAY


class DailyVerdicts:
    """The `days` table. A row that cannot be written is pending, and is found like any other."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._pending: list[tuple[object, ...]] = []

    def save(self, day: DayRecord) -> None:
        """Store a day, and any that could not be stored before."""
        self._pending.append(day.row)
        with suppress(NotSavedError):
            self._database.write(lambda file: file.executemany(UPSERT_DAY, self._pending))
            self._pending.clear()

    def find(self, day: date, rules: str) -> DayRecord | None:
        days = self._select("day = ? AND rules = ?", day.isoformat(), rules)
        return days[-1] if days else None

    def lost(self) -> dict[date, DayRecord]:
        """Return the days that are proven lost under any rules, each with its best result."""
        return {day.day: day for day in self._select("verdict = 'lost' ORDER BY home")}

    def _select(self, condition: str, *values: object) -> list[DayRecord]:
        """Return the stored days that meet an SQL condition, and then the pending ones."""
        query = f"SELECT {', '.join(DayRecord._fields)} FROM days WHERE {condition}"
        pending = query_in_memory(UPSERT_DAY, self._pending, query, values)
        return list(
            filter(None, map(parse_day_record, self._database.read(query, *values) + pending))
        )

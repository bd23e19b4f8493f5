"""Daily deals as days: which were won, which could not be, and the streak that they make."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date, timedelta

from flowertui.model import Deal, InputError
from flowertui.model.deals import daily_id
from flowertui.model.errors import quote
from flowertui.model.wording import plural
from flowertui.storage.record import Record

FIRST_DAY = date(2000, 1, 1)
ONE_DAY = timedelta(1)


def day_of(deal: str | None, today: date) -> date | None:
    """The day that has had `deal` as its daily deal, if one has."""
    with suppress(ValueError):
        day = date.fromisoformat(deal or "")
        if daily_id(day) == deal and FIRST_DAY <= day <= today:
            return day
    return None


def heading(deal: Deal, today: date) -> str | None:
    return f"Daily {day}" if (day := day_of(deal.id, today)) else None


def parse_day(text: str, today: date) -> date:
    """`2026-12-07`, a day of this month, `yesterday` or, by default, `today`."""
    word = text.strip().lower()
    named = {"": today, "today": today, "yesterday": today - ONE_DAY}
    try:
        is_short = word.isdecimal() and len(word) <= 2
        day = named.get(word) or (today.replace(day=int(word)) if is_short else _full_date(word))
    except (ValueError, OverflowError):
        advice = f"write {today}, a day of this month, or yesterday"
        raise InputError(f"{quote(text)} is not a day; {advice}") from None
    if not FIRST_DAY <= day <= today:
        raise InputError(f"{day} has no daily deal; they run from {FIRST_DAY} to today")
    return day


def _full_date(word: str) -> date:
    if word.isdecimal():
        return date.fromisoformat(word)
    year, month, day = map(int, word.replace("/", "-").replace(".", "-").split("-"))
    return date(year, month, day)


def daily_streaks(
    records: Sequence[Record], today: date, lost: Collection[date] = ()
) -> tuple[int, int]:
    """Days running on which the daily deal was won: now, and at best. Today is not over yet.

    A day whose deal was `lost` from the start carries the streak on without adding to it.
    """
    won = {date.fromisoformat(r.day) for r in records if r.is_daily and r.is_won}
    lengths: dict[date, int] = {}
    for day in sorted({*won, *lost}):
        lengths[day] = lengths.get(day - ONE_DAY, 0) + (1 if day in won else 0)
    current = lengths.get(today) or lengths.get(today - ONE_DAY, 0)
    return current, max(lengths.values(), default=0)


def streak_in_words(records: Sequence[Record], today: date, lost: Collection[date]) -> str:
    streak, longest = daily_streaks(records, today, lost)
    return f"Streak {plural(streak, 'day')}, longest {longest}"

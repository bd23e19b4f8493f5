"""This module maps daily deals to their dates, and counts the streak of days won."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date, timedelta

from flowertui.model.deals import Deal, daily_id
from flowertui.model.errors import InputError, quote
from flowertui.model.wording import plural
from flowertui.storage.record import Record

FIRST_DAY = date(2000, 1, 1)
ONE_DAY = timedelta(1)


def require_daily_deals(today: date) -> None:
    """Raise InputError if the clock is set to a time before the first daily deal."""
    if today < FIRST_DAY:
        raise InputError(f"The clock says {today}, and daily deals begin on {FIRST_DAY}")


def day_of(deal: str | None, today: date) -> date | None:
    """Return the date whose daily deal has the ID `deal`, or None if no day up to today has."""
    with suppress(ValueError):
        day = date.fromisoformat(deal or "")
        if daily_id(day) == deal and FIRST_DAY <= day <= today:
            return day
    return None


def daily_heading(deal: Deal, today: date) -> str | None:
    """Return a heading such as "Daily 2026-12-07" for a daily deal, and None for any other."""
    return f"Daily {day}" if (day := day_of(deal.id, today)) else None


def parse_day(text: str, today: date) -> date:
    """Read a day: `2026-12-07`, a day of this month, `yesterday` or `today`. Empty means today."""
    require_daily_deals(today)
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
    """Return the current and the longest streak of consecutive days whose daily deal was won.

    Today does not break the streak, since it is not over. `lost` holds the days whose deal could
    not be won. Such a day continues a streak, but adds nothing to it.
    """
    won = {date.fromisoformat(r.day) for r in records if r.is_daily and r.is_won}
    lengths: dict[int, int] = {}  # by the day's ordinal, since the first date has no yesterday
    for day in sorted({*won, *lost}):
        lengths[day.toordinal()] = lengths.get(day.toordinal() - 1, 0) + (1 if day in won else 0)
    current = lengths.get(today.toordinal()) or lengths.get(today.toordinal() - 1, 0)
    return current, max(lengths.values(), default=0)


def streak_in_words(records: Sequence[Record], today: date, lost: Collection[date]) -> str:
    streak, longest = daily_streaks(records, today, lost)
    return f"Streak {plural(streak, 'day')}, longest {longest}"

"""This module finds the result of each daily deal in a month, for the calendar."""

from calendar import monthrange
from datetime import date
from enum import Enum
from typing import NamedTuple

from flowertui.model.deals import daily_id
from flowertui.model.errors import InputError, quote
from flowertui.model.rules import RULE_SETS
from flowertui.model.wording import plural
from flowertui.results.streaks import FIRST_DAY, ONE_DAY, require_daily_deals, streak_in_words
from flowertui.results.summaries import rules_played
from flowertui.storage.day_record import DayRecord
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record


class DayResult(Enum):
    """The result of one day's deal. The value is its label in the calendar's legend."""

    WON = "won"
    WON_LATER = "won later"
    LOST = "cannot be won"
    BEGUN = "begun"
    UNPLAYED = "not played"


class Entry(NamedTuple):
    """One day in the calendar: its result, and a description such as "won in 87 moves (Venus)"."""

    result: DayResult
    words: str


def month_of(day: date, store: GameStore, today: date) -> dict[date, Entry]:
    """Return the result of each day in the month of `day`, up to today."""
    every_day = (day.replace(day=n + 1) for n in range(monthrange(day.year, day.month)[1]))
    days = {daily_id(each): each for each in every_day if each <= today}
    played = store.played_of(days)
    lost = store.days.lost()
    return {
        each: _entry([record for record in played if record.deal == deal], lost.get(each))
        for deal, each in days.items()
    }


def _entry(games: list[Record], lost: DayRecord | None) -> Entry:
    if wins := [game for game in games if game.is_won]:
        win = next((game for game in wins if game.is_daily), wins[0])
        result = DayResult.WON if win.is_daily else DayResult.WON_LATER
        moves = plural(win.won_moves or 0, "move")
        helped = ", helped" if win.helped else ""
        return Entry(result, f"{result.value} in {moves} ({rules_played(win)}){helped}")
    if lost:
        home = f", {lost.home} of {lost.goal} home" if lost.home and lost.goal else ""
        return Entry(DayResult.LOST, f"cannot be won ({RULE_SETS[lost.rules].short_name}){home}")
    if games:
        return Entry(
            DayResult.BEGUN, f"{plural(games[-1].moves, 'move')} in ({rules_played(games[-1])})"
        )
    return Entry(DayResult.UNPLAYED, DayResult.UNPLAYED.value)


def month_lines(day: date, store: GameStore, today: date) -> list[str]:
    """Return the calendar for plain mode: a line for each day, which a screen reader can read."""
    month = month_of(day, store, today)
    lines = [
        f"{each}: {entry.words}"
        for each, entry in month.items()
        if entry.result is not DayResult.UNPLAYED
    ]
    other_month = max(FIRST_DAY, min(month) - ONE_DAY)
    return [
        f"Daily deals of {day:%B %Y}",
        *(lines or ["None was played"]),
        streak_in_words(store.daily_wins(), today, store.days.lost()),
        f"'daily {min(month)}' opens a day, and 'calendar {other_month:%Y-%m}' a month",
    ]


def parse_month(text: str, today: date) -> date:
    """Return a day in the month that `text` names, or today if `text` is empty.

    It takes `2026-11`. It also takes `november`, `nov` or `11`, which mean the latest November.
    """
    require_daily_deals(today)
    word = text.strip().lower()
    if not word:
        return today
    try:
        day = _latest_month_called(word, today) or _year_and_month(word)
    except (ValueError, OverflowError):
        advice = f"write {today:%Y-%m} or {today:%B}"
        raise InputError(f"{quote(text)} is not a month; {advice}") from None
    if not FIRST_DAY <= day <= today:
        raise InputError(f"{quote(text)} has no daily deals; they run from {FIRST_DAY} to today")
    return day


def _latest_month_called(word: str, today: date) -> date | None:
    for back in range(12):
        year, month = divmod(12 * today.year + today.month - 1 - back, 12)
        day = date(year, month + 1, 1)
        if word in (f"{day:%B}".lower(), f"{day:%b}".lower(), f"{day:%m}", str(day.month)):
            return day
    return None


def _year_and_month(word: str) -> date:
    year, month = map(int, word.replace("/", "-").split("-"))
    return date(year, month, 1)

"""The tables of a host's leaderboard, a day's and a month's, as both interfaces read them."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from flowertui.model import Rules
from flowertui.model.cards import DECK
from flowertui.model.rules import RULE_SETS
from flowertui.model.waste import ShortestWin
from flowertui.model.wording import plural, stopwatch
from flowertui.results.calendar import parse_month
from flowertui.results.streaks import ONE_DAY, parse_day

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import Leaderboard, MonthStanding, Standing

FIRST_ROWS_OF_YESTERDAY = 3


class DayTable(NamedTuple):
    """A day table holds one day's wins under one rule set, best first."""

    day: date
    rules: Rules
    standings: list["Standing"]
    shortest: ShortestWin

    @property
    def is_proven(self) -> bool:
        return self.shortest.known == self.shortest.at_least

    @property
    def perfect(self) -> str:
        """The length of a perfect game: `71`, or `68 to 71` if that is all that is proven."""
        known, at_least = self.shortest.known, self.shortest.at_least
        return str(known) if self.is_proven else f"{at_least} to {known}"

    def waste_of(self, win: "Standing") -> int:
        """The moves that `win` took over a perfect game, or at least took if that is not proven."""
        return win.moves - self.shortest.known

    def heading(self, today: date) -> str:
        return f"{day_in_words(self.day, today)}, {self.rules.short_name}"


class MonthTable(NamedTuple):
    """A month table holds one month's standings under one rule set, best first."""

    month: date
    rules: Rules
    standings: list["MonthStanding"]

    @property
    def heading(self) -> str:
        return f"{self.month:%B %Y}, {self.rules.short_name}"


class Period(NamedTuple):
    """A period is what the player asks the board for: a day, or the month that it is in."""

    day: date
    is_month: bool


def parse_period(text: str, today: date) -> Period:
    """Read a day as `daily` does, or else `2026-11`, `nov` or `month`. A bare number is a day."""
    word = text.strip().lower()
    if word == "month":
        return Period(parse_month("", today), True)
    is_month_name = word.isalpha() and word not in ("today", "yesterday")
    if is_month_name or re.fullmatch(r"\d{4}[-/]\d+", word):
        return Period(parse_month(text, today), True)
    return Period(parse_day(text, today), False)


def day_tables(board: "Leaderboard", day: date) -> list[DayTable]:
    """Return a table for each rule set that has a win on that day."""
    standings, found = board.standings(day), board.shortest_wins(day)
    tables = []
    for rules in RULE_SETS.values():
        if rivals := [standing for standing in standings if standing.rules == rules.id]:
            tables.append(DayTable(day, rules, rivals, _bounds(rivals[0], found.get(rules.id))))
    return tables


def _bounds(best: "Standing", found: ShortestWin | None) -> ShortestWin:
    known = min(best.moves, found.known) if found else best.moves
    # A lower bound that a win contradicts is worthless. Every card needs a move in any case.
    at_least = found.at_least if found and found.at_least <= known else 0
    return ShortestWin(known, max(at_least, min(known, len(DECK))))


def month_tables(board: "Leaderboard", month: date) -> list[MonthTable]:
    """Return a table for each rule set that has a win in the month that holds that day."""
    standings = board.month_standings(month)
    return [
        MonthTable(month, rules, rivals)
        for rules in RULE_SETS.values()
        if (rivals := [standing for standing in standings if standing.rules == rules.id])
    ]


def places_shown(standings: Sequence["Standing | MonthStanding"], most: int | None) -> list[int]:
    """Return the first `most` places, or all if that is None, and always the player's own."""
    return [
        place
        for place, standing in enumerate(standings, 1)
        if most is None or place <= most or standing.is_own
    ]


def place_in_words(place: int, standing: "Standing | MonthStanding") -> str:
    """Return the place in a column of four, with `>` before the player's own."""
    return f"{'>' if standing.is_own else ''}{place}.".rjust(4)


def day_in_words(day: date, today: date) -> str:
    return {today: "Today", today - ONE_DAY: "Yesterday"}.get(day, str(day))


def why_empty(board: "Leaderboard", day: date, today: date) -> str:
    """Return the line for a day that has no table."""
    if winners := board.winners(day):
        return f"Won by {plural(len(winners), 'player')} with no name."
    return "Nobody has won the daily deal yet." if day == today else "Nobody won it."


def day_lines(table: DayTable, today: date, most: int | None) -> Iterator[str]:
    """Yield a day's table for plain mode. Only its heading starts at the margin.

    A name ends its line, so its width or direction can move no figure.
    """
    yield table.heading(today)
    for place in places_shown(table.standings, most):
        win = table.standings[place - 1]
        time = stopwatch(win.seconds)
        yield f" {place_in_words(place, win)} {win.moves:>3} moves {time:>6}  {win.name}"
        yield f"      {_waste_in_words(table, win)}"
    yield ""


def _waste_in_words(table: DayTable, win: "Standing") -> str:
    waste = table.waste_of(win)
    if table.is_proven:
        return f"{waste} over a perfect {table.perfect}" if waste else "perfect"
    how_far = f"at least {waste} over perfect" if waste else "no shorter win is known"
    return f"{how_far} (not proven: perfect is {table.perfect})"


def month_lines(board: "Leaderboard", month: date) -> list[str]:
    """Return a month's standings for plain mode."""
    lines = []
    for table in month_tables(board, month):
        lines.append(table.heading)
        for place, row in enumerate(table.standings, 1):
            figures = (
                f"{plural(row.days, 'day')} won, {plural(row.moves_over, 'move')} over the best"
            )
            lines.append(f" {place_in_words(place, row)} {figures}  {row.name}")
        lines.append("")
    return lines or [f"{month:%B %Y}", " Nobody won a daily deal."]

"""The calendar of daily deals, and the choice offered on one that cannot be won."""

from calendar import Calendar, monthrange
from datetime import date, timedelta
from functools import partial
from textwrap import wrap
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from flowertui.results.backfill import solve_missed_days
from flowertui.results.calendar import DayResult, month_of
from flowertui.results.daily import gentler_than, goal_in_words
from flowertui.results.streaks import FIRST_DAY, streak_in_words
from flowertui.screens.dialogs.base import CLOSE, Dialog
from flowertui.screens.dialogs.choices import Choice, ChoiceScreen
from flowertui.session.session import Session
from flowertui.storage.day_record import DayRecord
from flowertui.widgets.art.appearance import FLOWER
from flowertui.widgets.key_bar import KeyHint, clickable

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_WEEKS = 6
_WIDTH = 5 * len(_WEEKDAYS)
# Each standing has a sign of its own, so that colour is never needed.
_SIGNS = {
    DayResult.WON: (FLOWER, "$flower bold"),
    DayResult.WON_LATER: ("+", "$flower"),
    DayResult.BEGUN: ("~", ""),
    DayResult.LOST: ("x", ""),
    DayResult.UNPLAYED: (" ", ""),
}


class CalendarScreen(Dialog[date]):
    """The calendar shows how each day of a month went, and is dismissed with a day to open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("up", "step(-7)"),
        Binding("down", "step(7)"),
        Binding("pageup,less_than_sign", "turn(-1)"),
        Binding("pagedown,greater_than_sign", "turn(1)"),
        Binding("home,end", "today"),
        Binding("enter,space", "open"),
        Binding("q,backspace", "dismiss"),
    ]
    KEY_HINTS = (
        KeyHint("←↑↓→", "day"),
        KeyHint("< >", "month", "turn(-1)", priority=1),
        KeyHint("Enter", "open", "open", priority=2),
        CLOSE,
    )

    def __init__(self, session: Session, day: date) -> None:
        super().__init__("Daily deals")
        self._session, self._today, self._day = session, session.today(), day
        self._page = Static(id="month")
        self._page.auto_links = False
        self._read()

    def contents(self) -> ComposeResult:
        yield self._page

    def on_mount(self) -> None:
        self.run_worker(self._solve_missed_days())

    async def _solve_missed_days(self) -> None:
        async for day in solve_missed_days(self._session.store, self._session.client, self._today):
            if day.is_lost:
                self._read()

    def _read(self) -> None:
        store = self._session.store
        self._month = month_of(self._day, store, self._today)
        self._streak = streak_in_words(store.daily_wins(), self._today, store.days.lost())
        self._draw()

    def _draw(self) -> None:
        day, words = self._day, self._month[self._day].words
        result = wrap(words[0].upper() + words[1:], _WIDTH)
        weeks = Calendar().monthdayscalendar(day.year, day.month)
        rows = [Content("").join(map(self._cell, week)) for week in weeks]
        signs = [(s, sign) for s, sign in _SIGNS.items() if s is not DayResult.UNPLAYED]
        keys = [Content.assemble(" ", sign, f" {each.value:<14}") for each, sign in signs]
        lines = (
            Content.assemble(
                clickable(Content(" ‹ "), "turn(-1)"),
                (f"{day:%B %Y}".center(_WIDTH - 6), "$flower bold"),
                clickable(Content(" › "), "turn(1)"),
            ),
            Content("".join(f" {name}  " for name in _WEEKDAYS)),
            *rows,
            *(Content("") for _ in range(_WEEKS - len(rows))),
            *(Content(line).center(_WIDTH) for line in (*result, "")[:2]),
            Content(self._streak).center(_WIDTH),
            keys[0] + keys[1],
            keys[2] + keys[3],
        )
        self._page.update(Content("\n").join(lines))

    def _cell(self, number: int) -> Content:
        """The cell of a day of the month on show. Number 0 stands for a day of another month."""
        if not number:
            return Content(" " * 5)
        day = self._day.replace(day=number)
        if day not in self._month:
            return Content.styled(f" {day.day:2}  ", "$faint")
        sign, style = _SIGNS[self._month[day].result]
        style += " reverse" if day == self._day else " underline" if day == self._today else ""
        cell = Content.assemble(" ", (f"{day.day:2}{sign}", style.strip()), " ")
        return clickable(cell, f"click({day.day})")

    def _go(self, day: date) -> None:
        self._day = max(FIRST_DAY, min(day, self._today))
        if self._day in self._month:
            self._draw()
        else:
            self._read()

    def action_step(self, days: int) -> None:
        self._go(self._day + min(timedelta(days), self._today - self._day))

    def action_turn(self, months: int) -> None:
        year, month = divmod(12 * self._day.year + self._day.month - 1 + months, 12)
        if year > self._today.year:  # it may be past the last year that a date can hold
            self._go(self._today)
        else:
            self._go(date(year, month + 1, min(self._day.day, monthrange(year, month + 1)[1])))

    def action_today(self) -> None:
        self._go(self._today)

    def action_click(self, number: int) -> None:
        """Select the day, or open it if it is selected already."""
        if number == self._day.day:
            self.action_open()
        else:
            self._go(self._day.replace(day=number))

    def action_open(self) -> None:
        self.dismiss(self._day)

    def on_mouse_scroll_up(self) -> None:
        self.action_turn(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_turn(1)


def lost_daily(session: Session, day: DayRecord, notice: str) -> ChoiceScreen:
    """The dialog for a lost daily deal.

    It opens unasked, so no choice has a key: the player may have meant that key for the table.
    """
    gentler = [
        Choice(
            f"The same deal under {rules.short_name} rules",
            partial(session.switcher.start, session.game.history.deal, rules),
        )
        for rules in gentler_than(session.game.rules)
    ]
    return ChoiceScreen("Daily", [Choice(goal_in_words(day), lambda: None), *gentler], notice)

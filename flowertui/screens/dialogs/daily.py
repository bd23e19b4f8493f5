"""The Daily screen: today's deal, the streak, the calendar, and on a host the board."""

from calendar import monthrange
from collections.abc import Callable
from datetime import date, timedelta
from enum import Enum
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Offset

from flowertui.model import InputError
from flowertui.results.backfill import solve_missed_days
from flowertui.results.calendar import DayResult, month_of
from flowertui.results.leaderboard import NO_NAME
from flowertui.results.standings import Period
from flowertui.results.streaks import FIRST_DAY, streak_in_words
from flowertui.screens.dialogs.base import CLOSE, UP_AND_DOWN, Dialog, Words, button, key_button
from flowertui.screens.dialogs.board_pane import BoardPane
from flowertui.screens.dialogs.calendar import MonthPage
from flowertui.session.session import Session
from flowertui.widgets.key_bar import KeyBar, KeyHint


class Part(Enum):
    """A part of the Daily screen, named by the command that opens it. One part has the keys."""

    CALENDAR = "calendar"
    BOARD = "board"
    NAME = "name"


_WIDE_COLUMNS = 80
_TODAY = KeyHint("d", "today", "play_today")
_NAME = KeyHint("n", "name", "edit_name", priority=1)
_OTHER_DAY = KeyHint("←→", "day", "step(-1)")
_OTHER_MONTH = KeyHint("←→", "month", "step(-1)")
_OPEN_WIN = key_button("Enter", "open", "enter", priority=2)
_TO_BOARD = KeyHint("Tab", "board", "switch", priority=2)
_KEY_HINTS = {
    Part.CALENDAR: (
        KeyHint("←↑↓→", "day", "step(-1)"),
        KeyHint("< >", "month", "turn(-1)"),
        KeyHint("Enter", "open", "open", priority=2),
        _TODAY._replace(priority=1),
        _TO_BOARD,
        CLOSE,
    ),
    Part.BOARD: (
        _OTHER_DAY,
        _OTHER_MONTH,
        *UP_AND_DOWN,
        _OPEN_WIN,
        _TODAY,
        _NAME,
        KeyHint("Tab", "calendar", "switch", priority=2),
        CLOSE,
    ),
    Part.NAME: (
        KeyHint("Enter", "keep", "take_name", priority=1),
        KeyHint(NO_NAME, "drop name", f"take_name({NO_NAME!r})"),
        KeyHint("Esc", "cancel", "back", priority=1),
    ),
}


class DailyScreen(Dialog[Callable[[], object]]):
    """This dialog is dismissed with a function that opens a day's deal, or a win.

    The board follows the calendar's day. The two stand side by side where there is room, and
    otherwise take turns.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("less_than_sign", "turn(-1)"),
        Binding("greater_than_sign", "turn(1)"),
        Binding("d", "play_today"),
        Binding("n", "edit_name"),
        Binding("m", "switch_period"),
        Binding("w", "switch_sharing"),
        Binding("tab,shift+tab", "switch"),
        Binding("q,backspace", "dismiss"),
        Binding("escape", "back"),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (_WIDE_COLUMNS, "wide")]  # noqa: RUF012
    AUTO_FOCUS = ""

    def __init__(self, session: Session, period: Period, part: Part = Part.CALENDAR) -> None:
        super().__init__("Daily")
        self._session, self._today, self._day = session, session.today(), period.day
        self._is_month = period.is_month  # the board lists the month's standings
        self._part = self._first_part = part
        self._daily_wins = session.store.daily_wins()
        self._summary, self._page = Words(id="today"), MonthPage(id="month")
        self._board = BoardPane(session, period)
        # Set any later, each class would have every widget styled and laid out once more.
        self.add_class("wide" if self.app.size.width >= _WIDE_COLUMNS else "narrow", update=False)
        self.set_class(part is not Part.CALENDAR, "on-board", update=False)

    def contents(self) -> ComposeResult:
        with Horizontal():
            yield Vertical(self._summary, self._page, id="calendar")
            if self._session.is_hosted:
                yield self._board

    def on_mount(self) -> None:
        self._session.ranking.enter_wins()
        self._read()
        self._turn_to(self._part)
        # The search begins by reading every daily win, which would delay the first paint.
        self.call_after_refresh(lambda: self.run_worker(self._solve_missed_days()))

    async def _solve_missed_days(self) -> None:
        async for day in solve_missed_days(self._session.store, self._session.client, self._today):
            if day.is_lost:
                self._read()

    @property
    def point_of_focus(self) -> Offset:
        if self._part is Part.NAME:
            return self._board.name_line.cursor_screen_offset
        if self._part is Part.BOARD:
            return self._board.rows.point_of_focus
        return self._page.point_of(self._day)

    # Drawing

    def _read(self) -> None:
        store, today = self._session.store, self._today
        self._month = month_of(self._day, store, today)
        result = (self._month.get(today) or month_of(today, store, today)[today]).result
        verb = {DayResult.UNPLAYED: "Play", DayResult.BEGUN: "Go on"}.get(result, "Open")
        self._summary.show(
            Content.assemble(
                (f" Today: {result.value:15}", "bold"), button(f"d {verb}", "play_today")
            ),
            Content(f" {streak_in_words(self._daily_wins, today, store.days.lost())}"),
        )
        self._draw()

    def _draw(self) -> None:
        self._page.show_month(self._month, self._day, self._today)
        if self._session.is_hosted:
            self._board.show(Period(self._day, self._is_month))
            is_today = self._day == self._today
            self.box.border_subtitle = self._session.ranking.end_of_day() if is_today else ""

    def _turn_to(self, part: Part) -> None:
        can_be_named = self._session.ranking.can_be_named
        self._part = part = Part.BOARD if part is Part.NAME and not can_be_named else part
        self.set_class(part is not Part.CALENDAR, "on-board")
        self._board.name_line.display = part is Part.NAME
        widgets = {Part.BOARD: self._board.rows, Part.NAME: self._board.name_line}
        self.set_focus(widgets.get(part, self._page), scroll_visible=False)
        applies = {
            _NAME: can_be_named,
            _TO_BOARD: self._session.is_hosted,
            _OTHER_DAY: not self._is_month,
            _OTHER_MONTH: self._is_month,
            _OPEN_WIN: not self._is_month,
        }
        hints = (hint for hint in _KEY_HINTS[part] if applies.get(hint, True))
        self.query_one(KeyBar).key_hints = tuple(hints)
        if part is Part.BOARD:
            self.call_later(self._board.ask_about_sharing)

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        """Follow a click from one part to the other."""
        part = {self._page: Part.CALENDAR, self._board.rows: Part.BOARD}.get(self.focused or self)
        if part and part is not self._part:
            self._turn_to(part)

    def action_switch(self) -> None:
        if self._session.is_hosted:
            self._turn_to(Part.BOARD if self._part is Part.CALENDAR else Part.CALENDAR)

    # The day

    def _go(self, day: date) -> None:
        self._day = max(FIRST_DAY, min(day, self._today))
        if self._day in self._month:
            self._draw()
        else:
            self._read()

    def action_step(self, days: int) -> None:
        if self._is_month and self._part is Part.BOARD:  # another day would list the same
            self.action_turn(days)
        else:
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
        self.dismiss(partial(self._session.switcher.start_daily, self._day))

    def action_play_today(self) -> None:
        self.dismiss(self._session.switcher.start_daily)

    # The board

    def action_switch_period(self) -> None:
        if self._session.is_hosted:
            self._is_month = not self._is_month
            self._draw()
            self._turn_to(Part.BOARD)

    def action_switch_sharing(self) -> None:
        # A stray key must not give consent where its result cannot be seen.
        if self._session.is_hosted and self._board.display:
            self._board.switch_sharing()

    def on_board_pane_win_chosen(self, event: BoardPane.WinChosen) -> None:
        self.dismiss(event.win.open)

    # The name

    def action_edit_name(self) -> None:
        if self._session.is_hosted:
            self._board.name_line.clear()
            self._turn_to(Part.NAME)

    def on_input_submitted(self) -> None:
        self.action_take_name()

    def action_take_name(self, name: str = "") -> None:
        try:
            if name := name or self._board.name_line.value.strip():
                self._session.messages.clear()  # of a name chosen a moment ago
                self._session.ranking.choose_name(name)
        except InputError as error:
            self._board.say(str(error))
        else:
            self.action_back()

    def action_back(self) -> None:
        """Go from the name back to the board. If only the name was asked for, close instead."""
        if self._part is Part.NAME and self._first_part is not Part.NAME:
            self._board.redraw()
            self._turn_to(Part.BOARD)
        else:
            self.dismiss()

"""The half of the Daily screen that holds a host's leaderboard."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from flowertui.model import InputError
from flowertui.results.leaderboard import NO_NAME
from flowertui.results.shortest_wins import measure_days
from flowertui.results.standings import (
    FIRST_ROWS_OF_YESTERDAY,
    Period,
    day_in_words,
    day_tables,
    month_tables,
    why_empty,
)
from flowertui.results.streaks import ONE_DAY
from flowertui.screens.dialogs import standings
from flowertui.screens.dialogs.base import LineInput, Words, button
from flowertui.screens.dialogs.board_questions import ConsentScreen, confirm_opening
from flowertui.session.board_wins import BoardWin, board_win, is_helped
from flowertui.session.session import Session
from flowertui.solver.task import SolverTask
from flowertui.widgets.key_bar import clickable

_BUTTON_COLUMN = 28
_FIRST_ROWS = 10  # about a screenful, so that the next rule set is not far off


class BoardPane(Vertical):
    """The pane lists a day's wins or a month's standings, over the player's name and a note."""

    class WinChosen(Message):
        """The player wants this win opened, and has been warned if there was any need."""

        def __init__(self, win: BoardWin) -> None:
            super().__init__()
            self.win = win

    def __init__(self, session: Session, period: Period) -> None:
        self._session, self._ranking = session, session.ranking
        self._period = period
        self._is_expanded = False  # every place is listed
        self._notes: list[str] = []  # on the tables, while there is nothing else to say
        self._columns, self._note, self._own = (
            Words(id="columns"),
            Words(id="note"),
            Words(id="own"),
        )
        self.rows = standings.StandingsList()
        self.name_line = LineInput(placeholder=f"Type a name, or {NO_NAME} to drop yours")
        parts = self._columns, self.rows, self._note, self._own, self.name_line
        super().__init__(*parts, id="board")
        self._is_drawn = False
        self._search = SolverTask(session.tasks)

    def on_unmount(self) -> None:
        self._search.stop()

    def show(self, period: Period) -> None:
        """List a day or a month, unless it is listed already."""
        if period.is_month:
            period = period._replace(day=period.day.replace(day=1))
        if self._is_drawn and period == self._period:
            return
        self._period, self._is_expanded, self._is_drawn = period, False, True
        self.redraw(keeps_place=False)
        self.call_after_refresh(self._search.start, self._measure)

    def redraw(self, *, keeps_place: bool = True) -> None:
        is_month = self._period.is_month
        columns = standings.MONTH_COLUMNS if is_month else standings.DAY_COLUMNS
        other = button("m Day" if is_month else "m Month", "switch_period")
        self._columns.show(Content.assemble((columns.ljust(_BUTTON_COLUMN), "$faint"), other))
        self._notes = []
        try:
            rows = self._month_rows() if is_month else self._day_rows()
            own = [clickable(Content(self._ranking.own_line("n")), "edit_name")]
            if sharing := self._ranking.sharing_line("w"):
                own.append(clickable(Content(sharing), "switch_sharing"))
        except InputError as error:
            rows, own = [standings.text_row(str(error))], []
        self.rows.show(rows, keeps_place=keeps_place)
        self._own.show(*own)
        self.say()

    def say(self, line: str = "") -> None:
        """Put a line under the list, in place of the usual notes."""
        lines = [Content.styled(line, "$ink bold")] if line else list(map(Content, self._notes))
        self._note.show(*lines)
        self._note.display = bool(lines)

    @property
    def _rows_by_day(self) -> dict[date, int | None]:
        """The days that are listed, each with the number of places that it gets."""
        day = self._period.day
        rows = {day: _FIRST_ROWS}
        if day == self._session.today():
            rows[day - ONE_DAY] = FIRST_ROWS_OF_YESTERDAY
        return {each: None if self._is_expanded else most for each, most in rows.items()}

    def _day_rows(self) -> list[Option]:
        board, today = self._ranking.hosts_board(), self._session.today()
        rows, tables = [], []
        for day, most in self._rows_by_day.items():
            its_tables = day_tables(board, day)
            tables += its_tables
            rows += standings.day_rows(its_tables, today, most)
            if not rows:
                rows.append(standings.heading_row(day_in_words(day, today)))
                rows.append(standings.text_row(f" {why_empty(board, day, today)}"))
        if not all(table.is_proven for table in tables):
            self._notes.append(f"{standings.UNPROVEN} at least that: perfect is not proven")
        if not all(is_helped(self._session, day) for day in {table.day for table in tables}):
            self._notes.append("Opening another's win counts as help")
        return rows

    def _month_rows(self) -> list[Option]:
        month = self._period.day
        if tables := month_tables(self._ranking.hosts_board(), month):
            self._notes.append("By days won, then moves over day's best")
            return standings.month_rows(tables, None if self._is_expanded else _FIRST_ROWS)
        heading = standings.heading_row(f"{month:%B %Y}")
        return [heading, standings.text_row(" Nobody won a daily deal.")]

    async def _measure(self) -> None:
        if self._period.is_month:
            return
        board = self._ranking.hosts_board()
        with suppress(InputError):  # the figures stay marked as not proven
            async for _ in measure_days(board, self._session.client, self._rows_by_day):
                self.redraw()

    def on_option_list_option_highlighted(self) -> None:
        if not self.name_line.has_focus:
            self.say()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if isinstance(event.option, standings.MoreRow):
            self._is_expanded = True
            self.redraw()
        elif isinstance(event.option, standings.WinRow):
            self._choose(event.option)

    def _choose(self, row: standings.WinRow) -> None:
        try:
            win = board_win(self._session, row.day, row.standing)
        except InputError as error:
            self.say(str(error))
            return
        open_it = partial(self.post_message, self.WinChosen(win))
        if win.cost:
            self.app.push_screen(confirm_opening(win.cost, open_it), _carry_out)
        else:
            open_it()

    def ask_about_sharing(self) -> None:
        """Ask whether others may open the player's wins, if they joined before that was said."""
        with suppress(InputError):  # the list says what is wrong with the board
            if self._ranking.must_ask and self.screen is self.app.screen:
                self.app.push_screen(ConsentScreen(self._session, self._share), _carry_out)

    def switch_sharing(self) -> None:
        with suppress(InputError):
            if self._ranking.must_ask:  # a key that was typed ahead must not answer
                self.ask_about_sharing()
            elif self._ranking.can_be_named:
                self._share(not self._ranking.is_sharing)

    def _share(self, shares_wins: bool) -> None:
        try:
            self._ranking.hosts_board().set_shares_wins(shares_wins)
        except InputError as error:
            self.say(str(error))
        else:
            self._session.messages.clear()  # of the question on arrival
            self.redraw()


def _carry_out(choice: Callable[[], object] | None) -> None:
    if choice:
        choice()

"""A month of daily deals, as the Daily screen draws it."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date
from textwrap import wrap
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Offset

from flowertui.results.calendar import DayResult, Entry
from flowertui.screens.dialogs.base import Words
from flowertui.widgets.art.appearance import FLOWER
from flowertui.widgets.key_bar import clickable

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_WEEKS = 6
_HEADING_ROWS = 2
_CELL_WIDTH = 5
_WIDTH = _CELL_WIDTH * len(_WEEKDAYS)
# Each standing has a sign of its own, so that colour is never needed.
_SIGNS = {
    DayResult.WON: (FLOWER, "$flower bold"),
    DayResult.WON_LATER: ("+", "$flower"),
    DayResult.BEGUN: ("~", ""),
    DayResult.LOST: ("x", ""),
    DayResult.UNPLAYED: (" ", ""),
}


class MonthPage(Words, can_focus=True):
    """The page shows how each day of a month went. Its keys and clicks run the screen's actions."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "screen.step(-7)"),
        Binding("down", "screen.step(7)"),
        Binding("pageup", "screen.turn(-1)"),
        Binding("pagedown", "screen.turn(1)"),
        Binding("home,end", "screen.today"),
        Binding("enter,space", "screen.open"),
    ]

    def show_month(self, month: Mapping[date, Entry], day: date, today: date) -> None:
        """Draw the month, with `day` selected."""

        def cell(number: int) -> Content:
            if not number:  # a day of another month
                return Content(" " * _CELL_WIDTH)
            each = day.replace(day=number)
            if each not in month:
                return Content.styled(f" {number:2}  ", "$faint")
            sign, style = _SIGNS[month[each].result]
            style += " reverse" if each == day else " underline" if each == today else ""
            words = Content.assemble(" ", (f"{number:2}{sign}", style.strip()), " ")
            return clickable(words, f"click({number})")

        words = month[day].words
        result = wrap(words[0].upper() + words[1:], _WIDTH)
        weeks = Calendar().monthdayscalendar(day.year, day.month)
        signs = [(s, sign) for s, sign in _SIGNS.items() if s is not DayResult.UNPLAYED]
        keys = [Content.assemble(" ", sign, f" {each.value:<14}") for each, sign in signs]
        self.show(
            Content.assemble(
                clickable(Content(" ‹ "), "turn(-1)"),
                (f"{day:%B %Y}".center(_WIDTH - 6), "$flower bold"),
                clickable(Content(" › "), "turn(1)"),
            ),
            Content("".join(f" {name}  " for name in _WEEKDAYS)),
            *(Content("").join(map(cell, week)) for week in weeks),
            *(Content("") for _ in range(_WEEKS - len(weeks))),
            *(Content(line).center(_WIDTH) for line in (*result, "")[:2]),
            keys[0] + keys[1],
            keys[2] + keys[3],
        )

    def point_of(self, day: date) -> Offset:
        """Where a day of the month on show is on the screen."""
        week, weekday = divmod(day.replace(day=1).weekday() + day.day - 1, len(_WEEKDAYS))
        return self.content_region.offset + Offset(_CELL_WIDTH * weekday + 1, _HEADING_ROWS + week)

    async def on_mouse_scroll_up(self) -> None:
        await self.run_action("screen.turn(-1)")

    async def on_mouse_scroll_down(self) -> None:
        await self.run_action("screen.turn(1)")

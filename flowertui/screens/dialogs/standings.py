"""A host's leaderboard, as the Daily screen lists it."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Offset
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from flowertui.model.wording import stopwatch
from flowertui.results.standings import DayTable, MonthTable, place_in_words, places_shown
from flowertui.screens.dialogs.base import RowList

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import MonthStanding, Standing

# A name ends its row, so that its width or direction can move no figure.
DAY_COLUMNS = "    moves over    time"
MONTH_COLUMNS = "     days  over best"
UNPROVEN = "?"


class WinRow(Option):
    """A win's row opens it."""

    def __init__(self, table: DayTable, place: int) -> None:
        self.day, self.standing = table.day, table.standings[place - 1]
        win = self.standing
        waste = f"+{table.waste_of(win)}{' ' if table.is_proven else UNPROVEN}"
        figures = f"{win.moves:>4} {waste:>5} {stopwatch(win.seconds):>6}"
        super().__init__(_row(place, win, figures))


class MoreRow(Option):
    """This row stands for the places that are left out, and shows them when it is chosen."""


class StandingsList(RowList):
    """The list has a table for each rule set. As Content, a name is never taken for markup."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "page_down"),
        Binding("question_mark", "screen.dismiss"),
    ]

    @property
    def point_of_focus(self) -> Offset:
        return self.content_region.offset + Offset(0, self.highlighted or 0) - self.scroll_offset

    def show(self, rows: Sequence[Option], *, keeps_place: bool) -> None:
        """List the rows. The highlight stays where it was, or else goes to the first row."""
        before = self.highlighted
        self.set_options(rows)
        if keeps_place and before is not None and before < len(rows) and not rows[before].disabled:
            self.highlighted = before
        else:
            self.action_first()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if all(row.disabled for row in self.options[: event.option_index]):
            self.scroll_home(animate=False, immediate=True)  # or the first heading stays hidden

    def action_select(self) -> None:
        if self.highlighted is None:
            self.screen.dismiss()
        else:
            super().action_select()


def day_rows(tables: Sequence[DayTable], today: date, most: int | None) -> list[Option]:
    rows = []
    for table in tables:
        places = places_shown(table.standings, most)
        rows.append(heading_row(table.heading(today), f"perfect {table.perfect}"))
        rows += [WinRow(table, place) for place in places]
        rows += _more(len(table.standings) - len(places))
    return rows


def month_rows(tables: Sequence[MonthTable], most: int | None) -> list[Option]:
    rows = []
    for table in tables:
        places = places_shown(table.standings, most)
        rows.append(heading_row(table.heading))
        for place in places:
            row = table.standings[place - 1]
            rows.append(Option(_row(place, row, f"{row.days:>4} {f'+{row.moves_over}':>10}")))
        rows += _more(len(table.standings) - len(places))
    return rows


def heading_row(heading: str, note: str = "") -> Option:
    words = Content.assemble((heading, "$flower bold not dim"), (f"  {note}", "$ink not dim"))
    return Option(words, disabled=True)


def text_row(text: str) -> Option:
    return Option(Content.styled(text, "$ink not dim"), disabled=True)


def _row(place: int, standing: "Standing | MonthStanding", figures: str) -> Content:
    words = f"{place_in_words(place, standing)} {figures}  {standing.name}"
    return Content.styled(words, "bold") if standing.is_own else Content(words)


def _more(count: int) -> list[Option]:
    return [MoreRow(Content(f"     and {count} more"))] if count else []

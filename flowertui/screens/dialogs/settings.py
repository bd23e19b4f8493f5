"""The Settings dialog, which shows every setting under a few headings."""

from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Offset
from textual.widgets import Static

from flowertui.model.errors import InputError, quote
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.base import CHOSEN, CLOSE, UP_AND_DOWN, Dialog, Words, key_button
from flowertui.screens.dialogs.picker import PickerScreen
from flowertui.session.commands import COMMANDS, NOW_HELPED, change_setting, values_of
from flowertui.storage.settings import HEADINGS, SETTINGS
from flowertui.widgets.key_bar import clickable

_COLUMN_WIDTH = 37
_WIDTH_FOR_BOTH_COLUMNS = 80
_UNDER = {
    heading: [name for name, info in SETTINGS.items() if info.heading == heading]
    for heading in HEADINGS
}
_COLUMNS = (HEADINGS[:2], HEADINGS[2:])
_COLUMN_HEIGHT = max(sum(len(_UNDER[heading]) + 2 for heading in each) for each in _COLUMNS) - 1
_ORDER = [name for names in _UNDER.values() for name in names]


def open_settings(app: App[Any], ui: UiContext, start: str, news: str = "") -> None:
    """Open Settings, which makes way for the picker and comes back after it.

    The two are not stacked, since Textual does not repaint a table that moves under two dialogs.
    """

    def pick(look: tuple[str, int] | None) -> None:
        if look:
            name, step = look
            app.push_screen(PickerScreen(ui, name, step), lambda _: come_back(name))

    def come_back(name: str) -> None:
        open_settings(app, ui, name, ". ".join(ui.session.messages.lines))

    app.push_screen(SettingsScreen(ui, start, news), pick)


class SettingsScreen(Dialog[tuple[str, int]]):
    """The settings stand in two columns. A narrow terminal shows the one with the highlight.

    A change is saved at once. For a look, the dialog is dismissed with its name and the step.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move(-1)"),
        Binding("down,tab", "move(1)"),
        Binding("pageup,pagedown", "other_column"),
        Binding("home", f"point_at({_ORDER[0]!r})"),
        Binding("end", f"point_at({_ORDER[-1]!r})"),
        Binding("left", "change(-1)"),
        Binding("right", "change(1)"),
        Binding("enter,space", "change(0)"),
        Binding("q,backspace", "dismiss"),
    ]
    KEY_HINTS = (*UP_AND_DOWN, key_button("Enter", "change", "enter"), CLOSE)

    def __init__(self, ui: UiContext, start: str, news: str) -> None:
        """`start` is the row to open at: a setting's command, or its key in `config.toml`."""
        super().__init__("Settings")
        self._session, self._news = ui.session, news
        names = {word: name for name in _ORDER for word in (name, SETTINGS[name].command)}
        if start and start.lower() not in names:
            raise InputError(f"there is no setting {quote(start)}; settings alone shows them all")
        self._current = names.get(start.lower(), _ORDER[0])
        self._columns = Words(id="first"), Words(id="second")
        for column in self._columns:
            column.styles.width, column.styles.height = _COLUMN_WIDTH, _COLUMN_HEIGHT
        self._more, self._note = Words(id="more"), Static(id="note")
        self._focus = 0, 0  # the column and the line of the highlight

    def contents(self) -> ComposeResult:
        self._draw()
        yield Horizontal(*self._columns)
        yield self._more
        yield self._note

    @property
    def point_of_focus(self) -> Offset:
        column, y = self._focus
        return self._columns[column].region.offset + Offset(1, y)

    def _draw(self) -> None:
        """Draw the rows, and under them any news of a change, or else what the setting does."""
        is_wide = self.app.size.width >= _WIDTH_FOR_BOTH_COLUMNS
        self.box.set_class(is_wide, "wide")
        for number, headings in enumerate(_COLUMNS):
            lines: list[Content] = []
            for heading in headings:
                lines.append(Content.styled(heading, "$flower bold"))
                for name in _UNDER[heading]:
                    if name == self._current:
                        self._focus = number, len(lines)
                    lines.append(self._row(name))
                lines.append(Content())
            self._columns[number].update(Content("\n").join(lines[:-1]))
        shown = self._focus[0]
        for number, column in enumerate(self._columns):
            column.display = is_wide or number == shown
        arrow = "↑" if shown else "↓"
        more = Content.styled(f"{arrow} {', '.join(_COLUMNS[1 - shown])}", "$flower bold")
        self._more.update("" if is_wide else clickable(more, "other_column"))
        self._note.update(Content(self._news or SETTINGS[self._current].about))

    def _row(self, name: str) -> Content:
        """A setting's row. A first click on its title only points at it, to show what it does."""
        info, is_current = SETTINGS[name], name == self._current
        room = _COLUMN_WIDTH - len(info.title) - len(" ‹  ›")
        value = Content(COMMANDS[info.command].value(self._session)).truncate(room, ellipsis=True)
        title = Content(f" {info.title}{' ' * (room - value.cell_length)}")
        before, after = ("‹ ", " ›") if is_current else ("  ", "  ")
        row = Content.assemble(
            clickable(title, "change(0)" if is_current else f"point_at({name!r})"),
            clickable(Content(before), "change(-1)" if is_current else f"point_at({name!r})"),
            clickable(value, f"change(0, {name!r})"),
            clickable(Content(after), "change(1)" if is_current else f"point_at({name!r})"),
        )
        return row.stylize(CHOSEN) if is_current else row

    def on_resize(self) -> None:
        self._draw()

    def action_point_at(self, name: str) -> None:
        self._current, self._news = name, ""
        self._draw()

    def action_move(self, step: int) -> None:
        self.action_point_at(_ORDER[(_ORDER.index(self._current) + step) % len(_ORDER)])

    def action_other_column(self) -> None:
        heading = _COLUMNS[1 - self._focus[0]][0]
        self.action_point_at(_UNDER[heading][0])

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(1)

    def action_change(self, step: int, name: str = "") -> None:
        """Go `step` values on. With 0, take the next value, or open the picker on this one."""
        self._current = name = name or self._current
        session = self._session
        session.messages.clear()
        if SETTINGS[name].is_previewed:
            self.dismiss((name, step))
            return
        values = values_of(name, session)
        number = values.index(session.settings.shown(name)) + (step or 1)
        if change_setting(name, session, values[number % len(values)]):
            session.messages.say(NOW_HELPED)
        self._news = ". ".join(session.messages.lines)  # the box may cover the message line
        self._draw()

"""The menu, which lists the main commands and finds any of them."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.base import (
    CHOOSING,
    Dialog,
    LineInput,
    RowList,
    key_button,
    list_bindings,
)
from flowertui.session.commands import COMMANDS
from flowertui.session.menu import MENU, Group, search
from flowertui.widgets.key_bar import KeyBar

_ROW_WIDTH = 37
_GROUPS = {row.title: row for row in MENU if isinstance(row, Group)}
_HINTS_IN_A_GROUP = (key_button("←", "back", "left", 1), *CHOOSING)


class MenuScreen(Dialog[str]):
    """The menu is dismissed with a command line. Typing searches all the commands and settings."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *list_bindings(),
        Binding("left,backspace", "back", priority=True),
        Binding("right", "enter_group", priority=True),
    ]
    KEY_HINTS = CHOOSING
    AUTO_FOCUS = "LineInput"

    def __init__(self, ui: UiContext) -> None:
        super().__init__("Menu")
        self._ui, self._group = ui, ""
        self._filter, self._rows = (
            LineInput(placeholder="Type to find a command or setting"),
            RowList(),
        )
        self._rows.can_focus = False

    def contents(self) -> ComposeResult:
        self._fill()
        yield self._filter
        yield self._rows

    def _fill(self) -> None:
        """List what the search finds, or else the open group, or else the first level."""
        sought = self._filter.value.strip()
        group = None if sought else _GROUPS.get(self._group)
        if sought:
            options = self._found(sought)
        else:
            options = [self._option(row) for row in (group.commands if group else MENU)]
        self.box.border_title = f"Menu › {group.title}" if group else "Menu"
        for footer in self.query(KeyBar):
            footer.key_hints = _HINTS_IN_A_GROUP if group else CHOOSING
        self._rows.set_options(options)
        # If the best match cannot be chosen, Enter must not run the next best in its place.
        if not (sought and options[0].disabled):
            self._rows.action_first()

    def _found(self, sought: str) -> list[Option]:
        session, commands = self._ui.session, search(sought)
        if not commands:
            return [Option("Nothing found. Try another word", disabled=True)]
        options = [self._option(c.name) for c in commands if not c.why_absent(session)]
        if why := commands[0].why_absent(session):
            options.insert(0, Option(why, disabled=True))
        return options

    def _option(self, row: str | Group) -> Option:
        if isinstance(row, Group):
            return Option(_row(row.title, f"{row.summary} ›"), row.title)
        command, session = COMMANDS[row], self._ui.session
        key, value = self._ui.keymap.label(row), command.value(session)
        note = f"{value} [{key}]" if key else value
        return Option(_row(command.title, note), row, disabled=not command.applies(session))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action in ("back", "enter_group") and self._filter.value)

    def on_input_changed(self) -> None:
        self._fill()

    def on_input_submitted(self) -> None:
        self._rows.action_select()

    async def action_move_in_list(self, action: str) -> None:
        await self._rows.run_action(action)

    def action_back(self) -> None:
        left, self._group = self._group, ""
        if left:
            self._fill()
            self._rows.highlighted = self._rows.get_option_index(left)

    def action_enter_group(self) -> None:
        if (option := self._rows.highlighted_option) and option.id in _GROUPS:
            self._rows.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name = event.option_id or ""
        if name in _GROUPS:
            self._group = name
            self._fill()
        else:
            self.dismiss(f"settings {name}" if COMMANDS[name].setting else name)


def _row(label: str, note: str) -> Content:
    return Content(f"{label} {note:>{max(0, _ROW_WIDTH - len(label) - 1)}}")

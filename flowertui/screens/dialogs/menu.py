"""The menu, which lists every command in a few groups."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.base import CHOOSING, Dialog, LineInput, RowList, list_bindings
from flowertui.session.commands import COMMANDS, GROUPS, UNGROUPED, Command

_ROW_WIDTH = 37
_BACK = "<back>"  # the ID of the last row of a group; no command has this name


class MenuScreen(Dialog[str]):
    """The menu is dismissed with a command's name. Typing filters all the commands.

    A setting changes in place, while the menu stays open.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        *list_bindings(),
        Binding("left,backspace", "back", priority=True),
        Binding("right", "enter_group", priority=True),
    ]
    KEY_HINTS = CHOOSING
    AUTO_FOCUS = "LineInput"

    def __init__(self, ui: UiContext, run_command: Callable[[str], None]) -> None:
        super().__init__("Menu")
        self._ui, self._run_command, self._group = ui, run_command, ""
        self._filter, self._rows = LineInput(placeholder="Type to find a command"), RowList()
        self._rows.can_focus = False

    def contents(self) -> ComposeResult:
        self._fill()
        yield self._filter
        yield self._rows

    def _fill(self, current: str | None = None) -> None:
        """List what the filter finds, or else the open group, or else the groups."""
        if sought := self._filter.value.strip().lower():
            found = [c for c in COMMANDS.values() if sought in f"{c.name} {c.title.lower()}"]
            found.sort(key=lambda c: (c.name != sought, not c.title.lower().startswith(sought)))
            options = self._options(found)
        elif self._group:
            options = [*self._options(GROUPS[self._group].commands), Option("‹ Back", _BACK)]
        else:
            options = [Option(_row(name, f"{g.summary} ›"), name) for name, g in GROUPS.items()]
            options += self._options(UNGROUPED)
        self.box.border_title = f"Menu › {self._group}" if self._group and not sought else "Menu"
        self._rows.set_options(options or [Option("No command has that name", disabled=True)])
        if current in [option.id for option in options]:
            self._rows.highlighted = self._rows.get_option_index(current or "")
        else:
            self._rows.action_first()

    def _options(self, commands: Iterable[Command]) -> list[Option]:
        return [self._option(command) for command in commands if command.in_menu]

    def _option(self, command: Command) -> Option:
        key = self._ui.keymap.label(command.name)
        value = command.value(self._ui.session)
        row = _row(command.title, f"{value} [{key}]" if key else value)
        return Option(row, command.name, disabled=not command.applies(self._ui.session))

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
            self._fill(left)

    def action_enter_group(self) -> None:
        if (option := self._rows.highlighted_option) and option.id in GROUPS:
            self._rows.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name = event.option_id or ""
        if name == _BACK:
            self.action_back()
        elif name in GROUPS:
            self._group = name
            self._fill()
        elif COMMANDS[name].keeps_menu_open:
            self._ui.session.messages.clear()
            self._run_command(name)
            self._fill(name)
        else:
            self.dismiss(name)


def _row(label: str, note: str) -> Content:
    return Content(f"{label} {note:>{max(0, _ROW_WIDTH - len(label) - 1)}}")

"""The dialog that copies or exports the result, the board or the moves."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from flowertui.model import InputError
from flowertui.model.wording import plural
from flowertui.results.summaries import share_line
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.base import CLOSE, UP_AND_DOWN, Dialog, RowList, Words, button
from flowertui.session.export import EXPORTS, exported
from flowertui.widgets.base import Subscriber
from flowertui.widgets.key_bar import KeyBar, KeyHint

_RESULT = "result"
_ROWS = {_RESULT: "The result, in one line", **EXPORTS}
_KEYS = {"copy": "c", "export": "s"}
_PREVIEW_LINES = 8  # a whole board
_OTHER_LINES = len(_ROWS) + 5  # with the borders, the rule, the buttons and the footer


class ShareScreen(Dialog[tuple[str, str]], Subscriber):
    """This dialog previews what can be shared, and is dismissed with a command and its argument.

    `command` is the one that opened it. Enter exports if that is `export`, and otherwise copies.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "send", priority=True),  # so that a click on a row only previews
        *(Binding(key, f"send({command!r})") for command, key in _KEYS.items()),
        Binding("q,backspace", "dismiss"),
    ]

    def __init__(self, ui: UiContext, command: str) -> None:
        super().__init__("Share")
        self._session = ui.session
        self._usual_command = "export" if command == "export" else "copy"
        self._labels = {
            "copy": "Show to select" if ui.capabilities.in_screen else "Copy",
            "export": "Show to select" if ui.session.is_hosted else "Save as a file",
        }
        self._rows = RowList(*_ROWS.values())
        self._rows.highlighted = list(_ROWS).index("text" if command in _KEYS else _RESULT)
        self._preview, self._buttons = Words(id="preview"), Words(id="buttons")

    def contents(self) -> ComposeResult:
        yield self._rows
        yield self._preview
        yield self._buttons

    def on_mount(self) -> None:
        self._draw()
        # A win's par and waste may still be on their way.
        self.while_mounted(self._session.messages.listen(lambda _: self.call_later(self._draw)))

    def on_option_list_option_highlighted(self) -> None:
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    @property
    def _what(self) -> str:
        return list(_ROWS)[self._rows.highlighted or 0]

    @property
    def _commands(self) -> list[str]:
        """The commands on offer for the highlighted row. The first is Enter's."""
        if self._what == _RESULT or self._labels["copy"] == self._labels["export"]:
            return ["copy"]
        return sorted(_KEYS, key=lambda command: command != self._usual_command)

    def _text(self) -> str:
        if self._what == _RESULT:
            return share_line(self._session.autosave.record, self._session.store)
        return exported(self._session.game, self._what)

    def _draw(self) -> None:
        try:
            lines, commands = self._text().splitlines(), self._commands
        except InputError as error:
            lines, commands = [str(error)], []
        room = max(2, min(_PREVIEW_LINES, self.app.size.height - _OTHER_LINES))
        self._preview.styles.height = room + 1  # with its rule
        if len(lines) > room:
            rest = len(lines) - room + 1
            lines[-rest:] = [f"and {plural(rest, 'more line')}"]
        self._preview.set_class(len(lines) > 1, "unwrapped")
        self._preview.show(*map(Content, lines))
        buttons = (button(self._labels[each], f"send({each!r})") for each in commands)
        self._buttons.show(Content("  ").join(buttons))
        hints = (
            KeyHint(_KEYS[each] if n else "Enter", self._verb(each), f"send({each!r})", 1)
            for n, each in enumerate(commands)
        )
        self.query_one(KeyBar).key_hints = (
            *UP_AND_DOWN,
            *hints,
            CLOSE,
        )

    def _verb(self, command: str) -> str:
        return self._labels[command].split()[0].lower()

    def action_send(self, command: str = "") -> None:
        if self._what != _RESULT:
            self.dismiss((command or self._usual_command, self._what))
        elif command != "export":
            self.dismiss(("share", ""))

"""The strip for choosing a look, which leaves the table in view."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Offset
from textual.widgets import Static

from flowertui.model import InputError
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.base import CHOSEN, Dialog, LineInput, Words, key_button
from flowertui.session.commands import change_setting, values_of
from flowertui.storage.settings import SETTINGS
from flowertui.widgets.key_bar import KeyHint, clickable

_HEX_DIGITS = 6


class PickerScreen(Dialog[None]):
    """The picker previews each value of one setting on the table. Only Enter saves one.

    It opens `step` values on from the one in force.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up,shift+tab", "step(-1)", priority=True),
        Binding("right,down,tab", "step(1)", priority=True),
        Binding("enter", "keep", priority=True),
    ]
    KEY_HINTS = (
        key_button("←", "previous", "left"),
        key_button("→", "next", "right"),
        KeyHint("Enter", "keep", "keep"),
        KeyHint("Esc", "cancel", "dismiss"),
    )
    AUTO_FOCUS = "LineInput"

    def __init__(self, ui: UiContext, setting: str, step: int = 0) -> None:
        super().__init__()
        self._ui, self._setting, self._info = ui, setting, SETTINGS[setting]
        self._kept = ui.session.settings.shown(setting)
        self._values = values_of(setting, ui.session)
        if self._kept not in self._values:  # a typed colour, or faces whose file has gone
            self._values.append(self._kept)
        self._value, self._first_step = self._kept, step
        self._strip, self._note = Words(id="values"), Static(id="note")
        self._cursor_x = 0
        self._code = LineInput(placeholder="or type any colour, as #40e0d0")
        self._code.restrict = rf"\s*#?[0-9a-fA-F]{{0,{_HEX_DIGITS}}}\s*"

    def contents(self) -> ComposeResult:
        self.action_step(self._first_step)
        yield self._strip
        if self._info.is_colour:
            yield self._code
        yield self._note

    @property
    def point_of_focus(self) -> Offset:
        if self._code.value:
            return self._code.cursor_screen_offset
        return self._strip.region.offset + Offset(self._cursor_x, 0)

    @property
    def _digits(self) -> str:
        return self._code.value.strip().removeprefix("#").lower()

    def _try(self, value: str) -> None:
        self._value = value
        self._draw_strip()
        try:
            if self._setting == "faces":
                self._ui.session.faces.load(value)
        except InputError as error:
            self._say(str(error))
            return
        self._ui.preview(self._setting, value)
        meaning = self._info.in_words(value)
        about = "" if self._info.is_colour else self._info.about
        self._say(about if meaning == value else meaning)

    def _say(self, words: str) -> None:
        self._note.update(Content(words))
        self._note.display = bool(words)

    def _draw_strip(self) -> None:
        line = Content.assemble(
            (f"{self._info.title} ", "$flower bold"), clickable(Content(" ‹ "), "step(-1)")
        )
        onward = clickable(Content(" › "), "step(1)")
        room = self.app.size.width - 2 - line.cell_length - onward.cell_length
        for value in self._page(room):
            is_tried = value == self._value
            if is_tried:
                self._cursor_x = line.cell_length + 1
            button = Content.styled(f" {value} ", CHOSEN if is_tried else "")
            line += clickable(button, "keep" if is_tried else f"try({self._values.index(value)})")
        self._strip.update(line + onward)

    def _page(self, room: int) -> list[str]:
        """The values to show. They turn by whole pages, so most steps move only the highlight."""
        pages: list[list[str]] = [[]]
        for value in self._values:
            if sum(Content(f" {each} ").cell_length for each in (*pages[-1], value)) > room:
                pages.append([])
            pages[-1].append(value)
        return next((page for page in pages if self._value in page), [self._value])

    def on_resize(self) -> None:
        self._draw_strip()

    def action_try(self, number: int) -> None:
        if self._code.value:
            self._code.clear()
        self._try(self._values[number])

    def action_step(self, step: int) -> None:
        number = self._values.index(self._value) + step if self._value in self._values else 0
        self.action_try(number % len(self._values))

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_input_changed(self) -> None:
        self._say("")
        if len(self._digits) == _HEX_DIGITS:
            self._try(f"#{self._digits}")

    def action_keep(self) -> None:
        if len(self._digits) not in (0, _HEX_DIGITS):
            self._say("Six digits, please")
            return
        try:
            change_setting(self._setting, self._ui.session, self._value)
        except InputError as error:
            self._say(str(error))
            return
        self._kept = self._value
        self.dismiss()

    def dismiss(self, result: None = None) -> AwaitComplete:
        """Take the preview back, however the picker is closed."""
        self._ui.preview(self._setting, self._kept)
        return super().dismiss(result)

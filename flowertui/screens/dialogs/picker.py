"""The dialog for choosing the flower colour."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.style import Style
from textual.widgets import OptionList

from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.base import Dialog, LineInput, RowList, list_bindings
from flowertui.storage.settings import FLOWERS
from flowertui.widgets.art.appearance import FLOWER
from flowertui.widgets.key_bar import KeyHint

_PALETTE = list(FLOWERS.values())
_DIGITS = 6


class PickerScreen(Dialog[str]):
    """The picker previews each colour on the whole table, and is dismissed with the one kept."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *list_bindings(),
        Binding("left", "move_in_list('cursor_up')", priority=True),
        Binding("right", "move_in_list('cursor_down')", priority=True),
    ]
    KEY_HINTS = (
        KeyHint("↑↓", "try"),
        KeyHint("Enter", "keep", "keep"),
        KeyHint("Esc", "cancel", "dismiss"),
    )
    AUTO_FOCUS = "LineInput"

    def __init__(self, ui: UiContext) -> None:
        super().__init__("Flower colour")
        self._ui, self._colour = ui, ui.appearance.flower
        self._code = LineInput(placeholder="or type any colour, as #40e0d0")
        self._code.restrict = rf"\s*#?[0-9a-fA-F]{{0,{_DIGITS}}}\s*"
        self._rows = RowList(*(self._swatch(*flower) for flower in FLOWERS.items()))
        self._rows.can_focus = False
        self._rows.highlighted = _PALETTE.index(self._colour) if self._colour in _PALETTE else None

    def contents(self) -> ComposeResult:
        yield self._rows
        yield self._code

    def _swatch(self, name: str, colour: str) -> Content:
        appearance = self._ui.appearance
        ink = appearance.flower_on(appearance.ink("text", "panel"), 1, colour).color
        style = Style.parse(ink if appearance.has_tints else f"ansi_{ink}") if ink else Style()
        return Content.assemble((FLOWER * 3, style), f"  {name.capitalize():20}{colour}")

    @property
    def _digits(self) -> str:
        return self._code.value.strip().removeprefix("#").lower()

    def _preview(self, colour: str) -> None:
        self._colour = colour
        self._ui.update_appearance(colour)

    async def action_move_in_list(self, action: str) -> None:
        await self._rows.run_action(action)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._code.clear()
        self._preview(_PALETTE[event.option_index])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(_PALETTE[event.option_index])

    def on_input_changed(self) -> None:
        self.box.border_subtitle = ""
        if len(self._digits) == _DIGITS:
            self._preview(f"#{self._digits}")

    def on_input_submitted(self) -> None:
        self.action_keep()

    def action_keep(self) -> None:
        if len(self._digits) in (0, _DIGITS):
            self.dismiss(self._colour)
        else:
            self.box.border_subtitle = "Six digits, please"

    def on_unmount(self) -> None:
        self._ui.update_appearance()

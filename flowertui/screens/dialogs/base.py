"""The base of every dialog, and the widgets that dialogs share."""

from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import ScrollableContainer, Vertical
from textual.content import Content
from textual.geometry import Offset
from textual.screen import ModalScreen
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.widgets import Input, OptionList, Static

from flowertui.widgets.key_bar import KeyBar, KeyHint, clickable

T = TypeVar("T")
LONGEST_LINE = 1024
CHOSEN = "$on-chosen on $chosen"  # the style of a highlighted row


def key_button(label: str, word: str, key: str, priority: int = 0) -> KeyHint:
    """A footer's entry that presses `key` when it is clicked."""
    return KeyHint(label, word, f"app.simulate_key({key!r})", priority)


CLOSE = KeyHint("Esc", "close", "dismiss", priority=1)
UP_AND_DOWN = (key_button("↑", "up", "up", -1), key_button("↓", "down", "down", -1))
CHOOSING = (*UP_AND_DOWN, key_button("Enter", "choose", "enter"), CLOSE)


class _WholeCells(ScrollBarRender):
    """This draws a scroll bar in whole cells, since few fonts have eighths of a block."""

    VERTICAL_BARS = HORIZONTAL_BARS = [" "] * 8


ScrollBar.renderer = _WholeCells


class Dialog(ModalScreen[T]):
    """A dialog is a box over the table, with a footer. Esc or a click outside closes it."""

    CSS_PATH = Path(__file__).with_name("dialogs.tcss")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("ctrl+l", "app.redraw"),
    ]
    KEY_HINTS: ClassVar[tuple[KeyHint, ...]] = (CLOSE,)

    def __init__(self, heading: str = "") -> None:
        super().__init__()
        self.box = Vertical(id="box")
        self.box.border_title = heading
        self._has_been_shown = False

    def compose(self) -> ComposeResult:
        with self.box:
            yield from self.contents()
        yield KeyBar(*self.KEY_HINTS)

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Keep Textual from styling the widgets again just after it has mounted them."""
        if not self._has_been_shown:
            self._has_been_shown = True
            event.refresh_styles = False
            self.app.stylesheet.apply(self)  # the screen itself was styled before CSS_PATH was read

    @property
    def point_of_focus(self) -> Offset:
        """Where the terminal's own cursor belongs."""
        for rows in self.query(RowList):
            return (
                rows.content_region.offset + Offset(1, rows.highlighted or 0) - rows.scroll_offset
            )
        for line in self.query(LineInput):
            return line.cursor_screen_offset
        return self.box.content_region.offset

    def action_scroll_by(self, screenfuls: int) -> None:
        """Scroll at once. Textual's own paging is put off, and so can lose keys typed ahead."""
        for body in self.query(ScrollableContainer):
            body.scroll_relative(y=screenfuls * body.size.height, animate=False, immediate=True)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()


class LineInput(Input):
    """A line to type on. Its cursor does not blink, which would cost bytes for ever."""

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(text, placeholder, max_length=LONGEST_LINE, select_on_focus=False)
        self.cursor_blink = False


class RowList(OptionList):
    """A row list is a list of options that the wheel moves through, as the arrows do."""

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()
        self.action_cursor_down()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
        self.action_cursor_up()


class Words(Static):
    """This is text with clickable words, which keep their look under the pointer."""

    def __init__(self, *, id: str) -> None:
        super().__init__(id=id)
        self.auto_links = False

    def show(self, *lines: Content) -> None:
        self.update(Content("\n").join(lines))


def button(label: str, action: str) -> Content:
    """A label in brackets, which runs the screen's `action` when clicked."""
    return clickable(Content.styled(f"[ {label} ]", "$flower bold"), action)


def list_bindings() -> list[BindingType]:
    """The keys that move through a dialog's list while its input line has the focus."""
    actions = {"up": "cursor_up", "down": "cursor_down", "pageup": "first", "pagedown": "last"}
    actions |= {"shift+tab": "cursor_up", "tab": "cursor_down"}
    return [Binding(key, f"move_in_list({action!r})") for key, action in actions.items()]

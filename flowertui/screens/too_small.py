"""The notice that replaces the game while the terminal is too small for it."""

from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen

from flowertui.screens.keymap import binding

_SMALLEST = PHONE, PANE = Size(46, 19), Size(100, 18)


def is_too_small(size: Size) -> bool:
    return not any(size.width >= s.width and size.height >= s.height for s in _SMALLEST)


class TooSmallScreen(ModalScreen[None]):
    """This screen says what size the game needs."""

    BINDINGS: ClassVar[list[BindingType]] = [
        binding("quit", "app.quit"),
        binding("redraw", "app.redraw"),
    ]

    def render(self) -> Content:
        phone, pane, size = ("{}x{}".format(*size) for size in (*_SMALLEST, self.app.size))
        return Content(f"Needs {phone} or {pane}; this is {size}. Your game is safe.")

"""What every dialog has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from flowertui.layouts.geometry import Rect
from flowertui.widgets.art.look import FLOWER, Look
from flowertui.widgets.bars import KeyHelp
from flowertui.widgets.canvas import LIGHT, Canvas


class Dialog(ABC):
    is_open = True
    keys: Sequence[KeyHelp] = (("Esc", "close"),)
    _box = Rect(0, 0, 0, 0)

    @abstractmethod
    def paint(self, canvas: Canvas, look: Look) -> None: ...

    @abstractmethod
    def press(self, key: str) -> None:
        """Any key but Esc, which always closes."""

    def paste(self, text: str) -> None:  # noqa: B027 (most dialogs take no text)
        pass

    def click(self, x: int, y: int) -> None:
        if not self._box.holds(x, y):
            self.close()

    def close(self) -> None:
        self.is_open = False

    def _panel(self, canvas: Canvas, look: Look, title: str, width: int, height: int) -> Rect:
        """Draws a box around an area of at most that size, and returns the area."""
        room = Rect(0, 1, canvas.width, canvas.height - 2)
        box = self._box = room.centred(min(width + 4, room.width), min(height + 2, room.height))
        canvas.fill(box, look.text)
        canvas.frame(box, LIGHT, look.accent._replace(bold=False))
        canvas.centre(box._replace(height=1), (f" {FLOWER} {title} ", look.accent))
        return Rect(box.x + 2, box.y + 1, box.width - 4, box.height - 2)

    def _show_more(self, canvas: Canvas, look: Look, *, above: bool, below: bool) -> None:
        for shown, y, arrow in ((above, self._box.y, "↑"), (below, self._box.bottom - 1, "↓")):
            if shown:
                canvas.write(self._box.right - 10, y, (f" {arrow} more ", look.accent))

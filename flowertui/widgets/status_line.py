"""The line above the table."""

from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from flowertui.widgets.art.appearance import FLOWER
from flowertui.widgets.key_bar import KeyHint, hints_in_words


class Status(NamedTuple):
    """A status holds the facts of the status line, as words."""

    title: str = ""
    rules: str = ""
    moves: str = ""
    clock: str = ""
    flags: tuple[KeyHint, ...] = ()


class StatusLine(Widget):
    """The status line says which game this is, and how it stands."""

    status = reactive(Status())

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False

    def render(self) -> Content:
        """As many facts as fit. A narrow line drops them one by one, but never the moves."""
        title, rules, moves, clock, flags = self.status
        right = hints_in_words(list(flags)).stylize("$flower bold").pad_left(2 if flags else 0)
        room = self.size.width - right.cell_length
        head = Content.assemble((f"{FLOWER} ", "$flower"), (title, "bold"))
        for gap, facts in (
            ("   ", (head, rules, moves, clock)),
            ("  ", (head, rules, moves, clock)),
            ("  ", (head, rules, moves)),
            ("  ", (head, moves)),
            ("  ", (moves,)),
        ):
            left = Content(gap).join(filter(None, facts))
            if left.cell_length <= room:
                break
        return left.pad_right(max(0, room - left.cell_length)) + right

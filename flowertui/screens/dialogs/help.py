"""The help dialog: one short page for the moment, and tabs with the rest."""

import textwrap
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from flowertui.layouts.geometry import Rect
from flowertui.model import Rules, parse_card
from flowertui.screens.dialogs.base import CLOSE, Dialog
from flowertui.screens.dialogs.help_pages import HelpPage, Row
from flowertui.screens.dialogs.report import Page
from flowertui.screens.keymap import binding
from flowertui.widgets.art.appearance import Appearance
from flowertui.widgets.art.card_art import card_front
from flowertui.widgets.art.picture import Picture, strip
from flowertui.widgets.key_bar import KeyBar, KeyHint, clickable

_BOX_COLUMNS = 66
_FRAME_COLUMNS = 4  # the box's border and padding
_FRAME_ROWS = 6  # the status line, the footer, the box's border, and the tabs with their margin
_TURN = KeyHint("←→", "more help", "turn(1)")
_SCROLL = KeyHint("↑↓", "scroll", "app.simulate_key('pagedown')")
_MOVER = parse_card("7H")
_SUPPORTS = tuple(map(parse_card, ("8H", "8D", "8S", "QC")))


class HelpScreen(Dialog[str]):
    """The help dialog shows one of its pages. A click on a row closes it with that row's action."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *Page.BINDINGS,
        binding("help", "dismiss"),
        Binding("right,tab", "turn(1)", priority=True),
        Binding("left,shift+tab", "turn(-1)", priority=True),
    ]
    KEY_HINTS = (_TURN, CLOSE)

    def __init__(self, appearance: Appearance, pages: list[HelpPage]) -> None:
        super().__init__("Help")
        self._pages, self._index = pages, 0
        self._tabs, self._words = Static(id="tabs"), Static()
        self._tabs.auto_links = self._words.auto_links = False
        rules = next(page.example_of for page in pages if page.example_of)
        self._example = Example(appearance, rules)
        self._body = VerticalScroll(self._words, self._example)
        self.box.styles.width = _BOX_COLUMNS

    def contents(self) -> ComposeResult:
        self._fill()
        yield self._tabs
        yield self._body

    def on_resize(self) -> None:
        self.action_show(self._index)

    def on_key(self, event: events.Key) -> None:
        shortcuts = self._pages[self._index].shortcuts
        if event.key in shortcuts:
            event.stop()
            self.dismiss(shortcuts[event.key] or None)

    def action_turn(self, pages: int) -> None:
        self.action_show((self._index + pages) % len(self._pages))

    def action_show(self, index: int) -> None:
        if index != self._index:
            self._body.scroll_home(animate=False, immediate=True)
        self._index = index
        must_scroll = self._fill()
        self.query_one(KeyBar).key_hints = (_TURN, *([_SCROLL] if must_scroll else []), CLOSE)

    def _fill(self) -> bool:
        """Lay the current page out for the terminal's size. Returns whether it must scroll."""
        page = self._pages[self._index]
        width = max(1, min(self.app.size.width, _BOX_COLUMNS) - _FRAME_COLUMNS)
        height = max(1, self.app.size.height - _FRAME_ROWS)
        lines = _lines(page, width)
        must_scroll = len(lines) > height
        if must_scroll:
            lines = _lines(page, max(1, width - 1))  # the scroll bar takes a column
        self._tabs.update(Content().join(map(self._tab, range(len(self._pages)))))
        self._words.update(Content("\n").join(lines))
        self._example.display = page.example_of is not None
        self._body.styles.max_height = height
        return must_scroll

    def _tab(self, index: int) -> Content:
        style = "reverse bold $flower" if index == self._index else "$flower"
        return clickable(Content.styled(f" {self._pages[index].tab} ", style), f"show({index})")


def _lines(page: HelpPage, width: int) -> list[Content]:
    """The page's preface, rows and note, with a blank line between them."""
    key_width = max((len(row.key) for row in page.rows), default=0) + 2
    parts = (
        list(map(Content, textwrap.wrap(page.preface, width))),
        [line for row in page.rows for line in _row_lines(row, key_width, width)],
        list(map(Content, textwrap.wrap(page.note, width))),
    )
    lines: list[Content] = []
    for part in filter(None, parts):
        lines += [Content(), *part] if lines else part
    return lines


def _row_lines(row: Row, key_width: int, width: int) -> list[Content]:
    """A row in two columns. Only a button's key has the colour that the footer's keys have."""
    first, *others = textwrap.wrap(row.does, max(1, width - key_width))
    key = (row.key.ljust(key_width), "$flower bold" if row.action else "bold")
    lines = [Content.assemble(key, first), *(Content(" " * key_width + line) for line in others)]
    return [clickable(line, row.action and f"dismiss({row.action!r})") for line in lines]


class Example(Widget):
    """The example shows one card laid on four others, and whether the rules allow each."""

    def __init__(self, appearance: Appearance, rules: Rules) -> None:
        super().__init__()
        self._appearance, self._rules = appearance, rules

    def render_line(self, y: int) -> Strip:
        appearance, pitch = self._appearance, self.size.width // len(_SUPPORTS)
        picture = Picture(Rect(0, 0, *self.size), appearance.felt)
        for number, support in enumerate(_SUPPORTS):
            x = number * pitch + max(0, pitch - 9) // 2
            picture.paste(x, 1, card_front(support, (5, 1), appearance, depth=0))
            picture.paste(x, 2, card_front(_MOVER, (5, 2), appearance))
            picture.write(
                x + 6, 2, appearance.key, "yes" if self._rules.builds_on(_MOVER, support) else "no"
            )
        return strip(picture.rows[y])

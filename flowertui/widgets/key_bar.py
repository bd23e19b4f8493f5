"""The footer. Each of its words names a key, and is a button that does the same."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget


class KeyHint(NamedTuple):
    key: str
    word: str
    action: str = ""
    priority: int = 0  # a narrow bar drops the lowest first


def clickable(text: Content, action: str) -> Content:
    """`action` is the screen's, unless it says that it is the app's."""
    where = "" if action.startswith("app.") else "screen."
    return text.stylize(Style.from_meta({"@click": where + action})) if action else text


def hints_in_words(key_hints: Iterable[KeyHint], key_style: str = "$flower bold") -> Content:
    return Content("  ").join(
        clickable(Content.assemble((f"{key} " if key else "", key_style), word), action)
        for key, word, action, _ in key_hints
    )


class KeyBar(Widget):
    key_hints: reactive[tuple[KeyHint, ...]] = reactive(())

    def __init__(self, *key_hints: KeyHint) -> None:
        super().__init__()
        self.key_hints, self.auto_links = key_hints, False

    def render(self) -> Content:
        shown = list(self.key_hints)
        while (words := hints_in_words(shown)).cell_length > self.size.width and shown:
            shown.remove(min(reversed(shown), key=lambda button: button.priority))
        return words

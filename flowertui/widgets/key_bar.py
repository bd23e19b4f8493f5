"""The footer, and the clickable words that it and other lines are made of."""

from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget


class KeyHint(NamedTuple):
    """A key hint is a key and a word for what it does. A click on it runs `action`."""

    key: str
    word: str
    action: str = ""
    priority: int = 0  # a narrow bar drops the lowest first


def clickable(text: Content, action: str) -> Content:
    """The text, made to run `action` when clicked: the screen's, unless it starts with `app.`."""
    where = "" if action.startswith("app.") else "screen."
    return text.stylize(Style.from_meta({"@click": where + action})) if action else text


def hints_in_words(key_hints: list[KeyHint], key_style: str = "$flower bold") -> Content:
    """Join the hints into a line. A key with no word shares the word of the next."""
    line, gap = Content(), ""
    for key, word, action, _ in key_hints:
        line += gap
        line += clickable(Content.assemble((f"{key} " if key else "", key_style), word), action)
        gap = "  " if word else ""
    return line


class KeyBar(Widget):
    """The key bar is the footer. It shows as many of its hints as fit."""

    key_hints: reactive[tuple[KeyHint, ...]] = reactive(())

    def __init__(self, *key_hints: KeyHint) -> None:
        super().__init__()
        self.key_hints, self.auto_links = key_hints, False

    def render(self) -> Content:
        shown = list(self.key_hints)
        while (words := hints_in_words(shown)).cell_length > self.size.width and shown:
            shown.remove(min(reversed(shown), key=lambda button: button.priority))
        return words

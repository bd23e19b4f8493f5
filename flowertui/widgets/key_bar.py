"""The footer. Each of its words names a key, and is a button that does the same."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.content import Content
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget


class Button(NamedTuple):
    key: str
    word: str
    action: str = ""
    need: int = 0  # a narrow bar drops the lowest first


def clickable(text: Content, action: str) -> Content:
    """`action` is the screen's, unless it says that it is the app's."""
    where = "" if action.startswith("app.") else "screen."
    return text.stylize(Style.from_meta({"@click": where + action})) if action else text


def buttons_in_words(buttons: Iterable[Button], key_style: str = "$flower bold") -> Content:
    return Content("  ").join(
        clickable(Content.assemble((f"{key} " if key else "", key_style), word), action)
        for key, word, action, _ in buttons
    )


class KeyBar(Widget):
    buttons: reactive[tuple[Button, ...]] = reactive(())

    def __init__(self, *buttons: Button) -> None:
        super().__init__()
        self.buttons, self.auto_links = buttons, False

    def render(self) -> Content:
        shown = list(self.buttons)
        while (words := buttons_in_words(shown)).cell_length > self.size.width and shown:
            shown.remove(min(reversed(shown), key=lambda button: button.need))
        return words

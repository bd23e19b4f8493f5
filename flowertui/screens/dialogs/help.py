"""The help page: the keys that matter most, how to move, the rules in force, and every key."""

from textual.app import ComposeResult
from textual.containers import ItemGrid, VerticalScroll
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Label, Static

from flowertui.layouts.geometry import Rect
from flowertui.model import Rules, parse_card
from flowertui.model.moves import Area
from flowertui.results.summaries import rules_in_words
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.report import Page
from flowertui.session.commands import COMMANDS
from flowertui.widgets.art.appearance import Appearance
from flowertui.widgets.art.card_art import card_front
from flowertui.widgets.art.picture import Picture, strip

_FIRST = ("hint", "undo", "collect", "sweep", "nudge", "menu")
_MOVER = parse_card("7H")
_SUPPORTS = tuple(map(parse_card, ("8H", "8D", "8S", "QC")))


class HelpScreen(Page):
    """The help page is made from the keymap and the rules, so that it is true of both."""

    def __init__(self, ui: UiContext) -> None:
        super().__init__("Help")
        self._ui = ui

    def contents(self) -> ComposeResult:
        keymap, rules = self._ui.keymap, self._ui.session.game.rules
        label = keymap.label
        with VerticalScroll():
            yield _keys([(keymap.how(name), COMMANDS[name].title) for name in _FIRST])
            yield Label("Moving a card", classes="heading")
            yield Static(
                Content(
                    "Press the key above a card, then the key of its target: a bed's,"
                    f" {label('foundation')} for its foundation or {label('bouquet')} for the"
                    " bouquet. The same key twice makes the obvious move. A bed that takes a"
                    " deeper card of a run gets the whole run. Or use the arrows and Enter, or"
                    " the mouse: a right click sends a card home."
                )
            )
            yield Label(rules.name, classes="heading")
            yield Static(rules_in_words(rules))
            yield Example(self._ui.appearance, rules)
            yield Label("More keys", classes="heading")
            others = (command for name, command in COMMANDS.items() if name not in _FIRST)
            yield _keys(
                [
                    (keymap.keys_of_row(Area.BED), "A bed"),
                    (f"{label('slot1')}..{label('slot16')}", "A card of the bouquet"),
                    (keymap.keys_of_row(Area.FOUNDATION), "Take from a foundation"),
                    ("".join(map(label, ("left", "up", "down", "right"))), "Move the cursor"),
                    (f"{label('up')}{label('down')}", "Hold more or less of a run"),
                    (label("select"), "Pick up, put down"),
                    ("Esc", "Put back"),
                    *((label(c.name), c.title) for c in others if label(c.name)),
                ]
            )


def _keys(keys: list[tuple[str, str]]) -> ItemGrid:
    rows = (Content.assemble((f"{key:6} ", "$flower bold"), does) for key, does in keys)
    return ItemGrid(*map(Label, rows), min_column_width=32)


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

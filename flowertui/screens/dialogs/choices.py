"""Dialogs that ask for one choice among a few."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from flowertui.model.messages import Topic
from flowertui.model.rules import RULE_SETS, Build
from flowertui.results.daily import gentler_than
from flowertui.results.summaries import game_in_words
from flowertui.screens.dialogs.base import CHOOSING, Dialog, RowList
from flowertui.session.command_line import shared_handlers
from flowertui.session.commands import COMMANDS
from flowertui.session.export import EXPORTS
from flowertui.session.session import Session
from flowertui.session.switcher import Switcher

_NARROWEST_ROW = 39
_EXPORT_LABELS = (
    "The board, as text",
    "The board, for Freecell Solver",
    "The board, for Solvitaire",
    "The moves so far",
)


class Choice(NamedTuple):
    """A choice is one row of such a dialog. `then` is what choosing it does."""

    label: str
    then: Callable[[], object]
    key: str = ""
    note: str = ""


_PLAY_ON = Choice("No, play on", lambda: None, "n")


class ChoiceScreen(Dialog[Callable[[], object]]):
    """This dialog lists choices, and is dismissed with the `then` of the one that is chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,backspace", "dismiss"),
        Binding("space", "app.simulate_key('enter')"),
    ]
    KEY_HINTS = CHOOSING

    def __init__(self, heading: str, choices: Sequence[Choice], preface: str = "", start: int = 0):
        super().__init__(heading)
        self._choices, self._preface = choices, preface
        widest = max(len(choice.label) for choice in choices)
        lines = [f"{key}  {label:{widest}}  {note}".strip() for label, _, key, note in choices]
        self._rows = RowList(*map(Content, lines))
        self._rows.highlighted = start
        self.box.styles.width = max(_NARROWEST_ROW, *map(len, lines)) + 7

    def contents(self) -> ComposeResult:
        if self._preface:
            yield Static(Content(self._preface), classes="preface")
        yield self._rows

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._choices[event.option_index].then)

    def on_key(self, event: events.Key) -> None:
        keys = (event.key, event.key.lower())
        if choice := next((choice for choice in self._choices if choice.key in keys), None):
            event.stop()
            self.dismiss(choice.then)


def confirm(session: Session, heading: str, then: Callable[[], None]) -> ChoiceScreen:
    """A dialog that asks before leaving the game on the table."""
    preface = "Leave this game?"
    if session.game.is_under_way:
        preface += " Recent games keeps it." if session.autosave.try_save() else " It is not saved."
    return ChoiceScreen(heading, [Choice("Yes, deal", then, "y"), _PLAY_ON], preface)


def confirm_help(heading: str, then: Callable[[], None]) -> ChoiceScreen:
    """A dialog that asks before the game becomes a helped one."""
    preface = "This game will then count as helped. Go on?"
    return ChoiceScreen(heading, [Choice("Yes, ask the Dealer", then, "y"), _PLAY_ON], preface)


def rule_sets(session: Session) -> ChoiceScreen:
    """A dialog for changing the rules of this game, or making them the default."""
    game, choices = session.game, []
    for key, rules in enumerate(RULE_SETS.values(), 1):
        how = "anything goes" if rules.build is Build.ANY_CARD else f"down {rules.build.value}"
        label = rules.name + (" (default)" if rules.id == session.settings.rules else "")
        choices.append(Choice(label, partial(game.change_rules, rules), str(key), how))
    choices.append(
        Choice(
            f"Make default: {game.rules.short_name}",
            partial(shared_handlers(session)["default"], ""),
            "d",
        )
    )
    preface = "Cards stay put, and undo takes the change back."
    return ChoiceScreen("Rules", choices, preface, list(RULE_SETS).index(game.rules.id))


def gentler_rules(session: Session) -> ChoiceScreen:
    """A dialog for a deal that is lost from the start. It takes over the message that says so."""
    history = session.game.history
    offers: dict[str, Callable[[], None]] = {
        f"The same deal under {rules.short_name} rules": partial(
            session.switcher.start, history.deal, rules
        )
        for rules in gentler_than(history.start.rules)
    }
    offers |= {
        "A new deal": session.switcher.start_random,
        "An easy deal": session.switcher.start_easy,
    }
    choices = [Choice(*offer, str(key)) for key, offer in enumerate(offers.items(), 1)]
    preface = ". ".join(
        [*session.messages.withdraw(Topic.LOST_DEAL), "Try gentler rules, or another deal."]
    )
    return ChoiceScreen("No rescue", choices, preface)


def recent_games(switcher: Switcher) -> ChoiceScreen:
    games = ((record, *game_in_words(record)) for record in switcher.recent_games())
    choices = [Choice(name, partial(switcher.reopen, game), note=far) for game, name, far in games]
    return ChoiceScreen("Recent games", choices)


def formats(command: str, then: Callable[[str], None]) -> ChoiceScreen:
    """A dialog that asks which format, for `export` or `copy`, and gives `then` the typed line."""
    labels = zip(EXPORTS, _EXPORT_LABELS, strict=True)
    choices = [Choice(label, partial(then, f"{command} {what} ")) for what, label in labels]
    return ChoiceScreen(COMMANDS[command].title, choices)

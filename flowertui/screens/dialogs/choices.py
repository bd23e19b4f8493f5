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
from flowertui.model.rules import RULE_SETS, Build, Rules
from flowertui.results.daily import gentler_than, goal_in_words
from flowertui.results.summaries import game_in_words
from flowertui.screens.dialogs.base import CHOOSING, Dialog, RowList
from flowertui.session.session import Session
from flowertui.session.switcher import Switcher
from flowertui.storage.day_record import DayRecord

_NARROWEST_ROW = 39


def rules_in_brief(rules: Rules) -> str:
    """A few words on what sets a rule set apart."""
    if rules.build is Build.ANY_CARD:
        return "anything goes"
    return f"down {rules.build.value}" + ("" if rules.take_back else ", no return")


class Choice(NamedTuple):
    """A choice is one row of such a dialog. `then` is what choosing it does."""

    label: str
    then: Callable[[], object]
    key: str = ""
    note: str = ""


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


def confirm_help(heading: str, then: Callable[[], None]) -> ChoiceScreen:
    """A dialog that asks before the game becomes a helped one."""
    preface = "This game will then count as helped. Go on?"
    choices = [Choice("Yes, ask the Dealer", then, "y"), Choice("No, play on", lambda: None, "n")]
    return ChoiceScreen(heading, choices, preface)


def rule_sets(session: Session) -> ChoiceScreen:
    """A dialog for changing the rules of this game, or making them the default."""
    game, choices = session.game, []
    for key, rules in enumerate(RULE_SETS.values(), 1):
        change = partial(game.change_rules, rules)
        choices.append(Choice(rules.short_name, change, str(key), rules_in_brief(rules)))
    make_default = partial(session.switcher.make_default, game.rules)
    default = RULE_SETS[session.settings.rules]
    now = "" if default is game.rules else f" (now {default.short_name})"
    choices.append(Choice("Default", make_default, "d", f"set to {game.rules.short_name}{now}"))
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


def lost_daily(session: Session, day: DayRecord, notice: str) -> ChoiceScreen:
    """The dialog for a lost daily deal.

    It opens unasked, so no choice has a key: the player may have meant that key for the table.
    """
    gentler = [
        Choice(
            f"The same deal under {rules.short_name} rules",
            partial(session.switcher.start, session.game.history.deal, rules),
        )
        for rules in gentler_than(session.game.rules)
    ]
    return ChoiceScreen("Daily", [Choice(goal_in_words(day), lambda: None), *gentler], notice)

"""Fills each dialog from the session, and says what its choices do."""

import asyncio
from collections.abc import Callable
from functools import partial

from flowertui.bindings import Keymap
from flowertui.model.moves import Area
from flowertui.model.rules import RULE_SETS, Build
from flowertui.session import reports
from flowertui.session.commands import COMMANDS, Command, shown_value
from flowertui.session.export import EXPORTS
from flowertui.session.session import Session
from flowertui.session.statistics import check_starts
from flowertui.session.typed import completions
from flowertui.session.voice import News
from flowertui.storage.settings import FLOWERS
from flowertui.widgets.dialogs.base import Dialog
from flowertui.widgets.dialogs.help import help_rows
from flowertui.widgets.dialogs.menu import Item, Menu
from flowertui.widgets.dialogs.page import Page, report_rows
from flowertui.widgets.dialogs.picker import Picker
from flowertui.widgets.dialogs.prompt import Prompt

_REMEMBERED_LINES = 50
_EXPORT_LABELS = (
    "The board, as text",
    "The board, for Freecell Solver",
    "The board, for Solvitaire",
    "The moves so far",
)


class Dialogs:
    def __init__(self, session: Session, keymap: Keymap, perform: Callable[[str], None]) -> None:
        self._session, self._keymap, self._perform = session, keymap, perform
        self._dialog: Dialog | None = None
        self._typed: list[str] = []
        self._checking: asyncio.Task[None] | None = None
        self._finder: Prompt | None = None

    @property
    def current(self) -> Dialog | None:
        return self._dialog if self._dialog and self._dialog.is_open else None

    @property
    def sought(self) -> str:
        """What has been typed into Find so far."""
        return self._finder.text if self._finder and self._finder.is_open else ""

    def rest(self) -> None:
        """Stop any work done for a dialog that is gone."""
        if self._checking and not self.current:
            self._checking.cancel()
            self._checking = None

    def prompt(self, text: str = "") -> None:
        def submit(line: str) -> None:
            self._typed = [*self._typed, line][-_REMEMBERED_LINES:]
            self._perform(line)

        example = "a move such as 7h-3, or a command. Tab completes"
        complete = partial(completions, self._session)
        self._dialog = Prompt(
            ":", submit, example=example, text=text, complete=complete, earlier=self._typed
        )

    def find(self, submit: Callable[[str], None]) -> None:
        example = "a card, rank or suit (7h, 7, h); Enter alone: those needed next"
        self._dialog = self._finder = Prompt("Find: ", submit, example=example)

    def menu(self) -> None:
        commands = [command for command in COMMANDS.values() if command.name != "menu"]
        self._dialog = Menu("Menu", lambda: list(map(self._menu_item, commands)), columns=2)

    def _menu_item(self, command: Command) -> Item:
        session, key = self._session, self._keymap.label(command.name)
        value = shown_value(session, command.setting) if command.setting else ""
        if command.name == "rules":
            value = session.game.rules.short_name
        return Item(
            command.title,
            partial(self._perform, command.name),
            note=f"{value} [{key}]".strip() if key else value,
            key=key,
            enabled=command.applies(session),
            stays=bool(command.setting),
        )

    def confirm(self, title: str, then: Callable[[], None]) -> None:
        if not self._session.game.is_under_way:
            then()
            return
        items = [Item("Yes, deal", then, "y", "y"), Item("No, play on", lambda: None, "n", "n")]
        is_kept = self._session.autosave.can_keep()
        preface = f"Leave this game? {'Recent games keeps it' if is_kept else 'It is not saved'}."
        self._dialog = Menu(title, lambda: items, preface=preface)

    def rules(self) -> None:
        session = self._session

        def items() -> list[Item]:
            choices = []
            for key, rules in enumerate(RULE_SETS.values(), 1):
                how = (
                    "anything goes"
                    if rules.build is Build.ANY_CARD
                    else f"down {rules.build.value}"
                )
                label = f"{key}  {rules.name}" + " (default)" * (rules.id == session.settings.rules)
                choices.append(
                    Item(label, partial(session.game.change_rules, rules), how, str(key))
                )
            label = f"d  Make default: {session.game.rules.short_name}"
            return [*choices, Item(label, partial(self._perform, "default"), key="d")]

        start = list(RULE_SETS).index(session.game.rules.id)
        preface = "Cards stay put, and undo takes the change back."
        self._dialog = Menu("Rules", items, preface=preface, start=start)

    def hopeless_deal(self) -> None:
        session, history = self._session, self._session.game.history
        all_rules = list(RULE_SETS.values())
        offers: dict[str, Callable[[], None]] = {
            f"The same deal under {rules.short_name} rules": partial(
                session.start, history.deal, rules
            )
            for rules in all_rules[all_rules.index(history.start.rules) + 1 :]
        }
        offers |= {"A new deal": session.start_random, "An easy deal": session.start_easy}
        items = [
            Item(label, action, str(key), str(key))
            for key, (label, action) in enumerate(offers.items(), 1)
        ]
        preface = f"{session.voice.messages.pop()}. Try gentler rules, or another deal."
        self._dialog = Menu("No rescue", lambda: items, preface=preface)

    def recent(self) -> None:
        session, items = self._session, []
        for record in session.recent_games():
            which, progress = reports.game_in_words(record)
            items.append(Item(which, partial(session.reopen, record), progress))
        self._dialog = Menu("Recent games", lambda: items)

    def export(self, command: str) -> None:
        """Asks what to export, for `export` or `copy`."""
        then = self.prompt if command == "export" else self._perform
        items = [
            Item(label, partial(then, f"{command} {what} "))
            for what, label in zip(EXPORTS, _EXPORT_LABELS, strict=True)
        ]
        self._dialog = Menu(COMMANDS[command].title, lambda: items)

    def flower(self) -> None:
        keep = partial(self._session.change, "flower")
        self._dialog = Picker(FLOWERS, self._session.settings.flower, keep)

    def statistics(self) -> None:
        session = self._session
        lines: list[str] = []

        def update() -> None:
            lines[:] = reports.statistics_lines(session.store.played(), session.today())
            session.voice.broadcast(News.STATUS)

        update()
        self._dialog = Page("Statistics", partial(report_rows, lines))
        # Not the deal on the table: its verdict is the player's to ask for.
        current = session.autosave.record.board
        work = partial(check_starts, session.store, session.client, skip=current, progress=update)
        self._checking = asyncio.create_task(work())

    def help(self) -> None:
        keymap, rules = self._keymap, self._session.game.rules
        label = keymap.label
        moving = (
            "Press the key beside a card, then the key of its target: a bed's,"
            f" {label('foundation')} for its foundation or {label('bouquet')} for the bouquet."
            " Or use the arrows and Enter, or the mouse. Places that will take the card light up."
        )
        keys = [
            (keymap.run_of(Area.BED), "A bed"),
            (f"{label('slot1')}..{label('slot16')}", "A card of the bouquet"),
            (keymap.run_of(Area.FOUNDATION), "Take from a foundation"),
            ("".join(map(label, ("left", "up", "down", "right"))), "Move the cursor"),
            (label("select"), "Pick up, put down"),
            ("Esc", "Put back"),
            *((label(name), command.title) for name, command in COMMANDS.items() if label(name)),
        ]
        explanation = reports.rules_in_words(rules)
        self._dialog = Page("Help", lambda look: help_rows(look, rules, moving, explanation, keys))

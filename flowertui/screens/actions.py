"""What the full screen does for each command. Most of its own handlers open a dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App
from textual.screen import Screen

from flowertui.model import Card
from flowertui.results.calendar import parse_month
from flowertui.results.standings import Period, parse_period
from flowertui.results.summaries import share_line
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs import choices
from flowertui.screens.dialogs.help import HelpScreen
from flowertui.screens.dialogs.help_pages import for_game
from flowertui.screens.dialogs.menu import MenuScreen
from flowertui.screens.dialogs.pause import PauseScreen
from flowertui.screens.dialogs.picker import PickerScreen
from flowertui.screens.dialogs.prompt import CommandPrompt, ask_what_to_find
from flowertui.screens.dialogs.report import StatisticsScreen, TextScreen
from flowertui.screens.dialogs.settings import open_settings
from flowertui.session.command_line import CommandLine, Handler, shared_handlers, when_bare
from flowertui.session.commands import when_results_are_known
from flowertui.session.export import export_as_text, exported
from flowertui.session.switcher import EASY_KIND


class Actions:
    """The actions are the game screen's command line, with the handlers that need a screen."""

    def __init__(self, app: App[Any], ui: UiContext, mark_found: Callable[[list[Card]], None]):
        self._app, self._ui = app, ui
        self._session = session = ui.session
        shared = shared_handlers(session)
        own: dict[str, Handler] = {
            "game": lambda _: self._new_game(),
            "new": when_bare(partial(self._deal_or_ask, shared["new"]), shared["new"]),
            "easy": lambda _: self._deal_or_ask(shared["easy"], EASY_KIND),
            "deal": when_bare(self._new_game, shared["deal"]),
            "recent": when_bare(
                lambda: self._offer(choices.recent_games(session.switcher)), shared["recent"]
            ),
            "rules": when_bare(lambda: self._offer(choices.rule_sets(session)), shared["rules"]),
            "flower": when_bare(lambda: self._open(PickerScreen(ui, "flower")), shared["flower"]),
            "settings": partial(open_settings, app, ui),
            "send": lambda _: self._send("send"),
            "export": when_bare(
                partial(self._send, "export"),
                self._show_export if session.is_hosted else shared["export"],
            ),
            "copy": when_bare(partial(self._send, "copy"), self._copy),
            "find": partial(ask_what_to_find, app, session.game, session.messages, mark_found),
            "calendar": partial(self._daily, "calendar"),
            "learn": partial(self._teach, "learn"),
            "puzzle": partial(self._teach, "puzzle"),
            "practice": partial(self._teach, "practice"),
            "stats": lambda _: self._open(StatisticsScreen(session)),
            "board": partial(self._daily, "board"),
            "name": when_bare(partial(self._daily, "name", ""), shared["name"]),
            "help": lambda _: self._open(HelpScreen(ui.appearance, for_game(ui)), self.run_command),
            "menu": lambda _: self._open(MenuScreen(ui), self._command_line.run_line),
            "review": lambda _: self._review(),
            "pause": lambda _: self._open(PauseScreen(session)),
            "prompt": self._prompt,
            "share": lambda _: when_results_are_known(session, self._share),
            "redraw": lambda _: app.call_later(app.run_action, "redraw"),
            "quit": lambda _: app.exit(),
        }
        self._command_line = CommandLine(session.game, session.messages, shared | own)

    def run_command(self, name: str) -> None:
        self._command_line.run_command(name)

    def press(self, name: str) -> None:
        """Run a command for its key. A capital gets a second look, since Caps Lock may be on."""
        session, key = self._session, self._ui.keymap.label(name)
        is_help_free = session.autosave.record.helped or session.game.position.is_won
        is_capital = len(key) == 1 and key.isupper()
        if is_capital and name == "easy":
            self._new_game(EASY_KIND)
        elif is_capital and name == "rescue" and not is_help_free:
            self._offer(choices.confirm_help("Rescue", session.dealer.rescue))
        elif is_capital and name == "redo" and not session.game.can_redo:
            session.messages.say("Nothing to redo. Is Caps Lock on?")
        else:
            self.run_command(name)

    def offer_gentler_rules(self) -> None:
        self._offer(choices.gentler_rules(self._session))

    def offer_daily_choice(self) -> None:
        daily = self._session.daily
        if daily.lost and (announcement := daily.take_announcement()):
            self._offer(choices.lost_daily(self._session, daily.lost, announcement))

    def _open(self, screen: Screen[Any], then: Callable[[Any], object] | None = None) -> None:
        """Push `screen`, and pass its result to `then` unless it is cancelled."""

        def on_close(result: object) -> None:
            if then and result is not None:
                then(result)

        self._app.push_screen(screen, on_close)

    def _offer(self, dialog: Screen[Callable[[], object]]) -> None:
        self._open(dialog, lambda chosen: chosen())

    def _new_game(self, kind: str = "") -> None:
        from flowertui.screens.dialogs.new_game import NewGameScreen  # an undo need not load it

        self._offer(NewGameScreen(self._session, kind))

    def _deal_or_ask(self, deal: Handler, kind: str = "") -> None:
        if self._session.game.is_under_way:
            self._new_game(kind)
        else:
            deal("")

    def _prompt(self, text: str) -> None:
        self._open(CommandPrompt(self._ui, self._session.game, text), self._command_line.run_line)

    def _daily(self, command: str, when: str) -> None:
        from flowertui.screens.dialogs.daily import DailyScreen, Part  # an undo need not load it

        session, part = self._session, Part(command)
        if part is not Part.CALENDAR:
            session.ranking.hosts_board()  # refuses if there is none
        if part is Part.BOARD:
            period = parse_period(when, session.today())
        else:
            period = Period(parse_month(when, session.today()), is_month=False)
        self._offer(DailyScreen(session, period, part))

    def _teach(self, command: str, argument: str) -> None:
        from flowertui.screens.lesson import begin  # laying out the lessons takes a moment

        begin(self._app, self._ui, command, argument)

    def _review(self) -> None:
        from flowertui.screens.review import ReviewScreen  # most games never need it

        self._open(ReviewScreen(self._ui), self.run_command)

    def _send(self, command: str) -> None:
        from flowertui.screens.dialogs.share import ShareScreen  # an undo need not load it

        self._open(ShareScreen(self._ui, command), lambda chosen: self._send_chosen(*chosen))

    def _send_chosen(self, command: str, what: str) -> None:
        if command == "export" and not self._session.is_hosted:
            self._prompt(f"export {what} ")  # for the file's name
        else:
            self._command_line.run_command(command, what)

    def _copy(self, what: str) -> None:
        text = exported(self._session.game, what.strip())
        self._to_clipboard(text, "Sent to the clipboard, if your terminal allows it (OSC 52)")

    def _show_export(self, what: str) -> None:
        self._open(TextScreen(export_as_text(self._session.game, what)))

    def _share(self) -> None:
        line = share_line(self._session.autosave.record, self._session.store)
        self._to_clipboard(line, f"Sent to the clipboard:\n{line}")

    def _to_clipboard(self, text: str, confirmation: str) -> None:
        if self._ui.capabilities.in_screen:  # GNU screen passes no OSC 52 on, and spills a long one
            self._open(TextScreen(text))
        else:
            self._app.copy_to_clipboard(text)
            self._session.messages.say(confirmation)

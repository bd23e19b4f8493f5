"""What the full screen does for each command. Most of its own handlers open a dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App
from textual.screen import Screen

from flowertui.model import Card
from flowertui.results.calendar import parse_month
from flowertui.results.summaries import share_line
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs import choices
from flowertui.screens.dialogs.calendar import CalendarScreen, lost_daily
from flowertui.screens.dialogs.help import HelpScreen
from flowertui.screens.dialogs.help_pages import for_game
from flowertui.screens.dialogs.leaderboard import LeaderboardScreen
from flowertui.screens.dialogs.menu import MenuScreen
from flowertui.screens.dialogs.pause import PauseScreen
from flowertui.screens.dialogs.picker import PickerScreen
from flowertui.screens.dialogs.prompt import CommandPrompt, ask_what_to_find
from flowertui.screens.dialogs.report import StatisticsScreen, TextScreen
from flowertui.screens.dialogs.settings import open_settings
from flowertui.session.command_line import CommandLine, Handler, shared_handlers, when_bare
from flowertui.session.commands import when_results_are_known
from flowertui.session.export import export_as_text, exported


class Actions:
    """The actions are the game screen's command line, with the handlers that need a screen."""

    def __init__(self, app: App[Any], ui: UiContext, mark_found: Callable[[list[Card]], None]):
        self._app, self._ui = app, ui
        self._session = session = ui.session
        shared = shared_handlers(session)
        own: dict[str, Handler] = {
            "new": when_bare(
                partial(self._confirm, "New deal", session.switcher.start_random), shared["new"]
            ),
            "game": lambda _: self._offer(choices.rule_sets(session)),
            "easy": lambda _: self._confirm("New easy deal", session.switcher.start_easy),
            "deal": when_bare(partial(self._prompt, "deal "), shared["deal"]),
            "recent": when_bare(
                lambda: self._offer(choices.recent_games(session.switcher)), shared["recent"]
            ),
            "rules": when_bare(lambda: self._offer(choices.rule_sets(session)), shared["rules"]),
            "flower": when_bare(lambda: self._open(PickerScreen(ui, "flower")), shared["flower"]),
            "settings": partial(open_settings, app, ui),
            "export": when_bare(
                lambda: self._offer(choices.formats("export", self._prompt)), shared["export"]
            ),
            "copy": when_bare(partial(self._ask_format, "copy"), self._copy),
            "find": partial(ask_what_to_find, app, session.game, session.messages, mark_found),
            "calendar": self._calendar,
            "learn": partial(self._teach, "learn"),
            "puzzle": partial(self._teach, "puzzle"),
            "practice": partial(self._teach, "practice"),
            "stats": lambda _: self._open(StatisticsScreen(session)),
            "board": lambda _: self._open(LeaderboardScreen(session.ranking), self.run_command),
            "help": lambda _: self._open(HelpScreen(ui.appearance, for_game(ui)), self.run_command),
            "menu": lambda _: self._open(MenuScreen(ui), self._command_line.run_line),
            "review": lambda _: self._review(),
            "pause": lambda _: self._open(PauseScreen(session)),
            "prompt": self._prompt,
            "send": lambda _: self._ask_format("copy"),
            "share": lambda _: when_results_are_known(session, self._share),
            "redraw": lambda _: app.call_later(app.run_action, "redraw"),
            "quit": lambda _: app.exit(),
        }
        if session.is_hosted:
            own["export"] = when_bare(partial(self._ask_format, "export"), self._show_export)
            own["name"] = when_bare(partial(self._prompt, "name "), shared["name"])
        self._command_line = CommandLine(session.game, session.messages, shared | own)

    def run_command(self, name: str) -> None:
        self._command_line.run_command(name)

    def press(self, name: str) -> None:
        """Run a command for its key. A capital gets a second look, since Caps Lock may be on."""
        session, key = self._session, self._ui.keymap.label(name)
        is_help_free = session.autosave.record.helped or session.game.position.is_won
        is_capital = len(key) == 1 and key.isupper()
        if is_capital and name == "easy":
            self._offer(choices.confirm(session, "New easy deal", session.switcher.start_easy))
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
            self._offer(lost_daily(self._session, daily.lost, announcement))

    def _open(self, screen: Screen[Any], then: Callable[[Any], object] | None = None) -> None:
        """Push `screen`, and pass its result to `then` unless it is cancelled."""

        def on_close(result: object) -> None:
            if then and result is not None:
                then(result)

        self._app.push_screen(screen, on_close)

    def _offer(self, dialog: choices.ChoiceScreen) -> None:
        self._open(dialog, lambda chosen: chosen())

    def _confirm(self, title: str, then: Callable[[], None]) -> None:
        if self._session.game.is_under_way:
            self._offer(choices.confirm(self._session, title, then))
        else:
            then()

    def _prompt(self, text: str) -> None:
        self._open(CommandPrompt(self._ui, self._session.game, text), self._command_line.run_line)

    def _calendar(self, month: str) -> None:
        day = parse_month(month, self._session.today())
        self._open(CalendarScreen(self._session, day), self._session.switcher.start_daily)

    def _teach(self, command: str, argument: str) -> None:
        from flowertui.screens.lesson import begin  # laying out the lessons takes a moment

        begin(self._app, self._ui, command, argument)

    def _review(self) -> None:
        from flowertui.screens.review import ReviewScreen  # most games never need it

        self._open(ReviewScreen(self._ui), self.run_command)

    def _ask_format(self, command: str) -> None:
        self._offer(choices.formats(command, self._command_line.run_line))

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

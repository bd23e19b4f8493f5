"""The commands that the full screen carries out its own way, most of them through a dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App
from textual.screen import Screen

from flowertui.model import Card
from flowertui.results.calendar import parse_month
from flowertui.results.summaries import share_line
from flowertui.screens import dialogs
from flowertui.screens.context import UiContext
from flowertui.session import find
from flowertui.session.command_line import run_line
from flowertui.session.commands import Ways, run_command
from flowertui.session.export import export_as_text, exported


class Actions:
    def __init__(self, app: App[Any], ui: UiContext, show: Callable[[list[Card]], None]) -> None:
        self._app, self._ui, self._session, self._show = app, ui, ui.session, show
        session = ui.session
        bare: dict[str, Callable[[], object]] = {
            "new": partial(self._confirm, "New deal", session.start_random),
            "easy": partial(self._confirm, "New easy deal", session.start_easy),
            "deal": partial(self._prompt, "deal "),
            "export": lambda: self._offer(dialogs.choices.formats("export", self._prompt)),
            "recent": lambda: self._offer(dialogs.choices.recent_games(session)),
            "rules": lambda: self._offer(dialogs.choices.rule_sets(session, self.run_command)),
            "flower": lambda: self._open(dialogs.picker.PickerScreen(ui), self._keep_flower),
            "stats": lambda: self._open(dialogs.report.StatisticsScreen(ui)),
            "board": lambda: self._open(
                dialogs.leaderboard.LeaderboardScreen(session.ranking), self.run_command
            ),
            "menu": lambda: self._open(
                dialogs.menu.MenuScreen(ui, self.run_command), self.run_command
            ),
            "help": lambda: self._open(dialogs.help.HelpScreen(ui)),
            "review": self._review,
            "pause": lambda: self._open(dialogs.pause.PauseScreen(session)),
            "prompt": self._prompt,
            "share": partial(session.when_results_are_known, self._share),
            "redraw": partial(app.call_later, app.run_action, "redraw"),
            "quit": app.exit,
        }
        always: dict[str, Callable[[str], object]] = {
            "copy": self._copy,
            "find": self._find,
            "calendar": self._calendar,
            **{name: partial(self._learn, name) for name in ("learn", "puzzle")},
        }
        if session.is_hosted:
            always["export"], bare["name"] = self._show_export, partial(self._prompt, "name ")
        self._ways = Ways(always, bare)

    @property
    def has_dialog(self) -> bool:
        return any(screen.is_modal for screen in self._app.screen_stack)

    def run_command(self, name: str, argument: str = "") -> None:
        run_command(self._session, self._ways, name, argument)

    def press(self, name: str) -> None:
        """A command by its key. A capital may be a small letter with Caps Lock on."""
        session, key = self._session, self._ui.keymap.label(name)
        is_free = session.autosave.record.helped or session.game.position.is_won
        if len(key) > 1 or not key.isupper():
            self.run_command(name)
        elif name == "easy":
            self._offer(dialogs.choices.confirm(session, "New easy deal", session.start_easy))
        elif name == "rescue" and not is_free:
            self._offer(dialogs.choices.confirm_help("Rescue", session.dealer.rescue))
        elif name == "redo" and not session.game.can_redo:
            session.messages.say("Nothing to redo. Is Caps Lock on?")
        else:
            self.run_command(name)

    def offer_gentler_rules(self) -> None:
        self._offer(dialogs.choices.gentler_rules(self._session))

    def offer_daily_choice(self) -> None:
        daily = self._session.daily
        if daily.lost and not self.has_dialog and (notice := daily.take_announcement()):
            self._offer(dialogs.calendar.lost_daily(self._session, daily.lost, notice))

    def _calendar(self, month: str) -> None:
        session = self._session
        day = parse_month(month, session.today())
        self._open(dialogs.calendar.CalendarScreen(session, day), session.start_daily)

    def _open(self, screen: Screen[Any], then: Callable[[Any], object] | None = None) -> None:
        def closed(result: object) -> None:
            if then and result is not None:
                then(result)

        self._app.push_screen(screen, closed)

    def _offer(self, choices: Screen[Callable[[], object]]) -> None:
        self._open(choices, lambda chosen: chosen())

    def _confirm(self, title: str, then: Callable[[], None]) -> None:
        if self._session.game.is_under_way:
            self._offer(dialogs.choices.confirm(self._session, title, then))
        else:
            then()

    def _prompt(self, text: str = "") -> None:
        prompt = dialogs.prompt.CommandPrompt(self._ui, text)
        self._open(prompt, partial(run_line, self._session, self._ways))

    def _learn(self, command: str, argument: str) -> None:
        from flowertui.screens.lesson import begin

        begin(self._app, self._ui, command, argument)

    def _review(self) -> None:
        from flowertui.screens.review import ReviewScreen

        self._open(ReviewScreen(self._ui), self.run_command)

    def _keep_flower(self, colour: str) -> None:
        self._session.preferences.change("flower", colour)

    def _find(self, text: str) -> None:
        def show(sought: str) -> None:
            game = self._session.game
            self._show(find.matching(sought) if sought else find.needed_next(game))
            run_command(self._session, Ways({}, {}), "find", sought)

        if text:
            show(text)
        else:
            self._open(dialogs.prompt.FindPrompt(self._show), show)

    def _copy(self, what: str) -> None:
        if what:
            text = exported(self._session.game, what.strip())
            self._to_clipboard(text, "Sent to the clipboard, if your terminal allows it (OSC 52)")
        else:
            self._offer(
                dialogs.choices.formats("copy", partial(run_line, self._session, self._ways))
            )

    def _show_export(self, what: str) -> None:
        if what:
            self._open(dialogs.report.TextScreen(export_as_text(self._session.game, what)))
        else:
            self._offer(
                dialogs.choices.formats("export", partial(run_line, self._session, self._ways))
            )

    def _share(self) -> None:
        line = share_line(self._session.autosave.record, self._session.store)
        self._to_clipboard(line, f"Sent to the clipboard:\n{line}")

    def _to_clipboard(self, text: str, done: str) -> None:
        if self._ui.capabilities.in_screen:  # GNU screen passes no OSC 52 on, and spills a long one
            self._open(dialogs.report.TextScreen(text))
        else:
            self._app.copy_to_clipboard(text)
            self._session.messages.say(done)

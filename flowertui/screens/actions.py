"""The commands that the full screen does its own way."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from flowertui.bindings import Keymap
from flowertui.screens.dialogs import Dialogs
from flowertui.screens.view import TableView
from flowertui.session import finding
from flowertui.session.commands import Ways
from flowertui.session.export import exported
from flowertui.session.reports import result_line
from flowertui.session.session import Session
from flowertui.session.typed import perform
from flowertui.session.voice import News


class Host(Protocol):
    """What the game needs of the application around it."""

    has_left: bool

    def leave(self) -> None: ...
    def pause(self) -> None: ...
    def clean_window(self) -> None: ...
    def copy_to_clipboard(self, text: str) -> None: ...


class Actions:
    def __init__(self, session: Session, keymap: Keymap, view: TableView, host: Host) -> None:
        self._session, self._view, self._host = session, view, host
        self.dialogs = Dialogs(session, keymap, self.perform)
        session.voice.listen(self._hear)

    def _hear(self, news: News) -> None:
        if news is News.HOPELESS_DEAL:
            self.dialogs.hopeless_deal()

    def perform(self, line: str) -> None:
        session, dialogs = self._session, self.dialogs
        bare: dict[str, Callable[[], object]] = {
            "new": partial(dialogs.confirm, "New deal", session.start_random),
            "easy": partial(dialogs.confirm, "New easy deal", session.start_easy),
            "deal": partial(dialogs.prompt, "deal "),
            "export": partial(dialogs.export, "export"),
            "recent": dialogs.recent,
            "rules": dialogs.rules,
            "flower": dialogs.flower,
            "stats": dialogs.statistics,
            "prompt": dialogs.prompt,
            "menu": dialogs.menu,
            "help": dialogs.help,
            "review": self._review,
            "share": self._share,
            "redraw": self._host.clean_window,
            "quit": self._host.leave,
        }
        perform(session, Ways({"copy": self._copy, "find": self._find}, bare), line)
        self._view.dress()

    def _find(self, text: str) -> None:
        def show(sought: str) -> None:
            game = self._session.game
            self._view.found = finding.matching(sought) if sought else finding.needed_next(game)
            perform(self._session, Ways({}, {}), f"find {sought}")

        if text:
            show(text)
        else:
            self.dialogs.find(show)

    def _copy(self, what: str) -> None:
        if what:
            self._host.copy_to_clipboard(exported(self._session.game, what.strip()))
            self._session.voice.say("Sent to the clipboard, if your terminal allows it (OSC 52)")
        else:
            self.dialogs.export("copy")

    def _share(self) -> None:
        line = result_line(self._session.autosave.record, self._session.store.played())
        self._host.copy_to_clipboard(line)
        self._session.voice.say(f"Sent to the clipboard:\n{line}")

    def _review(self) -> None:
        self._view.review = self._session.review()
        self._view.review.listen(lambda _: self._session.voice.broadcast(News.STATUS))
        self._view.review.go(0)

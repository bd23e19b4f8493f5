"""The game as lines of text, for screen readers, dumb terminals and pipes."""

import asyncio
import os
import textwrap
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from threading import Thread

from flowertui.model import Card, Suit
from flowertui.model.errors import printable
from flowertui.model.events import (
    Dealt,
    Event,
    MoveDone,
    MoveRefused,
    Redone,
    RulesChanged,
    Undone,
)
from flowertui.session import reports
from flowertui.session.clock import minutes
from flowertui.session.commands import COMMANDS, Ways
from flowertui.session.export import exported
from flowertui.session.session import Session
from flowertui.session.statistics import check_starts
from flowertui.session.typed import perform
from flowertui.session.voice import Manner, News
from flowertui.storage.settings import Settings
from flowertui.terminal.abilities import Abilities
from flowertui.widgets.art.charset import Charset

_WIDTH = 78
_LONGEST_LINE = 1 << 16
_HOW_TO_MOVE = "Type a card and its target: 7h-3 (bed 3), as-f (foundation), kd-b (bouquet)."


def manner(settings: Settings) -> Manner:
    return Manner()


async def play(session: Session, abilities: Abilities) -> int:
    await PlainGame(session, Charset(abilities.charset)).run()
    return 0


class PlainGame:
    def __init__(self, session: Session, charset: Charset) -> None:
        self._session, self._charset = session, charset
        self._is_over = False
        self._has_changed = True
        self._follow_up: Callable[[], Awaitable[None]] | None = None
        bare: dict[str, Callable[[], object]] = {
            "show": self._show,
            "help": self._help,
            "rules": self._explain_rules,
            "recent": self._recent,
            "stats": lambda: self._later(self._statistics),
            "review": self._review,
            "share": self._share,
            "quit": self._quit,
        }
        self._ways = Ways({"copy": self._copy}, bare)
        session.voice.listen(self._hear_news)
        session.game.listen(self._hear)

    async def run(self) -> None:
        self._show()
        self._write(f"{_HOW_TO_MOVE} Also: hint, undo, show, help, quit.")
        lines = _read_lines()
        await self._report()
        while not self._is_over:
            if os.isatty(0):
                print("> ", end="", flush=True)
            if (line := await lines.get()) is None:
                return
            await self.obey(line)

    async def obey(self, line: str) -> None:
        session = self._session
        session.clock.wake()
        settings = session.settings
        if line.strip().lower() in ("", "play"):
            session.dealer.play_hint()
        elif not line.lstrip().startswith("#"):
            perform(session, self._ways, line)
        self._has_changed |= session.settings is not settings
        await session.dealer.finish()
        if work := self._follow_up:
            self._follow_up = None
            await work()
        await self._report()

    async def _report(self) -> None:
        session = self._session
        lines = list(session.voice.messages)
        session.voice.messages.clear()
        if lines and session.dealer.hint:
            lines.append("An empty line plays it.")
        if self._has_changed and (remark := session.remark):
            lines.append(remark)
        if self._has_changed and session.dealer.verdict and not session.game.position.is_won:
            lines.append(f"Verdict: {await session.dealer.settled_verdict()}")
        self._has_changed = False
        self._write(*lines)

    def _hear_news(self, news: News) -> None:
        if news is News.HOPELESS_DEAL:
            self._session.voice.say(
                "Try gentler rules, as in 'rules moon', or a new deal with 'new'"
            )

    def _hear(self, event: Event) -> None:
        history = self._session.game.history
        moves = f"Moves {history.state.moves}"
        match event:
            case Dealt():
                self._show()
            case MoveDone(before, done):
                tops = [bed[-1] for bed in self._session.game.position.beds if bed]
                news = [card.label for card in tops if card not in (*before.tops(), done[0].card)]
                uncovered = f", uncovering {' '.join(news)}" if news else ""
                self._write(f"{', '.join(move.label for move in done)}{uncovered}. {moves}")
            case RulesChanged() if (
                history.state.position != history.state_at(history.cursor - 1).position
            ):
                self._show()
            case Undone(1):
                self._write(f"Undid {history.steps[history.cursor].label}. {moves}")
            case Redone(1):
                self._write(f"Redid {history.done[-1].label}. {moves}")
            case Undone() | Redone():
                self._show()
        self._has_changed |= not isinstance(event, MoveRefused)

    def _show(self) -> None:
        game = self._session.game
        position, history = game.position, game.history

        def names(cards: Iterable[Card]) -> str:
            return " ".join("??" if c in game.face_down else c.label for c in cards) or "empty"

        homes = (f"{s.name.lower()} {names(position.foundation(s)[-1:])}" for s in Suit)
        self._write(
            f"{history.deal.title}, {game.rules.name}, Moves {history.state.moves},"
            f" {minutes(self._session.clock.seconds)}",
            f"Foundations: {', '.join(homes)}",
            *(f"Bed {number}: {names(bed)}" for number, bed in enumerate(position.beds, 1)),
            f"Bouquet: {names(position.bouquet)}",
        )

    def _help(self) -> None:
        self._explain_rules()
        self._write(
            _HOW_TO_MOVE, "A bed is listed bottom card first.", f"{'show':26}Show the table"
        )
        for command in COMMANDS.values():
            if not command.screen_only:
                self._write(f"{f'{command.name} {command.argument}':26}{command.title}")

    def _explain_rules(self) -> None:
        rules = self._session.game.rules
        self._write(*textwrap.wrap(f"{rules.name}: {reports.rules_in_words(rules)}", _WIDTH))

    def _recent(self) -> None:
        for number, record in enumerate(self._session.recent_games(), 1):
            self._write(f"recent {number}: {', '.join(reports.game_in_words(record))}")

    def _later(self, work: Callable[[], Awaitable[None]]) -> None:
        self._follow_up = work

    async def _statistics(self) -> None:
        session = self._session
        await check_starts(session.store, session.client, skip=session.autosave.record.board)
        self._write(*reports.statistics_lines(session.store.played(), session.today()))

    def _review(self) -> None:
        review = self._session.review()

        async def read_out() -> None:
            for index in range(review.last + 1):
                review.go(index)
                await review.finish()
                self._write(review.comment)

        self._later(read_out)

    def _share(self) -> None:
        self._write(
            reports.result_line(self._session.autosave.record, self._session.store.played())
        )

    def _copy(self, what: str) -> None:
        """Plain mode sends no escape sequences, so the text is shown to be copied by hand."""
        self._write(*exported(self._session.game, what or "text").splitlines())

    def _quit(self) -> None:
        self._is_over = True

    def _write(self, *lines: str) -> None:
        for line in lines:
            print(self._charset.convert("\n".join(map(printable, line.split("\n")))), flush=True)


def _read_lines() -> asyncio.Queue[str | None]:
    """Standard input, which may be a file, read by a thread. None marks its end."""
    loop, game = asyncio.get_running_loop(), asyncio.current_task()
    lines: asyncio.Queue[str | None] = asyncio.Queue()
    is_terminal = os.isatty(0)

    def read() -> None:
        with suppress(RuntimeError):  # the game has ended, and its loop is closed
            # A file object of our own, as Python cannot exit while a thread holds sys.stdin.
            with (
                suppress(OSError),
                open(0, encoding="utf-8-sig", errors="replace", closefd=False) as file,
            ):
                while line := file.readline(_LONGEST_LINE):
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)
            if game and is_terminal and not os.isatty(0):  # it is gone: wait for no answers
                loop.call_soon_threadsafe(game.cancel)

    Thread(target=read, daemon=True).start()
    return lines

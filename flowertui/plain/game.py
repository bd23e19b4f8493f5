"""A session in which each typed line gets its answer in lines."""

import asyncio
import textwrap
from collections.abc import Awaitable, Callable, Iterable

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
from flowertui.plain.streams import LONGEST_LINE, Keyboard, Printer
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
_HOW_TO_MOVE = "Type a card and its target: 7h-3 (bed 3), as-f (foundation), kd-b (bouquet)."


def manner(settings: Settings) -> Manner:
    return Manner()


async def play(session: Session, abilities: Abilities) -> int:
    await PlainGame(session, Charset(abilities.charset)).run()
    return 0


class PlainGame:
    def __init__(self, session: Session, charset: Charset) -> None:
        self._session, self._charset = session, charset
        self._printer = Printer()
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
        game = asyncio.current_task()
        keyboard = Keyboard(hung_up=lambda: game and game.cancel())  # and wait for no answers
        await self._report()
        while not self._is_over:
            if keyboard.is_terminal:
                self._printer.write("> ")
            await self._printer.drain()
            if (line := await keyboard.line()) is None:
                return
            await self.obey(line)
        await self._printer.drain()

    async def obey(self, line: str) -> None:
        session = self._session
        session.clock.wake()
        settings = session.settings
        if len(line) > LONGEST_LINE:
            session.voice.say(f"A line of over {LONGEST_LINE:,} characters is left out")
        elif line.strip().lower() in ("", "play"):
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
        self._write("Checking which of your deals could have been won...")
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
        rows = [printable(row) + "\n" for line in lines for row in line.split("\n")]
        if rows:
            self._printer.write(self._charset.convert("".join(rows)))

"""A session in which each typed line gets its answer in lines."""

import asyncio
import textwrap
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from flowertui.dealer.review.review import Review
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
from flowertui.model.messages import (
    DealLost,
    InterfaceStyle,
    Notice,
)
from flowertui.plain.review import Write, play_from, read_better_line, read_out
from flowertui.plain.speech import in_words
from flowertui.plain.streams import LONGEST_LINE, Keyboard, Printer
from flowertui.plain.table import legal_moves, table_part, whole_table
from flowertui.results import summaries
from flowertui.results.backfill import backfill_verdicts
from flowertui.results.report import statistics_lines
from flowertui.session.command_line import run_line
from flowertui.session.commands import COMMANDS, Ways
from flowertui.session.export import export_as_text, exported
from flowertui.session.session import Session
from flowertui.storage.settings import Settings
from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.charset import Charset

if TYPE_CHECKING:
    from flowertui.plain.learning import PlainLearning

_WIDTH = 78
_HOW_TO_MOVE = "Type a card and its target: 7h-3 (bed 3), as-f (foundation), kd-b (bouquet)."
_OWN_COMMANDS = {
    "show": "Show the table",
    "show PART": "Show a bed (1 to 6), the bouquet or the foundations",
    "moves": "List the legal moves",
    "last": "Repeat the last answer",
    "better": "Give the better line that the review found",
    "from STEP": "Play on from a step of the review, with help",
}


def interface_style(settings: Settings) -> InterfaceStyle:
    return InterfaceStyle()


async def play(session: Session, capabilities: Capabilities) -> int:
    await PlainGame(session, Charset(capabilities.charset)).run()
    return 0


class PlainGame:
    def __init__(self, session: Session, charset: Charset) -> None:
        self._session, self._charset = session, charset
        self._printer = Printer()
        self._answer: list[str] = []  # to the line in hand
        self._last_answer: list[str] = []
        self._is_over = False
        self._has_changed = True
        self._follow_up: Callable[[], Awaitable[None]] | None = None
        bare: dict[str, Callable[[], object]] = {
            "moves": self._moves,
            "last": self._repeat,
            "help": self._help,
            "rules": self._explain_rules,
            "recent": self._recent,
            "stats": lambda: self._later(self._statistics),
            "board": lambda: self._write(
                *session.ranking.board_lines(), session.ranking.own_line()
            ),
            "review": partial(self._review, read_out),
            "better": partial(self._review, read_better_line),
            "share": partial(session.when_results_are_known, self._share),
            "quit": self._quit,
        }
        self._learning: PlainLearning | None = None
        always: dict[str, Callable[[str], object]] = {
            "show": self._show,
            "copy": self._copy,
            "from": partial(play_from, session),
            **{name: partial(self._learn, name) for name in ("learn", "puzzle")},
        }
        if session.is_hosted:
            always["export"] = lambda what: self._write(export_as_text(session.game, what).rstrip())
        self._ways = Ways(always, bare)
        session.messages.listen(self._on_notice)
        session.game.listen(self._on_game_event)

    async def run(self) -> None:
        self._show()
        if not self._session.store.has_played():
            self._write("New to the game? 'learn' has six lessons of a minute each.")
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
            await self.handle_line(line)
        await self._printer.drain()

    async def handle_line(self, line: str) -> None:
        session = self._session
        session.clock.wake()
        settings = session.settings
        self._last_answer, self._answer = self._answer or self._last_answer, []
        if len(line) > LONGEST_LINE:
            session.messages.say(f"A line of over {LONGEST_LINE:,} characters is left out")
        elif self._learning and self._learning.is_open:
            self._learning.handle_line(line)
        elif line.strip().lower() in ("", "play"):
            session.dealer.play_hint()
        elif not line.lstrip().startswith("#"):
            run_line(session, self._ways, line)
        self._has_changed |= session.settings is not settings
        await session.activity.wait()
        if work := self._follow_up:
            self._follow_up = None
            await work()
        await self._report()

    async def _report(self) -> None:
        session = self._session
        await session.daily.task.wait()
        await session.grader.task.wait()
        lines = session.messages.lines
        session.messages.clear()
        if lines and (hint := session.dealer.hint):
            if hint.has_plan and (plan := session.dealer.plan):
                lines.append(plan.words(session.game.face_down))
            lines.append("An empty line plays it.")
        if self._has_changed and (remark := session.remark):
            lines.append(remark)
        if self._has_changed and (par := session.grader.against_par):
            lines.append(par)
        await session.live_verdict.wait()
        verdict = session.live_verdict.status
        if self._has_changed and verdict and not session.game.position.is_won:
            lines.append(f"Verdict: {verdict.value}")
        self._has_changed = False
        self._write(*lines)

    def _on_notice(self, news: Notice) -> None:
        if isinstance(news, DealLost):
            self._session.messages.say(
                "Try gentler rules, as in 'rules moon', or a new deal with 'new'"
            )

    def _on_game_event(self, event: Event) -> None:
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

    def _show(self, part: str = "") -> None:
        self._write(*(table_part(self._session, part) if part else whole_table(self._session)))

    def _moves(self) -> None:
        self._write(*(list(legal_moves(self._session)) or ["No card can move"]))

    def _repeat(self) -> None:
        self._write(*self._last_answer)

    def _help(self) -> None:
        self._explain_rules()
        self._write(_HOW_TO_MOVE, "A bed is listed bottom card first.")
        self._write(*(f"{name:26}{title}" for name, title in _OWN_COMMANDS.items()))
        for command in COMMANDS.values():
            if not command.screen_only:
                self._write(f"{f'{command.name} {command.argument}':26}{command.title}")

    def _explain_rules(self) -> None:
        rules = self._session.game.rules
        self._write(*textwrap.wrap(f"{rules.name}: {summaries.rules_in_words(rules)}", _WIDTH))

    def _recent(self) -> None:
        for number, record in enumerate(self._session.recent_games(), 1):
            self._write(f"recent {number}: {', '.join(summaries.game_in_words(record))}")

    def _learn(self, command: str, argument: str) -> None:
        from flowertui.plain.learning import PlainLearning  # it would delay the start

        self._learning = PlainLearning(self._session, self._write, self._ways)
        self._learning.begin(command, argument)

    def _later(self, work: Callable[[], Awaitable[None]]) -> None:
        self._follow_up = work

    async def _statistics(self) -> None:
        session = self._session
        self._print("Checking which of your deals could have been won...")
        store, today = session.store, session.today()
        await backfill_verdicts(
            store, session.client, today=today, skip=session.autosave.record.board
        )
        self._write(*statistics_lines(store.played(), today, store.days.lost()))

    def _review(self, read: Callable[[Review, Write], Awaitable[None]]) -> None:
        self._later(partial(read, self._session.review(), self._write))

    def _share(self) -> None:
        self._write(summaries.share_line(self._session.autosave.record, self._session.store))

    def _copy(self, what: str) -> None:
        """Plain mode sends no escape sequences, so the text is shown to be copied by hand."""
        self._write(*exported(self._session.game, what or "text").splitlines())

    def _quit(self) -> None:
        self._is_over = True

    def _write(self, *lines: str) -> None:
        self._answer += lines
        self._print(*lines)

    def _print(self, *lines: str) -> None:
        rows = [printable(row) for line in lines for row in line.split("\n")]
        if self._session.settings.words:
            rows = list(map(in_words, rows))
        if rows:
            self._printer.write(self._charset.convert("\n".join(rows) + "\n"))

"""Plain mode's loop, which reads a line, carries it out, and answers in lines."""

import asyncio
import textwrap
from functools import partial
from typing import TYPE_CHECKING

from flowertui.dealer.dealer import DISCLOSURE
from flowertui.learning.offer import should_offer_lessons
from flowertui.model import Deal
from flowertui.model.errors import printable
from flowertui.model.events import Dealt, Event, MoveRefused, Redone, RulesChanged, Undone
from flowertui.model.messages import DealLost, InterfaceStyle, Notice, ReviewWanted
from flowertui.model.wording import minutes
from flowertui.plain.board import read_out_board, settle_question
from flowertui.plain.replay import CodeJoiner, Replay
from flowertui.plain.review import PlainReview
from flowertui.plain.speech import in_words
from flowertui.plain.streams import LONGEST_LINE, StdinReader, StdoutWriter
from flowertui.plain.table import legal_moves, step_in_words, table_part, whole_table
from flowertui.results.backfill import backfill_verdicts
from flowertui.results.report import statistics_lines
from flowertui.results.summaries import game_in_words, rules_in_words, share_line
from flowertui.session.command_line import CommandLine, Handler, shared_handlers, when_bare
from flowertui.session.commands import COMMANDS, Command, when_results_are_known
from flowertui.session.export import export_as_text, exported
from flowertui.session.session import Session
from flowertui.solver.task import SolverTask
from flowertui.storage.settings import Settings
from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.charset import Charset

if TYPE_CHECKING:
    from flowertui.dealer.review.step_prices import Moment
    from flowertui.learning.tutor import Tutor
    from flowertui.plain.learning import PlainLearning

_WIDTH = 78
_PROMPT = "> "
_HOW_TO_MOVE = "Type a card and its target: 7h-3 (bed 3), as-f (foundation), kd-b (bouquet)."
# The commands that only plain mode has. Help lists `show` in both its forms.
_OWN_COMMANDS = (
    Command("show", "Show the table"),
    Command("show", "Show a bed (1 to 6), the bouquet or the foundations", argument="PART"),
    Command("moves", "List the legal moves"),
    Command("last", "Repeat the last answer"),
    Command("try", "Find the better move for a costly step of the review", argument="[STEP]"),
    Command("better", "Give the better move and line that the review found", argument="[STEP]"),
    Command("from", "Play on from a step of the review, with help", argument="STEP"),
)


def interface_style(settings: Settings) -> InterfaceStyle:
    return InterfaceStyle()


async def play(session: Session, capabilities: Capabilities, asked_for: Deal | None = None) -> int:
    """Run plain mode until the player quits or the input ends, and return the exit status.

    `asked_for` is the deal or board that the command line named, if it named one.
    """
    await Repl(session, Charset(capabilities.charset), asked_for).run()
    return 0


class Repl:
    """The loop answers each line in full, solver and all, before it reads the next."""

    def __init__(self, session: Session, charset: Charset, asked_for: Deal | None = None) -> None:
        self._session, self._charset = session, charset
        self._stdout = StdoutWriter()
        self._answer: list[str] = []  # to the line in hand
        self._last_answer: list[str] = []
        self._has_quit = False
        self._is_prompting = False  # the prompt is the last thing written
        self._has_changed = True  # the game or a setting has, since the last report
        self._has_told_of_finish = False  # that collecting will finish the game
        self._is_waste_owed = False  # a win has been reported, and its waste has not
        self._replay = Replay(session, asked_for)
        self._code_joiner = CodeJoiner()
        self._slow_command = SolverTask(session.tasks)
        self._learning: PlainLearning | None = None
        shared = shared_handlers(session)
        self._review = PlainReview(session, self._slow_command, self._write, self._try_moment)
        own: dict[str, Handler] = {
            "show": self._show,
            "moves": lambda _: self._write(*legal_moves(session.game)),
            "last": lambda _: self._write(*self._last_answer),
            "help": lambda _: self._help(),
            "rules": when_bare(self._explain_rules, shared["rules"]),
            "recent": when_bare(self._list_recent, shared["recent"]),
            "stats": lambda _: self._slow_command.start(self._statistics),
            "board": partial(read_out_board, session, self._slow_command, self._write),
            "review": lambda _: self._review_own_game(),
            "try": self._review.try_again,
            "better": self._review.better,
            "from": self._review.play_from,
            "share": lambda _: when_results_are_known(session, self._share),
            "copy": self._copy,
            "learn": partial(self._teach, "learn"),
            "puzzle": partial(self._teach, "puzzle"),
            "practice": partial(self._teach, "practice"),
            "quit": lambda _: self._quit(),
        }
        if session.is_hosted:
            own["export"] = lambda what: self._write(export_as_text(session.game, what).rstrip())
        commands = COMMANDS | {command.name: command for command in _OWN_COMMANDS}
        self._command_line = CommandLine(session.game, session.messages, shared | own, commands)
        session.messages.listen(self._on_notice)
        session.game.listen(self._on_game_event)

    async def run(self) -> None:
        if not self._session.shared.visit:  # its review has a table of its own
            self._introduce()
        self._show_host_notice(self._session.host_notice.line)
        self._session.host_notice.listen(self._show_host_notice)
        task = asyncio.current_task()
        stdin = StdinReader(hung_up=lambda: task and task.cancel())  # nobody awaits the answer
        self._replay.is_typed = stdin.is_terminal
        settle_question(self._session)
        await self._report()
        await self._report_waste()
        if self._session.shared.visit:
            self._review.read_out()
            await self._slow_command.wait()
        while not self._has_quit:
            if stdin.is_terminal:
                self._stdout.write(_PROMPT)
            self._is_prompting = stdin.is_terminal
            await self._stdout.drain()
            line = await stdin.line()
            self._is_prompting = False
            if line is None:
                break
            await self.handle_line(line)
        self._session.switcher.finish_before_leaving()
        await self._report()
        await self._stdout.drain()

    def _introduce(self) -> None:
        self._show()
        if should_offer_lessons(self._session.store):
            self._write("New to the game? 'learn' has five short lessons to start with.")
        self._write(f"{_HOW_TO_MOVE} Also: hint, undo, show, help, quit.")

    async def handle_line(self, line: str) -> None:
        session = self._session
        session.clock.wake()
        settings_before = session.settings
        self._last_answer = self._answer or self._last_answer
        self._answer = []
        if len(line) > LONGEST_LINE:
            session.messages.say(f"A line of over {LONGEST_LINE:,} characters is left out")
        elif self._replay.take(line):
            if self._learning and self._learning.tutor.is_open:
                self._learning.tutor.leave()
        elif self._learning and self._learning.tutor.is_open:
            self._learning.handle_line(line)
        elif line.strip().lower() in ("", "play"):
            session.dealer.play_hint()
        elif not line.lstrip().startswith("#"):
            self._command_line.run_line(self._code_joiner.joined(line) or "")
        self._has_changed |= session.settings is not settings_before
        await session.activity.task.wait()
        await self._slow_command.wait()
        await self._report()
        await self._report_waste()

    async def _report(self) -> None:
        """Write the messages, and then how the game stands if it has changed."""
        session = self._session
        for task in (session.daily.task, session.grader.task, session.live_verdict.task):
            await task.wait()
        await session.shuttling.task.wait()
        lines = session.messages.lines
        session.messages.clear()
        if lines and (hint := session.dealer.hint):
            if hint.has_plan and (plan := session.dealer.plan):
                lines.append(plan.words(session.game.face_down))
            lines.append("An empty line plays it.")
        if session.dealer.is_disclosing:
            session.dealer.is_disclosing = False
            lines.insert(0, f"{DISCLOSURE}, and its help uses them")
        if self._has_changed:
            lines += filter(None, (self._new_remark(), session.grader.against_par))
            if (status := session.live_verdict.status) and not session.game.position.is_won:
                lines.append(f"Verdict: {status.value}")
            self._is_waste_owed = session.game.position.is_won
        self._has_changed = False
        self._write(*lines)

    async def _report_waste(self) -> None:
        """Follow the report of a win with its waste. That may take seconds, so it comes last."""
        meter = self._session.waste_meter
        if self._is_waste_owed:
            self._is_waste_owed = False
            await self._stdout.drain()
            await meter.task.wait()
            self._write(*filter(None, [meter.against_perfect]))

    def _new_remark(self) -> str | None:
        """The remark on the game, unless it would say again that collecting will finish it."""
        session = self._session
        can_finish = session.game.can_finish and not session.autosave.is_taken_over
        is_repeat = can_finish and self._has_told_of_finish
        self._has_told_of_finish = can_finish
        return None if is_repeat else session.commentary.remark

    def _on_notice(self, notice: Notice) -> None:
        if isinstance(notice, ReviewWanted):
            self._review.read_out()
        elif isinstance(notice, DealLost):
            self._session.messages.say(
                "Try gentler rules, as in 'rules moon', or a new deal with 'new'"
            )

    def _show_host_notice(self, line: str) -> None:
        """Print a host's notice at once, on a line of its own. What is half typed still counts."""
        if line:
            text = f"{self._charset.convert(printable(line))}\n"
            self._stdout.write(f"\n{text}{_PROMPT}" if self._is_prompting else text)

    def _on_game_event(self, event: Event) -> None:
        if step := step_in_words(self._session.game, event):
            self._write(step)
        elif isinstance(event, Dealt | Undone | Redone) or self._has_rearranged(event):
            self._show()
        self._has_changed |= not isinstance(event, MoveRefused)
        if isinstance(event, Dealt):
            self._has_told_of_finish = False

    def _has_rearranged(self, event: Event) -> bool:
        """Whether this is a change of rules that has moved cards, as leaving Master's can."""
        history = self._session.game.history
        return (
            isinstance(event, RulesChanged)
            and history.state.position != history.state_at(history.cursor - 1).position
        )

    # Its own handlers

    def _review_own_game(self) -> None:
        self._session.shared.end_visit()
        self._review.read_out()

    def _show(self, part: str = "") -> None:
        session = self._session
        if part:
            self._write(*table_part(session.game, part, in_words=session.settings.words))
        else:
            time = minutes(session.clock.seconds)
            table = whole_table(session.game, time, in_words=session.settings.words)
            self._write(*session.daily.heading_lines(), *table)

    def _help(self) -> None:
        self._explain_rules()
        self._write(_HOW_TO_MOVE, "A bed is listed bottom card first.")
        for command in (*_OWN_COMMANDS, *COMMANDS.values()):
            if not (command.screen_only or command.why_absent(self._session)):
                usage = f"{command.name} {command.argument}"
                self._write(f"{usage:26}{command.about or command.title}")

    def _explain_rules(self) -> None:
        rules = self._session.game.rules
        self._write(*textwrap.wrap(f"{rules.name}: {rules_in_words(rules)}", _WIDTH))

    def _list_recent(self) -> None:
        for number, record in enumerate(self._session.switcher.recent_games(), 1):
            self._write(f"recent {number}: {', '.join(game_in_words(record))}")

    def _teach(self, command: str, argument: str) -> None:
        self._new_tutor().handlers[command](argument)

    def _try_moment(self, moment: "Moment") -> None:
        """Let the player try a moment of the game under review."""
        self._new_tutor().try_moment(moment)

    def _new_tutor(self) -> "Tutor":
        from flowertui.plain.learning import PlainLearning  # it would delay the start

        self._learning = PlainLearning(self._session, self._write, self._command_line.handlers)
        return self._learning.tutor

    async def _statistics(self) -> None:
        session, store = self._session, self._session.store
        self._print("Checking which of your deals could have been won...")
        today = session.today()
        await backfill_verdicts(
            store, session.client, today=today, skip=session.autosave.record.board
        )
        self._write(*statistics_lines(store.played(), today, store.days.lost()))

    def _share(self) -> None:
        self._write(share_line(self._session.autosave.record, self._session.store))

    def _copy(self, what: str) -> None:
        """Show the text to be copied by hand, since plain mode sends no escape sequences."""
        self._write(*exported(self._session.game, what or "text").splitlines())

    def _quit(self) -> None:
        self._has_quit = True

    # Output

    def _write(self, *lines: str) -> None:
        """Print the lines, and keep them for `last`."""
        self._answer += lines
        self._print(*lines)

    def _print(self, *lines: str) -> None:
        rows = [printable(row) for line in lines for row in line.split("\n")]
        if self._session.settings.words:
            rows = list(map(in_words, rows))
        if rows:
            self._stdout.write(self._charset.convert("\n".join(rows) + "\n"))

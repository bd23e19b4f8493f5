"""Lessons and puzzles as lines of text."""

from collections.abc import Callable, Mapping

from flowertui.learning.lessons import LESSONS
from flowertui.learning.tutor import Tutor, Wording
from flowertui.model.events import Dealt, Event, Redone, Undone
from flowertui.plain.table import legal_moves, step_in_words, table_part, whole_table
from flowertui.results.summaries import rules_in_words
from flowertui.session.command_line import Handler
from flowertui.session.session import Session

_WORDING = Wording(
    lambda _, move: f"type {str(move).lower()}", "An empty line", "'leave'", is_typed=True
)
_HELP = {
    "hint": "Get help; an empty line then does what it says",
    "undo, redo, restart": "Take a move back, make it again, or take them all back",
    "collect, sweep": "Send home the safe cards, or all that can go",
    "show [PART], moves": "Show the table, or list the legal moves",
    "find [CARD], rules, last": "Find a card, tell the rules, or repeat the last answer",
    "next": "Go on, solved or not",
    "learn [LESSON]": "Begin a lesson",
    "puzzle [NUMBER]": "Begin a puzzle",
    "leave": "Return to your game",
}


class PlainLearning:
    """This takes the player's lines while a lesson or a puzzle is open in plain mode."""

    def __init__(self, session: Session, write: Callable[..., None], outer: Mapping[str, Handler]):
        """`outer` holds the handlers of the game in play, of which it borrows a few."""
        self._session, self._write, self._outer = session, write, outer
        self.tutor = Tutor(session, _WORDING, self._welcome)
        own: dict[str, Handler] = {
            "show": self._show,
            "moves": lambda _: write(*legal_moves(self.tutor.game)),
            "rules": self._explain_rules,
            "help": lambda _: self._help(),
            "leave": lambda _: self._leave(),
            "last": outer["last"],
            "quit": outer["quit"],
        }
        self._command_line = self.tutor.command_line(own)
        self.tutor.game.listen(self._on_game_event)

    def handle_line(self, line: str) -> None:
        tutor = self.tutor
        attempt = tutor.attempt
        state_before, hint_before = tutor.game.history.state, attempt.hint
        if line.strip().lower() in ("", "play"):
            tutor.proceed()
        elif not line.lstrip().startswith("#"):
            self._command_line.run_line(line)
        if tutor.attempt is not attempt or not tutor.is_open:
            return
        if tutor.game.history.state is not state_before:
            self._comment()
        if attempt.hint and attempt.hint is not hint_before:
            verb = "plays" if attempt.hint.move else "does"
            self._session.messages.say(f"An empty line {verb} it.")

    def _welcome(self) -> None:
        self._session.messages.say("Also: hint, undo, next, help, and leave for your game.")

    def _leave(self) -> None:
        self.tutor.leave()
        self._outer["show"]("")

    def _on_game_event(self, event: Event) -> None:
        if step := step_in_words(self.tutor.game, event):
            self._write(step)
        elif isinstance(event, Dealt | Undone | Redone):
            self._show()
        if isinstance(event, Dealt):
            self._comment()

    def _comment(self) -> None:
        for words in filter(None, (self.tutor.praise, self.tutor.remark)):
            self._session.messages.say(words)

    def _show(self, part: str = "") -> None:
        tutor, in_words = self.tutor, self._session.settings.words
        if part:
            self._write(*table_part(tutor.game, part, in_words=in_words))
        else:
            self._write(*whole_table(tutor.game, tutor.stage, in_words=in_words))
            self._write(f"{tutor.topic}. {tutor.brief}")

    def _explain_rules(self, other_rules: str = "") -> None:
        rules = self.tutor.game.rules
        if other_rules:
            self._session.messages.say(f"This table is played under {rules.short_name} rules only")
        else:
            self._write(f"{rules.name}: {rules_in_words(rules)}")

    def _help(self) -> None:
        self._explain_rules()
        self._write(*(f"{name:26}{title}" for name, title in _HELP.items()))
        for number, lesson in enumerate(LESSONS, 1):
            done = " (done)" if lesson.name in self.tutor.lessons_done else ""
            self._write(f"{f'learn {number}':26}{lesson.title}{done}")

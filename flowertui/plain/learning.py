"""Lessons, puzzles and practice as lines of text."""

from collections.abc import Callable, Mapping

from flowertui.learning.assignment import Wording
from flowertui.learning.base_attempt import ANSWER_IS_GIVEN
from flowertui.learning.lesson_part import lesson_number
from flowertui.learning.lessons import COURSES
from flowertui.learning.tutor import News, Tutor
from flowertui.model.events import Dealt, Event, MoveDone, Redone, Undone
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
    "puzzle [ID]": "Begin a puzzle",
    "practice": "Try moments of your own games again",
    "leave": "Return to your game",
}


class PlainLearning:
    """This takes the player's lines while an exercise is open in plain mode."""

    def __init__(self, session: Session, write: Callable[..., None], outer: Mapping[str, Handler]):
        """`outer` holds the handlers of the game in play, of which it borrows a few."""
        self._session, self._write, self._outer = session, write, outer
        self.tutor = Tutor(session, _WORDING)
        own: dict[str, Handler] = {
            "show": self._show,
            "moves": lambda _: self._list_moves(),
            "rules": self._explain_rules,
            "help": lambda _: self._help(),
            "leave": lambda _: self.tutor.leave(),
            "last": outer["last"],
            "quit": outer["quit"],
        }
        self._command_line = self.tutor.command_line(own)
        self.tutor.game.listen(self._on_game_event)
        self.tutor.listen(self._on_news)

    def handle_line(self, line: str) -> None:
        tutor = self.tutor
        attempt, played_before = tutor.attempt, self._session.game.history
        state_before = tutor.game.history.state
        if line.strip().lower() in ("", "play"):
            tutor.proceed()
        elif not line.lstrip().startswith("#"):
            self._command_line.run_line(line)
        if not tutor.is_open:
            if self._session.game.history is played_before:  # a new deal shows itself
                self._outer["show"]("")
        elif tutor.attempt is attempt and tutor.game.history.state is not state_before:
            self._comment()

    def _on_news(self, news: News) -> None:
        say = self._session.messages.say
        if news is News.OPENED:
            say("Also: hint, undo, next, help, and leave for your game.")
        elif news is News.VERDICT:
            self._comment()
        elif news is News.HINT and (hint := self.tutor.attempt.hint):
            if reason := self.tutor.assignment.conclusion:
                say(reason)
            say(f"An empty line {'plays' if hint.move else 'does'} it.")

    def _on_game_event(self, event: Event) -> None:
        game = self.tutor.game
        if isinstance(event, MoveDone) and game.face_down.intersection(game.position.tops()):
            step = game.history.done[-1].label
            self._write(f"{step}, uncovering a face-down card. Moves {game.history.state.moves}")
        elif words := step_in_words(game, event):
            self._write(words)
        elif isinstance(event, Dealt | Undone | Redone):
            self._show()
        if isinstance(event, Dealt):
            self._comment()

    def _comment(self) -> None:
        """Say how the attempt stands, unless a verdict on it is still to come."""
        if not self.tutor.attempt.needs_verdict:
            for words in filter(None, (self.tutor.assignment.conclusion, self.tutor.remark)):
                self._session.messages.say(words)

    def _list_moves(self) -> None:
        game = self.tutor.game
        self._write(*([ANSWER_IS_GIVEN] if game.is_answered else legal_moves(game)))

    def _show(self, part: str = "") -> None:
        tutor, in_words = self.tutor, self._session.settings.words
        if part:
            self._write(*table_part(tutor.game, part, in_words=in_words))
        else:
            self._write(*whole_table(tutor.game, tutor.assignment.stage, in_words=in_words))
            self._write(f"{tutor.assignment.topic}. {tutor.assignment.brief}")

    def _explain_rules(self, other_rules: str = "") -> None:
        rules = self.tutor.game.rules
        if other_rules:
            self._session.messages.say(f"This table is played under {rules.short_name} rules only")
        else:
            self._write(f"{rules.name}: {rules_in_words(rules)}")

    def _help(self) -> None:
        self._explain_rules()
        self._write(*(f"{name:26}{title}" for name, title in _HELP.items()))
        for course in COURSES:
            self._write(f"The {course.title} course:")
            for lesson in course.lessons:
                done = " (done)" if lesson.name in self.tutor.lessons_done else ""
                self._write(f"{f'learn {lesson_number(lesson)}':26}{lesson.title}{done}")

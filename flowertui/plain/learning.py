"""Lessons and puzzles as lines of text."""

from collections.abc import Callable

from flowertui.learning.lessons import LESSONS
from flowertui.learning.tutor import Tutor, Wording
from flowertui.model.events import Dealt, Event, MoveDone, Redone, Undone
from flowertui.plain.table import legal_moves, table_part
from flowertui.results.summaries import rules_in_words
from flowertui.session.command_line import run_line
from flowertui.session.commands import Ways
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
    """While it is open, it takes the player's lines. It borrows a few ways from `games`."""

    def __init__(self, session: Session, write: Callable[..., None], games: Ways) -> None:
        self._session, self._write, self._games = session, write, games
        self._tutor = Tutor(session, _WORDING, self._welcome)
        own: dict[str, Callable[[str], object]] = {
            "show": self._show,
            "moves": lambda _: self._moves(),
            "rules": self._explain_rules,
            "help": lambda _: self._help(),
            "leave": lambda _: self._leave(),
            "last": lambda _: games.bare["last"](),
            "quit": lambda _: games.bare["quit"](),
        }
        self._ways = self._tutor.ways(own)
        self._tutor.game.listen(self._on_game_event)

    @property
    def is_open(self) -> bool:
        return self._tutor.is_open

    def begin(self, command: str, argument: str) -> None:
        self._ways.always[command](argument)

    def handle_line(self, line: str) -> None:
        tutor, say = self._tutor, self._session.messages.say
        attempt, state = tutor.attempt, tutor.game.history.state
        hint = attempt.hint
        if line.strip().lower() in ("", "play"):
            tutor.proceed()
        elif not line.lstrip().startswith("#"):
            run_line(tutor.view, self._ways, line)
        if tutor.attempt is not attempt or not tutor.is_open:
            return
        if tutor.game.history.state is not state:
            self._comment()
        if attempt.hint and attempt.hint is not hint:
            say("An empty line plays it." if attempt.hint.move else "An empty line does it.")

    def _welcome(self) -> None:
        self._session.messages.say("Also: hint, undo, next, help, and leave for your game.")

    def _leave(self) -> None:
        self._tutor.leave()
        self._games.always["show"]("")

    def _on_game_event(self, event: Event) -> None:
        game = self._tutor.game
        history, moves = game.history, f"Moves {game.history.state.moves}"
        match event:
            case MoveDone(before, done):
                tops = [bed[-1] for bed in game.position.beds if bed]
                news = [card.label for card in tops if card not in (*before.tops(), done[0].card)]
                uncovered = f", uncovering {' '.join(news)}" if news else ""
                self._write(f"{', '.join(move.label for move in done)}{uncovered}. {moves}")
            case Undone(1):
                self._write(f"Undid {history.steps[history.cursor].label}. {moves}")
            case Redone(1):
                self._write(f"Redid {history.done[-1].label}. {moves}")
            case Dealt() | Undone() | Redone():
                self._show()
        if isinstance(event, Dealt):
            self._comment()

    def _comment(self) -> None:
        for words in filter(None, (self._tutor.praise, self._tutor.remark)):
            self._session.messages.say(words)

    def _show(self, part: str = "") -> None:
        tutor, game = self._tutor, self._tutor.game
        if part:
            self._write(*table_part(tutor.view, part))
            return
        title, moves = game.history.deal.title, game.history.state.moves
        self._write(f"{title}, {game.rules.name}, Moves {moves}, {tutor.stage}")
        for name in ("foundations", "garden", "bouquet"):
            self._write(*table_part(tutor.view, name))
        self._write(f"{tutor.topic}. {tutor.brief}")

    def _moves(self) -> None:
        self._write(*(list(legal_moves(self._tutor.view)) or ["No card can move"]))

    def _explain_rules(self, others: str = "") -> None:
        rules = self._tutor.game.rules
        if others:
            self._session.messages.say(f"This table is played under {rules.short_name} rules only")
        else:
            self._write(f"{rules.name}: {rules_in_words(rules)}")

    def _help(self) -> None:
        self._explain_rules()
        self._write(*(f"{name:26}{title}" for name, title in _HELP.items()))
        for number, lesson in enumerate(LESSONS, 1):
            done = " (done)" if lesson.name in self._tutor.lessons_done else ""
            self._write(f"{f'learn {number}':26}{lesson.title}{done}")

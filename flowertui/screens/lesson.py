"""The screen of a lesson, a puzzle, or a moment of the player's own game."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events
from textual.app import App, ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from flowertui.dealer.review.step_prices import Moment
from flowertui.learning.assignment import Wording
from flowertui.learning.lesson_part import lesson_number
from flowertui.learning.lessons import COURSES
from flowertui.learning.tutor import News, Tutor
from flowertui.model import Move
from flowertui.model.events import Dealt, Event
from flowertui.model.game import Game
from flowertui.screens.base import Marked
from flowertui.screens.captions import sentences_that_fit, where_to, with_tip
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.choices import Choice, ChoiceScreen
from flowertui.screens.dialogs.help import HelpScreen
from flowertui.screens.dialogs.help_pages import for_exercise
from flowertui.screens.dialogs.prompt import CommandPrompt, ask_what_to_find
from flowertui.screens.play import PlayScreen
from flowertui.session.command_line import Handler
from flowertui.widgets.art.marks import Mark
from flowertui.widgets.key_bar import KeyHint, clickable

# A longer reason could push the hinted card off a small screen, so it waits for the move.
_MAX_REASON_ROWS_WITH_HINT = 3
_ROOMY_FOOTER_COLUMNS = 50  # a narrower footer needs short words to offer the list of lessons


def begin(app: App[Any], ui: UiContext, command: str, argument: str) -> None:
    """Run `learn`, `puzzle` or `practice`. The screen opens once there is an exercise for it."""
    tutor = _tutor(ui)
    tutor.listen(lambda news: news is News.OPENED and app.push_screen(LessonScreen(ui, tutor)))
    tutor.handlers[command](argument)


def try_moment(
    app: App[Any], ui: UiContext, moment: Moment, on_close: Callable[[], object]
) -> None:
    """Let the player try a moment of the game under review, and call `on_close` afterwards."""
    tutor = _tutor(ui)
    for command in ("learn", "puzzle", "practice"):  # they do not lead back to the review
        del tutor.handlers[command]
    tutor.try_moment(moment)

    def closed(_: object) -> None:
        on_close()

    app.push_screen(LessonScreen(ui, tutor, is_over_review=True), closed)


def _tutor(ui: UiContext) -> Tutor:
    return Tutor(ui.session, Wording(partial(_keys_for, ui), "Enter", "Esc", is_typed=False))


def _keys_for(ui: UiContext, game: Game, move: Move) -> str:
    """How to make a move: its keys, or what to type if one of those keys is unbound."""
    keys, position = ui.pile_keys, game.position
    target = position.landing(move) if move.to.is_bed else move.to
    deeper = [] if position.pile(position.landing(move)) else game.lifted_with(move.card)[1:]
    presses = [keys[position.find(move.card)], *(ui.keymap.label("up") for _ in deeper)]
    if all(presses) and keys[target]:
        return f"press {', '.join(presses)} then {keys[target]}"
    return f"type {ui.keymap.label('prompt')}{str(move).lower()}"


class LessonScreen(PlayScreen):
    """The lesson screen shows the tutor's game, under a strip of instructions."""

    DEFAULT_CSS = """
    LessonScreen #brief {
        padding: 0 1;
        background: $panel;
        color: $ink;
    }
    """

    def __init__(self, ui: UiContext, tutor: Tutor, *, is_over_review: bool = False) -> None:
        self.tutor, self._is_over_review = tutor, is_over_review
        super().__init__(ui, tutor.game)
        self._brief = Static(id="brief")
        own: dict[str, Handler] = {
            "find": partial(
                ask_what_to_find, self.app, self.game, self.session.messages, self.mark_found
            ),
            "help": lambda _: self._open_help(),
            "prompt": lambda _: self.app.push_screen(
                CommandPrompt(ui, self.game, ""), self._run_line
            ),
            "leave": lambda _: self.action_leave(),
            "redraw": lambda _: self.app.call_later(self.app.run_action, "redraw"),
            "quit": lambda _: self.app.exit(),
        }
        if not is_over_review:
            own["menu"] = lambda _: self._offer_lessons()
        self._command_line = tutor.command_line(own)
        self.while_mounted(tutor.listen(self._on_news))
        self.while_mounted(self.interactor.listen(self._drop_face_down_card))
        self.while_mounted(self.game.listen(self._on_game_event))
        self.while_mounted(self.session.messages.listen(self.update_soon))

    def compose(self) -> ComposeResult:
        status, *others = super().compose()
        yield from (status, self._brief, *others)

    # What is shown

    def update_view(self) -> None:
        brief = self._conclusion_words or self._brief_words
        self._brief.styles.height = self._brief_height
        if brief != self._brief.content:
            self._brief.update(brief, layout=False)
        super().update_view()

    @property
    def _brief_words(self) -> Content:
        return self._heading + self.tutor.assignment.brief

    @property
    def _conclusion_words(self) -> Content:
        """The conclusion, if there is one yet. That of a best move needs its heading's room."""
        conclusion = self.tutor.assignment.conclusion
        attempt, words = self.tutor.attempt, Content(conclusion)
        if conclusion and not attempt.takes_one_step:
            return self._heading + words
        if attempt.hint and self._rows_for(words) > _MAX_REASON_ROWS_WITH_HINT:
            return Content()
        rows = self.rows_for_words - max(1, self._rows_for(self.message()))
        return Content(sentences_that_fit(conclusion, self.text_width, rows))

    @property
    def _heading(self) -> Content:
        return Content.styled(f"{self.tutor.assignment.topic}. ", "$flower bold")

    @property
    def _brief_height(self) -> int:
        """The strip's height. It does not shrink for a conclusion, so that the cards stay put."""
        return max(map(self._rows_for, (self._brief_words, self._conclusion_words)))

    def _rows_for(self, words: Content) -> int:
        return words.get_height({}, self.text_width)

    def room(self) -> Size:
        width, height = super().room()
        return Size(width, height - self._brief_height)

    def clock_text(self) -> str:
        return ""  # the clock belongs to the game in play, and is stopped

    def win_caption(self) -> tuple[str, ...]:
        return ()

    def hinted_move(self) -> Move | None:
        return self.tutor.attempt.hint.move if self.tutor.attempt.hint else None

    def marked(self) -> Marked:
        attempt = self.tutor.attempt
        aim = [card] if (card := attempt.aim) and not attempt.is_solved else []
        return super().marked() | {Mark.FOUND: self.found or aim}

    def message(self) -> Content:
        said, width = "\n".join(self.session.messages.lines), self.text_width
        if self.session.activity.current:
            return Content(self.tutor.waiting_words)
        if said and self.tutor.attempt.hint:
            return clickable(Content(with_tip(said, "Enter does it", width)), "proceed")
        if card := self.interactor.held:
            return where_to(self.ui, self.interactor, card, width)
        if not said and (self.tutor.attempt.is_solved or self.tutor.attempt.needs_verdict):
            return clickable(Content(self.tutor.remark), "proceed")
        return Content(said or self.tutor.remark)

    def key_hints(self) -> tuple[KeyHint, ...]:
        attempt, key_hint = self.tutor.attempt, self.ui.key_hint
        first = key_hint("hint", "hint", 8)
        if attempt.hint:
            first = KeyHint("Enter", "play", "proceed", 8)
        elif attempt.is_solved or attempt.needs_verdict:
            first = KeyHint("Enter", "go on" if attempt.is_solved else "verdict", "proceed", 8)
        onward = (key_hint("new", "skip", 5), key_hint("menu", "lessons", 4))
        back = "your game" if self.app.size.width >= _ROOMY_FOOTER_COLUMNS else "leave"
        return (
            first,
            key_hint("undo", "undo", 7),
            *(() if self._is_over_review else onward),
            key_hint("help", "help", 3),
            KeyHint("Esc", "review" if self._is_over_review else back, "leave", 9),
        )

    def flag(self) -> str:
        return "Solved" if self.tutor.attempt.is_solved else self.tutor.assignment.stage

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, Dealt) and not self.tutor.assignment.is_freshly_dealt:
            self.card_table.hold_still()

    def _on_news(self, news: News) -> None:
        if news is News.CLOSED:
            self.dismiss()
        elif news is News.HINT and (move := self.hinted_move()):
            self.card_table.point_out(move.card)
        self.update_soon()

    def _drop_face_down_card(self, _: object) -> None:
        """Put back an unseen card that the answer has uncovered, since a held card is named."""
        if self.interactor.held in self.game.face_down:
            self.interactor.cancel()

    # What the player does

    def interrupt(self, action: str | None) -> bool:
        self.session.activity.cancel()
        self.tutor.attempt.hint = None
        return super().interrupt(action)

    def run_command(self, command: str) -> None:
        self._command_line.run_command(command)
        self.update_soon()

    def on_key(self, event: events.Key) -> None:
        attempt, is_idle = self.tutor.attempt, not self.interactor.held
        can_proceed = attempt.hint or attempt.is_solved or attempt.needs_verdict
        if event.key == "enter" and is_idle and can_proceed:
            event.stop().prevent_default()
            self.action_proceed()
        elif event.key == "escape" and is_idle and not (attempt.hint or self.found):
            event.stop().prevent_default()
            self.action_leave()

    def action_proceed(self) -> None:
        self.hold_still()
        self.session.messages.clear()
        self.tutor.proceed()

    def action_leave(self) -> None:
        self.session.messages.clear()
        self.tutor.leave()

    def _run_line(self, line: str | None) -> None:
        self._command_line.run_line(line or "")
        self.update_soon()

    def _open_help(self) -> None:
        pages = for_exercise(self.ui, self.game, self._command_line.handlers)
        self.app.push_screen(HelpScreen(self.ui.appearance, pages), self._run_line)

    def _offer_lessons(self) -> None:
        """Offer the lessons, course by course. Each one's key is its number."""
        choices, courses = [], []
        for course in COURSES:
            keys = [str(lesson_number(lesson)) for lesson in course.lessons]
            courses.append(f"{course.title}: {' '.join(keys)}.")
            for key, lesson in zip(keys, course.lessons, strict=True):
                tick = "✓" if lesson.name in self.tutor.lessons_done else ""
                choices.append(self._choice(lesson.title, f"learn {lesson.name}", key, tick))
        choices.append(self._choice("Puzzles", "puzzle", "p"))
        choices.append(self._choice("Practice", "practice", "r"))
        choices.append(self._choice("Your game", "leave", "g"))
        self._offer("Lessons", choices, " ".join(courses))

    def _choice(self, label: str, line: str, key: str, note: str = "") -> Choice:
        """A choice that types `line`."""
        return Choice(label, partial(self._run_line, line), key, note)

    def _offer(self, heading: str, choices: list[Choice], preface: str = "") -> None:
        self.app.push_screen(ChoiceScreen(heading, choices, preface), lambda then: then and then())

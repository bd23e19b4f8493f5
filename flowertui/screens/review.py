"""The screen of a review."""

import textwrap
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.screen import ModalScreen
from textual.widgets import Static

from flowertui.dealer.activity import Activity
from flowertui.model import Card, InputError
from flowertui.screens import review_moves
from flowertui.screens.base import Marked, TableScreen
from flowertui.screens.captions import sentences_that_fit
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.help import HelpScreen
from flowertui.screens.dialogs.help_pages import for_review
from flowertui.screens.keymap import binding
from flowertui.screens.review_summary import summary, worst_step_of_bar
from flowertui.screens.too_small import PHONE
from flowertui.session.commands import start_review
from flowertui.solver import Verdict
from flowertui.widgets.art.marks import Mark
from flowertui.widgets.key_bar import KeyHint

_FAR = 1_000_000  # more steps than any game has
_NARROWEST_PANEL = 25
_WIDEST_PANEL = 36
_FEWEST_LIST_ROWS = 5  # the summary gives way if it would leave the list fewer


class ReviewScreen(TableScreen, ModalScreen[str]):
    """The review screen steps through a game, with a list of its moves beside the table.

    It is dismissed with the name of a command to run, if any.
    """

    DEFAULT_CSS = """
    ReviewScreen > #panel {
        layer: words;
        position: absolute;
        padding: 0 1;
        background: $panel;
        color: $ink;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back"),
        Binding("enter", "costly"),
        Binding("t", "try"),
        Binding("b", "better"),
        Binding("p", "play_on"),
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
        Binding("up", "step(-10)"),
        Binding("down", "step(10)"),
        Binding("home", f"step(-{_FAR})"),
        Binding("end", f"step({_FAR})"),
        *(binding(name, f"step({step})") for name, step in (("undo", -1), ("redo", 1))),
        binding("cancel", "back"),
        binding("quit", "dismiss"),
        binding("help", "help"),
        *(binding(name, f"dismiss({name!r})") for name in ("new", "easy")),
        binding("scroll-up", "unfold(-1)"),
        binding("scroll-down", "unfold(1)"),
        binding("redraw", "app.redraw"),
    ]

    def __init__(self, ui: UiContext) -> None:
        self._visit = ui.session.shared.visit
        if self._visit:
            ui.session.autosave.pause_clock()
        self._review = start_review(ui.session)
        self._review.go(0)
        self._review.start_pricing()
        super().__init__(ui, self._review.game)
        self._panel = Static(id="panel")
        self._panel.auto_links = False
        self._message.styles.max_height = "70%"  # on a phone it holds the reason and the list too
        self._messages_heard = ui.session.messages.lines  # these wait on the game's own screen
        self.while_mounted(self._review.listen(self.update_soon))
        self.while_mounted(ui.session.messages.listen(self._pass_on_new_message))

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._panel

    def _pass_on_new_message(self, _: object) -> None:
        """Show what the session says meanwhile, such as a host's notice or a failure to save."""
        heard, self._messages_heard = self._messages_heard, self.session.messages.lines
        is_new = self._messages_heard and self._messages_heard != heard
        if is_new and self.app.screen is self:
            self._review.say(self._messages_heard[-1])

    # What is shown

    @property
    def _panel_width(self) -> int:
        """The width of the list of moves; 0 if the table needs the whole screen."""
        width = self.app.size.width
        if width < PHONE.width + _NARROWEST_PANEL:
            return 0
        return max(_NARROWEST_PANEL, min(_WIDEST_PANEL, width * 3 // 10))

    def room(self) -> Size:
        """The room that the list leaves."""
        width, height = super().room()
        return Size(width - self._panel_width, height)

    def update_view(self) -> None:
        super().update_view()
        review, panel, width = self._review, self._panel, self._panel_width
        # Neither the better line nor someone else's game is the player's win.
        self.card_table.bloom.visible = review.fork is None and not self._visit
        panel.display = width > 0
        if width:
            height = self.scene.room.height - self.scene.message_rows
            panel.styles.offset = self.app.size.width - width, 1
            panel.styles.width, panel.styles.height = width, height
            panel.update(self._panel_words(width - 2, height), layout=False)

    def _panel_words(self, width: int, height: int) -> Content:
        """The summary, the list of moves, and the reason for the current step."""
        review = self._review
        reason = sentences_that_fit(review.why, width, height - 2)  # under a step and a blank row
        why = [Content(), *_wrapped(reason, width)] if reason else []
        top = [*summary(review, width, is_compact=False), Content()] if review.fork is None else []
        if height - len(top) - len(why) < _FEWEST_LIST_ROWS:
            top = []
        moves = review_moves.column(review, width, max(1, height - len(top) - len(why)))
        return Content("\n").join([*top, moves, *why])

    def marked(self) -> Marked:
        review = self._review
        hidden = self.game.face_down
        trap = review.loss and review.loss.trap
        return {
            Mark.HELD: [move.card for move in review.moved],
            Mark.HINT: [move.card for move in review.better[-1:] if move.card not in hidden],
            Mark.FOUND: [trap.blocker, trap.buried] if trap else [],
        }

    def focus_of_play(self) -> Card | None:
        return next((move.card for move in self._review.moved), None)

    def message(self) -> Content:
        review, width = self._review, self.text_width
        if self._panel_width:
            return Content("\n").join(_wrapped(review.comment, width))
        lines = self._comment_and_reason
        if review.index == 0 and review.fork is None and not review.why:
            lines += summary(review, width, is_compact=True)
        else:
            lines.append(review_moves.row(review, width))
        return Content("\n").join(lines[: self.rows_for_words])

    @property
    def _comment_and_reason(self) -> list[Content]:
        """The first lines under a narrow table. They may crowd out the row of steps."""
        review, width = self._review, self.text_width
        lines = _wrapped(review.comment, width)
        # A reason costs a narrow table rows, so a loss gets one only where it begins and ends.
        goes_on = review.index and review.verdict(review.index - 1) is Verdict.LOST
        if review.index == review.last or not goes_on:
            rows = self.rows_for_words - len(lines)
            lines += _wrapped(sentences_that_fit(review.why, width, rows), width)
        return lines

    def key_hints(self) -> tuple[KeyHint, ...]:
        review, is_wide = self._review, self._panel_width > 0
        hints = [KeyHint("←", "back", "step(-1)"), KeyHint("→", "on", "step(1)")]
        if not is_wide and len(self._comment_and_reason) >= self.rows_for_words:
            # With no row of steps to click, the arrows must stay in the footer.
            hints = [KeyHint("", hint.key, hint.action, 3) for hint in hints]
        hints.append(KeyHint("Enter", "costly moves" if is_wide else "costly", "costly", 4))
        if review.can_try:
            hints.append(KeyHint("t", "try", "try", 3))
        if review.is_keeping_back:
            hints.append(KeyHint("b", "tell me" if is_wide else "tell", "better", 3))
        else:
            hints.append(KeyHint("b", "better line" if is_wide else "line", "better", 3))
        if not self.game.position.is_won:
            hints.append(KeyHint("p", "play on" if is_wide else "play", "play_on", 2))
        if help_key := self.ui.keymap.label("help"):
            hints.append(KeyHint(help_key, "help", "help"))
        return *hints, KeyHint("Esc", "close" if review.fork is None else "my game", "back", 5)

    def title_text(self) -> str:
        return self._visit.title if self._visit else super().title_text()

    def clock_text(self) -> str:
        return "" if self._visit else super().clock_text()

    def count_text(self) -> str:
        """The number that the list and the comment give. One step may hold many moves, or none."""
        return f"Step {self._review.index}"

    def flag(self) -> str:
        if self._review.fork is not None:
            return "Better line"
        return "Pricing..." if self._review.is_pricing else "Review"

    # Keys and clicks

    def action_go_to_bar(self, number: int, count: int) -> None:
        self._review.go(worst_step_of_bar(self._review, number, count))

    def action_step(self, steps: int) -> None:
        self._review.go(self._review.index + steps)

    def action_costly(self) -> None:
        # As an activity it holds the keys typed after it, which are meant for the step it finds.
        self.session.activity.run(Activity.EXERCISE, self._review.go_to_costly)

    def action_try(self) -> None:
        from flowertui.screens.lesson import try_moment  # laying out the lessons takes a moment

        try:
            moment = self._review.take_moment()
        except InputError as error:
            self._review.say(str(error))
        else:
            try_moment(self.app, self.ui, moment, self.update_soon)

    def action_better(self) -> None:
        if self._review.is_keeping_back:
            self._review.tell()
        else:
            self._review.play_better(self.session.messages.style.demo_pause)

    def action_play_on(self) -> None:
        if not self.game.position.is_won:
            self._review.close()
            self.session.shared.play_from(self.game.history)
            self.dismiss()

    def action_help(self) -> None:
        async def run(action: str | None) -> None:
            if action:
                await self.run_action(action)

        self.app.push_screen(HelpScreen(self.ui.appearance, for_review(self.game)), run)

    def action_back(self) -> None:
        if self.session.activity.current is Activity.EXERCISE:
            self.session.activity.cancel()
            self._review.go(self._review.index)
        elif self._review.fork is None:
            self.dismiss()
        else:
            self._review.leave_better_line()

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _step_with_wheel(self, event: events.MouseEvent) -> None:
        event.prevent_default()
        self.action_step(-1 if isinstance(event, events.MouseScrollUp) else 1)

    def on_unmount(self) -> None:
        self._review.close()
        if self._visit:
            self.session.shared.end_visit()
            self.session.clock.unpause()


def _wrapped(text: str, width: int) -> list[Content]:
    return [Content(line) for line in textwrap.wrap(text, width)]

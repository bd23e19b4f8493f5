"""The prompts: one for moves and commands, and one for finding a card."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.suggester import Suggester
from textual.widgets import Label, Static

from flowertui.model import Card, InputError
from flowertui.model.game import Game
from flowertui.model.messages import MessageLog
from flowertui.screens.context import UiContext
from flowertui.screens.dialogs.base import CLOSE, Dialog, LineInput
from flowertui.session.command_line import completions
from flowertui.session.commands import Command
from flowertui.session.find import matching, needed_next, whereabouts
from flowertui.widgets.key_bar import KeyHint, hints_in_words

_REMEMBERED_LINES = 50


class Prompt(Dialog[str]):
    """A prompt is one line to type on, above the footer. It is dismissed with what was typed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("backspace", "back_out", priority=True)]
    KEY_HINTS: ClassVar[tuple[KeyHint, ...]] = (KeyHint("Enter", "do it", "submit"), CLOSE)
    AUTO_FOCUS = "LineInput"

    def __init__(self, lead: str, line: LineInput) -> None:
        super().__init__()
        self._lead, self.line = lead, line
        self.offers = Static(id="offers")
        self.offers.auto_links = self.offers.display = False

    def contents(self) -> ComposeResult:
        yield self.offers
        yield Horizontal(Label(self._lead), self.line)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action == "back_out" and self.line.value)

    def action_back_out(self) -> None:
        self.dismiss()

    def action_submit(self) -> None:
        self.dismiss(self.line.value)

    def on_input_submitted(self) -> None:
        self.action_submit()


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        super().__init__(case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return next((line for line in self._complete(value) if line.startswith(value)), None)


class CommandPrompt(Prompt):
    """The command prompt completes moves and commands, and remembers earlier lines."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "complete"),
        Binding("up", "recall(-1)"),
        Binding("down", "recall(1)"),
        Binding("right", "accept", priority=True),
    ]
    KEY_HINTS = (KeyHint("Tab", "complete", "complete"), *Prompt.KEY_HINTS)

    def __init__(self, ui: UiContext, game: Game, text: str) -> None:
        super().__init__(":", LineInput(text, "a move such as 7h-3, or a command"))
        self._complete = partial(completions, game=game, choices=partial(_choices, ui))
        self._earlier = ui.typed_lines
        self._recalled = len(self._earlier)
        self._cycle: list[str] = []  # the completions that Tab is stepping through
        self.line.suggester = _Completer(self._complete)

    def on_input_changed(self) -> None:
        text = self.line.value
        if text not in self._cycle:
            self._cycle = []
        offers = self._cycle or (self._complete(text) if text else [])
        key_hints = [KeyHint("", offer.split()[-1], f"fill({offer!r})") for offer in offers]
        self.offers.update(hints_in_words(key_hints) if len(offers) > 1 else Content())
        self.offers.display = len(offers) > 1
        self.refresh()

    def action_fill(self, text: str) -> None:
        self.line.value, self.line.cursor_position = text, len(text)

    def action_complete(self) -> None:
        if len(self._cycle) > 1:
            self._cycle.append(self._cycle.pop(0))
        else:
            self._cycle = self._complete(self.line.value)
        if self._cycle:
            self.action_fill(self._cycle[0])

    def action_accept(self) -> None:
        """Complete the line. The suggestion on show is not used, since a fast key can outrun it."""
        if self.line.cursor_at_end:
            self.action_complete()
        else:
            self.line.action_cursor_right()

    def action_recall(self, step: int) -> None:
        self._recalled = max(0, min(len(self._earlier), self._recalled + step))
        self.action_fill([*self._earlier, ""][self._recalled])

    def action_submit(self) -> None:
        self._earlier[:] = [*self._earlier, self.line.value][-_REMEMBERED_LINES:]
        super().action_submit()

    def on_mouse_scroll_up(self) -> None:
        self.action_recall(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_recall(1)


def _choices(ui: UiContext, command: Command) -> Iterable[str]:
    """A command's arguments. The session knows nothing of lessons, so those are supplied here."""
    if command.name != "learn":
        return command.choices(ui.session)
    from flowertui.learning.lessons import LESSONS  # laying them out takes a moment

    return (lesson.name for lesson in LESSONS)


class FindPrompt(Prompt):
    """The find prompt marks the matching cards as the player types."""

    def __init__(self, show: Callable[[list[Card]], None]) -> None:
        super().__init__("Find: ", LineInput("", "7h, 7 or h; Enter alone: cards needed next"))
        self._show = show

    def on_input_changed(self) -> None:
        self._show(matching(self.line.value))

    async def action_dismiss(self, result: str | None = None) -> None:
        self._show([])
        self.dismiss(result)


def ask_what_to_find(
    app: App[Any], game: Game, messages: MessageLog, mark: Callable[[list[Card]], None], text: str
) -> None:
    """Mark the cards that `text` names, and say where they are. With no text, ask for it first."""

    def find(sought: str | None) -> None:
        if sought is None:
            return
        mark(matching(sought) if sought else needed_next(game))
        try:
            messages.say(whereabouts(game, sought))
        except InputError as error:
            messages.say(str(error))

    if text:
        find(text)
    else:
        app.push_screen(FindPrompt(mark), find)

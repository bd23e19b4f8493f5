"""A game looked back on, step by step. It is dismissed with the command that ends it, if any."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import ModalScreen

from flowertui.bindings import binding
from flowertui.model import Card
from flowertui.model.moves import Place
from flowertui.screens.felt_screen import FeltScreen
from flowertui.screens.seat import Seat
from flowertui.widgets.art.marks import Mark, Marks
from flowertui.widgets.key_bar import Button

_FAR = 1_000_000


class ReviewScreen(FeltScreen, ModalScreen[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("enter", "mistake"),
        Binding("left", "step(-1)"),
        Binding("right,space", "step(1)"),
        Binding("up", "step(-10)"),
        Binding("down", "step(10)"),
        Binding("home", f"step(-{_FAR})"),
        Binding("end", f"step({_FAR})"),
        *(binding(name, f"step({step})") for name, step in (("undo", -1), ("redo", 1))),
        *(binding(name, "dismiss") for name in ("cancel", "quit")),
        *(binding(name, f"dismiss({name!r})") for name in ("new", "easy")),
        binding("scroll-up", "scroll_table(-6)"),
        binding("scroll-down", "scroll_table(6)"),
        binding("redraw", "app.redraw"),
    ]

    def __init__(self, seat: Seat) -> None:
        self._review = seat.session.review()
        self._review.go(0)
        super().__init__(seat, self._review.game)
        self._review.listen(self.update_soon)

    def marks(self) -> Marks:
        marks: dict[Card | Place, Mark] = {move.card: Mark.HELD for move in self._review.moved}
        if better := self._review.better:
            marks[better.card] = marks.get(better.card, Mark.NONE) | Mark.HINT
        return marks

    def focus_of_play(self) -> Card | None:
        return next((move.card for move in self._review.moved), None)

    def message(self) -> Content:
        return Content(self._review.comment)

    def buttons(self) -> tuple[Button, ...]:
        return (
            Button("←", "back", "step(-1)"),
            Button("→", "on", "step(1)"),
            Button("Enter", "losing move", "mistake"),
            Button("Esc", "close", "dismiss"),
        )

    def flag(self) -> str:
        return "Review"

    def action_step(self, steps: int) -> None:
        self._review.go(self._review.index + steps)

    def action_mistake(self) -> None:
        self._review.go_to_mistake()

    def on_mouse_scroll_up(self) -> None:
        if not any(self.felt.hidden_rows):
            self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        if not any(self.felt.hidden_rows):
            self.action_step(1)

    def on_unmount(self) -> None:
        self._review.close()

"""The widget that draws a card in the air."""

from flowertui.widgets.art.card_art import card_back, card_front
from flowertui.widgets.art.marks import Mark
from flowertui.widgets.art.picture import Picture
from flowertui.widgets.base import ReadOnlyGame, Scene, TableWidget


class FlyingCard(TableWidget):
    """A flying card is on its way to a pile, or is following the pointer."""

    def __init__(self, game: ReadOnlyGame, number: int) -> None:
        """`number` says which of the frame's flying cards this one shows."""
        super().__init__(game)
        self._number = number

    def draw(self, scene: Scene) -> Picture | None:
        if self._number >= len(scene.frame.flying):
            return None
        card, rect = list(scene.frame.flying.items())[self._number]
        picture = Picture(rect, scene.appearance.felt)
        if card in self.game.face_down:
            picture.rows = card_back(rect[2:], scene.appearance, 0)
        else:
            marks, print_size = scene.marks.get(card, Mark.NONE), scene.print_of(self.game.position)
            picture.rows = card_front(card, rect[2:], scene.appearance, marks, None, print_size)
        return picture

"""The widget that draws the foundations."""

from flowertui.model import Suit, Target
from flowertui.model.moves import Area, Place
from flowertui.widgets.art.picture import Picture
from flowertui.widgets.base import Scene
from flowertui.widgets.piles import Piles, write_label


class Foundations(Piles):
    """The foundations are one pile for each suit."""

    AREA = Area.FOUNDATION

    def emblem(self, place: Place) -> str:
        return Suit(place.number).sign

    def key(self, scene: Scene, place: Place, *, is_lit: bool) -> str:
        """A foundation's own key is shown only while it can pick a card up."""
        if is_lit:
            return scene.keys[Target.FOUNDATION]
        can_pick_up = self.game.rules.take_back and self.game.position.top(place)
        return scene.keys[place] if can_pick_up else ""

    def draw_label(self, picture: Picture, scene: Scene) -> None:
        rect, key = self.geometry.labels[self.AREA], scene.keys[Target.FOUNDATION]
        write_label(picture, scene, (rect.x, rect.y), key, "home", is_lit=False)

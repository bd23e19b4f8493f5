"""The widget that draws the foundations."""

from flowertui.model import Suit, Target
from flowertui.model.moves import Area, Place
from flowertui.widgets.base import Scene
from flowertui.widgets.piles import Piles


class Foundations(Piles):
    """The foundations are one pile for each suit."""

    AREA = Area.FOUNDATION

    def emblem(self, place: Place) -> str:
        return Suit(place.number).sign

    def key(self, scene: Scene, place: Place, *, is_lit: bool) -> str:
        return scene.keys[Target.FOUNDATION if is_lit else place]

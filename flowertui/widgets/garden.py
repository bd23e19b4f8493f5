"""The widget that draws the garden."""

from flowertui.model.moves import Area, Place
from flowertui.widgets.art.appearance import FLOWER
from flowertui.widgets.piles import Piles


class Garden(Piles):
    """The garden is the six beds."""

    AREA = Area.BED

    def emblem(self, place: Place) -> str:
        return FLOWER

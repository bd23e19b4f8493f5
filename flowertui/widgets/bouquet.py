"""The widget that draws the bouquet."""

from flowertui.model.moves import BOUQUET_SLOTS, Area, Place, Target
from flowertui.widgets.art.marks import Mark
from flowertui.widgets.art.picture import Picture
from flowertui.widgets.base import Scene
from flowertui.widgets.piles import Piles, label_ink, write_label

_FIRST_SPARE_SLOT = Place(Area.BOUQUET, BOUQUET_SLOTS)


class Bouquet(Piles):
    """The bouquet is a row of slots, under a label that counts its cards."""

    AREA = Area.BOUQUET

    def emblem(self, place: Place) -> str | None:
        return "" if self.game.rules.bouquet_room else None

    def draw_label(self, picture: Picture, scene: Scene) -> None:
        """Write the key, the name and the count. Beside the slots, the name has a row to itself."""
        rect, room = self.geometry.labels[self.AREA], self.game.rules.bouquet_room
        count = f"{len(self.game.position.bouquet)}" + (f"/{room}" if room == BOUQUET_SLOTS else "")
        if rect.height > 1:
            picture.write(rect.x, rect.y, label_ink(scene), "bouquet")
        words = count if rect.height > 1 else f"bouquet {count}"
        key = scene.keys[Target.BOUQUET] if room else ""
        # A slot past the sixteenth has no key to light, so the label stands for it.
        is_lit = any(
            isinstance(place, Place) and place >= _FIRST_SPARE_SLOT and place.area is self.AREA
            for place, marks in scene.marks.items()
            if Mark.TARGET in marks
        )
        write_label(picture, scene, (rect.x, rect.bottom - 1), key, words, is_lit=is_lit)

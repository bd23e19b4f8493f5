"""The widget that draws the bouquet."""

from flowertui.model.moves import BOUQUET_SLOTS, Area, Place, Target
from flowertui.widgets.art.picture import Picture
from flowertui.widgets.base import Scene
from flowertui.widgets.piles import Piles


class Bouquet(Piles):
    """The bouquet is a row of slots, under a label that counts its cards."""

    AREA = Area.BOUQUET

    def emblem(self, place: Place) -> str | None:
        return "" if self.game.rules.bouquet_room else None

    def draw(self, scene: Scene) -> Picture | None:
        picture, rect = super().draw(scene), self.geometry.bouquet_label
        # Where the bouquet takes no card, it needs no name and no count.
        if picture and rect.height and (room := self.game.rules.bouquet_room):
            position, appearance = self.game.position, scene.appearance
            count = f"{len(position.bouquet):2}" + (f"/{room}" if room == BOUQUET_SLOTS else "")
            # A full bouquet has no empty slot to light, so its label stands for the next one.
            if Place(Area.BOUQUET, len(position.slots)) in scene.marks:
                words = f" {scene.keys[Target.BOUQUET]} Bouquet "
                picture.centre(rect, appearance.key._replace(reverse=True), words)
            else:
                picture.centre(
                    rect,
                    appearance.ink("stem") if appearance.has_tints else appearance.key,
                    f"Bouquet {count}",
                )
        return picture

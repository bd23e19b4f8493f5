"""The base of the garden, the bouquet and the foundations."""

from typing import ClassVar

from flowertui.layouts.geometry import PileGeometry, Rect
from flowertui.model import Card
from flowertui.model.moves import Area, Place
from flowertui.widgets.art.card_art import (
    card_back,
    card_fold,
    card_front,
    empty_place,
    label_indent,
)
from flowertui.widgets.art.marks import Mark, draw_gutters, draw_numbers
from flowertui.widgets.art.picture import Ink, Picture
from flowertui.widgets.base import Scene, TableWidget


class Piles(TableWidget):
    """This widget draws the piles of one area, each with its key and its marks."""

    AREA: ClassVar[Area]

    def emblem(self, place: Place) -> str | None:
        """The sign that an empty pile shows; None if an empty pile is not drawn at all."""
        raise NotImplementedError

    def key(self, scene: Scene, place: Place, *, is_lit: bool) -> str:
        """The key to show beside the pile. `is_lit` says that it would take the card in hand."""
        return scene.keys.get(place, "")

    def draw_label(self, picture: Picture, scene: Scene) -> None:
        """Draw the area's name, if it has one."""

    def draw(self, scene: Scene) -> Picture | None:
        if self.AREA is not Area.FOUNDATION and self.game.position.is_won and scene.frame.bloom:
            return None
        picture = Picture(self.geometry.bounds(self.AREA), scene.appearance.felt)
        for place, spot in self.geometry.spots.items():
            if place.area is self.AREA:
                self._draw_pile(picture, scene, place, spot)
        self.draw_label(picture, scene)
        for card, rect in scene.frame.waiting.items():
            self._draw_card(picture, scene, card, rect, Mark.NONE, None)
        return picture

    def _draw_pile(self, picture: Picture, scene: Scene, place: Place, spot: PileGeometry) -> None:
        appearance, frame, marks = scene.appearance, scene.frame, scene.marks.get(place, Mark.NONE)
        pile = zip(self.game.position.pile(place), spot.cards, strict=True)
        resting = [(card, rect) for card, rect in pile if not frame.has_lifted(card)]
        if resting:
            *covered, (top, rect) = resting[-1:] if place.area is Area.FOUNDATION else resting
            for depth, (card, part) in enumerate(covered):
                if not any(depth in fold for fold in spot.folds):
                    self._draw_card(picture, scene, card, part, Mark.NONE, depth)
            for fold in spot.folds:
                row = spot.cards[fold.start]
                picture.paste(*row[:2], card_fold(len(fold), row[2:], appearance))
            height = min(spot.base.height, spot.zone.bottom - rect.y)
            self._draw_card(picture, scene, top, rect._replace(height=height), marks, None)
        elif (emblem := self.emblem(place)) is None:
            draw_gutters(picture, spot.base, appearance, marks)
            return
        else:
            print_size = scene.print_of(self.game.position)
            rows = empty_place(emblem, spot.base[2:], appearance, print_size)
            picture.paste(*spot.base[:2], rows)
            draw_gutters(picture, spot.base, appearance, marks)
        is_lit = Mark.TARGET in marks
        key = self.key(scene, place, is_lit=is_lit).center(spot.key.width)
        picture.write(*spot.key[:2], appearance.key._replace(reverse=is_lit), key)

    def _draw_card(
        self, picture: Picture, scene: Scene, card: Card, rect: Rect, marks: Mark, depth: int | None
    ) -> None:
        marks |= scene.marks.get(card, Mark.NONE)
        if card in self.game.face_down:
            rows = card_back(rect[2:], scene.appearance, depth or 0)
        else:
            print_size = scene.print_of(self.game.position)
            rows = card_front(card, rect[2:], scene.appearance, marks, depth, print_size)
            draw_gutters(picture, rect, scene.appearance, marks)
        picture.paste(rect.x + scene.frame.nudged.get(card, 0), rect.y, rows)
        numbers = [number for number, move in scene.planned if move.card == card]
        if numbers and card not in self.game.face_down:
            taken = label_indent(rect.width) + len(card.label)
            draw_numbers(picture, rect, scene.appearance, numbers, taken)


def label_ink(scene: Scene) -> Ink:
    appearance = scene.appearance
    return appearance.ink("stem") if appearance.has_tints else appearance.felt


def write_label(
    picture: Picture, scene: Scene, at: tuple[int, int], key: str, words: str, *, is_lit: bool
) -> None:
    """Write an area's name after the key that sends a card there, if that is one character."""
    x, y = at
    if len(key) == 1:
        picture.write(x, y, scene.appearance.key._replace(reverse=is_lit), key)
        x += len(f"{key} ")
    picture.write(x, y, label_ink(scene), words)

"""An interactor with short ways to press keys and click."""

from flowertui.model.interactor import Interactor, Pointer
from flowertui.model.moves import Area, Place


def bed(number):
    return Place(Area.BED, number - 1)


def slot(number):
    return Place(Area.BOUQUET, number - 1)


def foundation(suit):
    return Place(Area.FOUNDATION, suit)


class Hand(Interactor):
    """An interactor whose pointer reports the card on a place, as a screen would."""

    def __init__(self, game):
        super().__init__(game)
        self.game, self.time = game, 0

    def at(self, place, pause=1):
        self.time += pause
        cell = (place.area, place.number) if place else (9, 9)
        return Pointer(cell, self.time, place, place and self.game.position.top(place))

    def at_card(self, card):
        return self.at(self.game.position.find(card))._replace(card=card)

    def keys(self, *places):
        for place in places:
            self.choose(place)

    def clicks(self, *places):
        for place in places:
            self.press(self.at(place))
            self.release(self.at(place, 0))

    def report(self, sequence, place):
        self.time += 1
        for _ in sequence:
            self.click(self.at(place, 0.1))

"""Places on the table, and moves between them."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NoReturn

from flowertui.model.cards import DECK, Card, Suit
from flowertui.model.errors import InputError, require, short_repr

BED_COUNT = 6
BOUQUET_SLOTS = 16


class Area(IntEnum):
    """One of the three parts of the table."""

    BED = 0
    BOUQUET = 1
    FOUNDATION = 2


@dataclass(frozen=True, slots=True, order=True)
class Place:
    """A bed, a slot of the bouquet or a suit's foundation, counted from 0."""

    area: Area
    number: int


# The bouquet's label is a slot that no card can fill, so a card put on it takes the first free one.
BOUQUET_LABEL = Place(Area.BOUQUET, len(DECK) + 1)
# The foundations' label stands for the foundation of the card in hand.
FOUNDATIONS_LABEL = Place(Area.FOUNDATION, len(Suit))


class Target(IntEnum):
    """Where a move goes. A bed's value is its index in `Position.beds`."""

    BED_1 = 0
    BED_2 = 1
    BED_3 = 2
    BED_4 = 3
    BED_5 = 4
    BED_6 = 5
    FOUNDATION = 6
    BOUQUET = 7

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise InputError(f"a Target is needed, not {short_repr(value)}")

    @property
    def letter(self) -> str:
        return "123456fb"[self]

    @property
    def is_bed(self) -> bool:
        return self < BED_COUNT

    @property
    def label(self) -> str:
        if self.is_bed:
            return f"bed {self.letter}"
        return "the foundation" if self is Target.FOUNDATION else "the bouquet"


@dataclass(frozen=True, slots=True)
class Move:
    """One card to one target. `str()` gives its notation: `7H-3`.

    `slot` asks for a particular slot of the bouquet; without it the first free one is filled.
    """

    card: Card
    to: Target
    slot: int | None = None

    def __post_init__(self) -> None:
        require(self.card, Card, "a Card")
        if not isinstance(self.to, Target):
            object.__setattr__(self, "to", Target(self.to))

    def __str__(self) -> str:
        return f"{self.card}-{self.to.letter}"

    @property
    def label(self) -> str:
        """The move in words: `7♥ to bed 3`."""
        return f"{self.card.label} to {self.to.label}"


def move_to(card: Card, place: Place) -> Move:
    """Return the move that a player means by putting `card` down on `place`."""
    if place.area is Area.BED:
        return Move(card, Target(place.number))
    if place.area is Area.BOUQUET:
        return Move(card, Target.BOUQUET, place.number)
    return Move(card, Target.FOUNDATION)

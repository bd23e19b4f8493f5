"""Where the cards lie, and how one moves. Whether it may move is decided in `rules.py`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self, TypeVar

from flowertui.model.cards import ACE, DECK, KING, Card, Suit
from flowertui.model.moves import BOUQUET_SLOTS, Area, Move, Place, Target

Pile = tuple[Card, ...]
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Position:
    """The places of all 52 cards. Piles list their bottom card first; an empty slot is `None`."""

    beds: tuple[Pile, ...]
    slots: tuple[Card | None, ...]
    foundations: tuple[Pile, ...]

    @classmethod
    def of(cls, beds: Iterable[Iterable[Card]], bouquet: Iterable[Card | None]) -> Self:
        """Return a position in which every card not given is on its foundation."""
        piles = tuple(map(tuple, beds))
        slots = _padded(tuple(bouquet))
        in_play = {*slots, *(card for pile in piles for card in pile)}
        home = [card for card in DECK if card not in in_play]
        return cls(piles, slots, tuple(tuple(c for c in home if c.suit is s) for s in Suit))

    @property
    def bouquet(self) -> Pile:
        # From a generator, each tuple would be resized, and pile up in CPython's free lists.
        return tuple([card for card in self.slots if card])

    @property
    def is_won(self) -> bool:
        return not any(self.beds) and not any(self.slots)

    def foundation(self, suit: Suit) -> Pile:
        return self.foundations[Suit(suit)]

    def next_home(self, suit: Suit) -> Card | None:
        """Return the lowest card of `suit` that is not on its foundation."""
        ranks = {card.rank for card in self.foundations[suit]}
        return next((Card(r, suit) for r in range(ACE, KING + 1) if r not in ranks), None)

    def pile(self, place: Place) -> Pile:
        if place.area is Area.BED:
            return self.beds[place.number]
        if place.area is Area.FOUNDATION:
            return self.foundations[place.number]
        card = self.slots[place.number] if place.number < len(self.slots) else None
        return (card,) if card else ()

    def top(self, place: Place) -> Card | None:
        pile = self.pile(place)
        return pile[-1] if pile else None

    def tops(self) -> Iterator[Card]:
        """Yield every uncovered card: of the beds, then the bouquet, then the foundations."""
        yield from (bed[-1] for bed in self.beds if bed)
        yield from self.bouquet
        yield from (pile[-1] for pile in self.foundations if pile)

    def find(self, card: Card) -> Place:
        if card in self.slots:
            return Place(Area.BOUQUET, self.slots.index(card))
        for number, bed in enumerate(self.beds):
            if card in bed:
                return Place(Area.BED, number)
        return Place(Area.FOUNDATION, card.suit)

    def landing(self, move: Move) -> Place:
        """Return the place where `move` puts its card."""
        if move.to is Target.FOUNDATION:
            return Place(Area.FOUNDATION, move.card.suit)
        if move.to.is_bed:
            return Place(Area.BED, move.to)
        free = [number for number, card in enumerate((*self.slots, None)) if card is None]
        return Place(Area.BOUQUET, move.slot if move.slot in free else free[0])

    def after(self, move: Move) -> "Position":
        """Return the position once an uncovered card has moved, whatever the rules say."""
        source, target = self.find(move.card), self.landing(move)
        lifted = self._with_pile(source, self.pile(source)[:-1])
        return lifted._with_pile(target, (*lifted.pile(target), move.card))

    def with_slots(self, slots: Iterable[Card | None]) -> "Position":
        """Return the same position with the bouquet's cards in other slots."""
        return Position(self.beds, _padded(tuple(slots)), self.foundations)

    def with_ordered_foundations(self) -> "Position":
        """Move to the bouquet any cards that Master's Garden let home out of order."""
        position = self
        for suit in Suit:
            while any(card.rank != n for n, card in enumerate(position.foundations[suit], ACE)):
                position = position.after(Move(position.foundations[suit][-1], Target.BOUQUET))
        return position

    def _with_pile(self, place: Place, pile: Pile) -> "Position":
        if place.area is Area.BED:
            return Position(_replaced(self.beds, place.number, pile), self.slots, self.foundations)
        if place.area is Area.FOUNDATION:
            return Position(self.beds, self.slots, _replaced(self.foundations, place.number, pile))
        return self.with_slots(_replaced(self.slots, place.number, pile[0] if pile else None))


def _replaced(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _padded(slots: tuple[Card | None, ...]) -> tuple[Card | None, ...]:
    """Return at least sixteen slots, and more only as far as the last card."""
    while len(slots) > BOUQUET_SLOTS and slots[-1] is None:
        slots = slots[:-1]
    return slots + (None,) * (BOUQUET_SLOTS - len(slots))

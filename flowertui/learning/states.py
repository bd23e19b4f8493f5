"""The states and moves of the search for a shortest line. They cost less than the model's own."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self

from flowertui.model import Card, Move, Position, Target
from flowertui.model.cards import KING
from flowertui.model.position import Pile

Line = tuple[Move, ...]
_BEDS = tuple(target for target in Target if target.is_bed)


class SearchState(NamedTuple):
    """A position reduced to what a search needs. It assumes that foundations are built in order."""

    beds: tuple[Pile, ...]
    bouquet: Pile  # sorted, so that no search depends on the slots
    home: tuple[int, ...]  # the highest rank on each suit's foundation

    @classmethod
    def of(cls, position: Position) -> Self:
        home = tuple(map(len, position.foundations))
        return cls(position.beds, tuple(sorted(position.bouquet)), home)

    @property
    def position(self) -> Position:
        return Position.of(self.beds, self.bouquet)


class CompoundMove(NamedTuple):
    """The move of a bed's top card, after any bouquet cards that must go to its target first."""

    source: int  # the index of the bed
    cards: Pile  # in the order that they move, so the bed's card is last
    to: Target

    @property
    def moves(self) -> Line:
        return tuple(Move(card, self.to) for card in self.cards)

    def apply_to(self, state: SearchState) -> SearchState:
        """Return the state after this move."""
        _, bouquet, home = state
        beds = list(state.beds)
        beds[self.source] = beds[self.source][:-1]
        if self.to is Target.FOUNDATION:
            rank, suit = self.cards[-1]
            home = (*home[:suit], rank, *home[suit + 1 :])
        else:
            beds[self.to] += self.cards
        if len(self.cards) > 1:
            bouquet = tuple(card for card in bouquet if card not in self.cards)
        return SearchState(tuple(beds), bouquet, home)


def compound_moves(state: SearchState, max_bouquet_cards: int) -> Iterator[CompoundMove]:
    """Yield each way to move a bed's top card under Original rules, with any bouquet cards first.

    Bouquet cards are never moved by themselves. A bouquet card is always free, so no line grows
    longer if the card waits until a bed's card is about to follow it. It then serves in a bridge on
    a bed, or in a ladder: the lower cards of a suit, which must go home first.
    """
    beds, bouquet, home = state
    of_rank: list[list[Card]] = [[] for _ in range(KING + 1)]
    for card in bouquet:
        of_rank[card.rank].append(card)
    for source, bed in enumerate(beds):
        if not bed:
            continue
        rank, suit = card = bed[-1]
        if rank - home[suit] - 1 <= max_bouquet_cards:
            ladder = [c for c in bouquet if c.suit is suit and c.rank < rank]
            if len(ladder) == rank - home[suit] - 1:
                yield CompoundMove(source, (*ladder, card), Target.FOUNDATION)
        for to, other in zip(_BEDS, beds, strict=True):
            if other and 0 <= other[-1].rank - rank - 1 <= max_bouquet_cards:
                for bridge in product(*of_rank[other[-1].rank - 1 : rank : -1]):
                    yield CompoundMove(source, (*bridge, card), to)
        if len(bed) > 1 and () in beds:
            yield CompoundMove(source, (card,), _BEDS[beds.index(())])

"""A table that is cheap to search, and the steps that lead on from it."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, Self

from flowertui.model import Card, Move, Position, Target
from flowertui.model.cards import KING
from flowertui.model.position import Pile

Line = tuple[Move, ...]
_BEDS = tuple(target for target in Target if target.is_bed)


class SearchState(NamedTuple):
    """A position with no slots in its bouquet, and with its foundations in order."""

    beds: tuple[Pile, ...]
    bouquet: Pile  # sorted, so that no search depends on the slots
    home: tuple[int, ...]  # each suit's highest rank there

    @classmethod
    def of(cls, position: Position) -> Self:
        home = tuple(map(len, position.foundations))
        return cls(position.beds, tuple(sorted(position.bouquet)), home)

    @property
    def position(self) -> Position:
        return Position.of(self.beds, self.bouquet)


class CompoundMove(NamedTuple):
    """A bed's top card on its way to a target, after the bouquet cards that go there first."""

    source: int
    cards: Pile
    to: Target

    @property
    def moves(self) -> Line:
        return tuple(Move(card, self.to) for card in self.cards)

    def apply_to(self, state: SearchState) -> SearchState:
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
    """Under Original rules, each way to move a bed's card with at most `spare` bouquet cards.

    A bouquet card is always free, so a line grows no longer if that card waits until a bed's card
    is about to follow it: over a bridge onto a bed, or up a ladder onto a foundation.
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

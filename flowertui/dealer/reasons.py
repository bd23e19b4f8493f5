"""Why a move is hinted, read from what the winning line does next."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate

from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.moves import Area

HORIZON_MOVES = 12  # a player can see this many moves ahead; a reason further off says that it is


class ReasonKind(Enum):
    FREE = "to free {card}"
    EMPTY = "to empty {bed}"
    UNCOVER = "to uncover {card}"
    TURN_UP = "to turn up a card"
    PLACE = "to make a place for {card}"
    SLOT = "to free a bouquet slot for {card}"
    FOLLOW = "to let {card} follow"
    BRING_BACK = "to bring back {card}"
    WIN = "to win"


@dataclass(frozen=True, slots=True)
class Reason:
    kind: ReasonKind
    moves: int  # how many of the line's moves it takes to bear this out
    card: Card | None = None
    bed: Target | None = None

    def words(self, face_down: Set[Card]) -> str:
        card = f"the {self.card.label}" if self.card else ""
        return self.kind.value.format(
            card="a face-down card" if self.card in face_down else card,
            bed="" if self.bed is None else self.bed.label,
        )

    def as_reason(self, face_down: Set[Card]) -> str:
        """Completes "7♥ to bed 3, ..."."""
        return self.words(face_down) + (" later on" if self.moves > HORIZON_MOVES else "")


def positions_along(position: Position, line: Sequence[Move]) -> list[Position]:
    """The table before each move of `line`, and the one after the last."""
    return list(accumulate(line, Position.after, initial=position))


def reason_for(
    position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]
) -> Reason | None:
    """A card that it digs for or a bed that it clears; or else the first use made of the move."""
    finder = _ReasonFinder(position, rules, line)
    if finder.source.area is Area.BED and (dug := next(finder.digging_reason(face_down), None)):
        return dug
    first = min(finder.uses(), key=lambda use: use.moves, default=None)
    if first and line[0].to is Target.FOUNDATION and first.moves > HORIZON_MOVES:
        return None  # going home needs no far-fetched excuse
    return first


class _ReasonFinder:
    """What the first move of a line makes possible. The line's moves are numbered from 1."""

    def __init__(self, position: Position, rules: Rules, line: Sequence[Move]) -> None:
        self._rules, self._move, self._positions = rules, line[0], positions_along(position, line)
        self._later = list(
            zip(range(2, len(line) + 1), line[1:], self._positions[1:], strict=False)
        )
        self.source = position.find(self._move.card)
        self._beneath = position.pile(self.source)[:-1]

    def digging_reason(self, face_down: Set[Card]) -> Iterator[Reason]:
        bed = Target(self.source.number)
        for number, move, _ in self._later[: HORIZON_MOVES - 1]:
            if move.to is Target.FOUNDATION and move.card in self._beneath:
                if move.card in face_down:
                    break
                yield Reason(ReasonKind.FREE, number, move.card, bed)
        if self._beneath and self._beneath[-1] in face_down:
            yield Reason(ReasonKind.TURN_UP, 1, self._beneath[-1], bed)
        for number, move, before in self._later[: HORIZON_MOVES - 1]:
            if move.to is bed and not before.beds[bed]:
                emptied = next(n for n in range(number) if not self._positions[n].beds[bed])
                yield Reason(ReasonKind.EMPTY, emptied, bed=bed)

    def uses(self) -> Iterator[Reason]:
        if self._move.to.is_bed:
            yield from self._use_as_support()
        if self.source.area is not Area.BOUQUET:
            yield from self._use_of_source()
            return
        yield from self._use_of_slot()
        if self._move.to is Target.FOUNDATION:
            yield from self._next_card_home()

    def _use_of_source(self) -> Iterator[Reason]:
        under = self._beneath[-1] if self._beneath else None
        bed = Target(self.source.number) if self.source.area is Area.BED else None
        for number, move, before in self._later:
            if move.card == self._move.card and before.landing(move) == self.source:
                return
            if bed is None and move.card == under:
                yield Reason(ReasonKind.BRING_BACK, number, under)
                return
            if bed is not None and (move.card == under or move.to is bed):
                yield Reason(ReasonKind.UNCOVER if under else ReasonKind.EMPTY, number, under, bed)
                return

    def _use_as_support(self) -> Iterator[Reason]:
        """Of the cards laid on it, one from a bed is the point: the others are only a bridge."""
        landings: list[Reason] = []
        for number, move, before in self._later:
            if move.card == self._move.card or (landings and number > HORIZON_MOVES):
                break
            if move.to is self._move.to:
                landings.append(Reason(ReasonKind.PLACE, number, move.card, move.to))
                if before.find(move.card).area is Area.BED:
                    yield landings[-1]
                    return
        yield from landings[:1]

    def _use_of_slot(self) -> Iterator[Reason]:
        """A card that takes the last free slot, and so would have found none."""
        for number, move, before in self._later:
            if move.card == self._move.card and not move.to.is_bed:
                return
            if move.to is Target.BOUQUET and len(before.bouquet) == self._rules.bouquet_room - 1:
                yield Reason(ReasonKind.SLOT, number, move.card)
                return

    def _next_card_home(self) -> Iterator[Reason]:
        for number, move, before in self._later:
            if move.card not in before.bouquet:
                if move.to is Target.FOUNDATION and move.card.suit is self._move.card.suit:
                    yield Reason(ReasonKind.FOLLOW, number, move.card)
                return

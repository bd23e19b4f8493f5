"""Why a move is hinted, read from what the winning line does next."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate

from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.moves import Area

HORIZON = 12  # a player can see this many moves ahead; a reason further off says that it is


class Kind(Enum):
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
    kind: Kind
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
        return self.words(face_down) + (" later on" if self.moves > HORIZON else "")


def tables_along(position: Position, line: Sequence[Move]) -> list[Position]:
    """The table before each move of `line`, and the one after the last."""
    return list(accumulate(line, Position.after, initial=position))


def reason_for(
    position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]
) -> Reason | None:
    """A card that it digs for or a bed that it clears; or else the first use made of the move."""
    reading = _Reading(position, rules, line)
    if reading.source.area is Area.BED and (dug := next(reading.digging(face_down), None)):
        return dug
    first = min(reading.uses(), key=lambda use: use.moves, default=None)
    if first and line[0].to is Target.FOUNDATION and first.moves > HORIZON:
        return None  # going home needs no far-fetched excuse
    return first


class _Reading:
    """What the first move of a line makes possible. The line's moves are numbered from 1."""

    def __init__(self, position: Position, rules: Rules, line: Sequence[Move]) -> None:
        self._rules, self._move, self._tables = rules, line[0], tables_along(position, line)
        self._later = list(zip(range(2, len(line) + 1), line[1:], self._tables[1:], strict=False))
        self.source = position.find(self._move.card)
        self._beneath = position.pile(self.source)[:-1]

    def digging(self, face_down: Set[Card]) -> Iterator[Reason]:
        bed = Target(self.source.number)
        for number, move, _ in self._later[: HORIZON - 1]:
            if move.to is Target.FOUNDATION and move.card in self._beneath:
                if move.card in face_down:
                    break
                yield Reason(Kind.FREE, number, move.card, bed)
        if self._beneath and self._beneath[-1] in face_down:
            yield Reason(Kind.TURN_UP, 1, self._beneath[-1], bed)
        for number, move, table in self._later[: HORIZON - 1]:
            if move.to is bed and not table.beds[bed]:
                emptied = next(n for n in range(number) if not self._tables[n].beds[bed])
                yield Reason(Kind.EMPTY, emptied, bed=bed)

    def uses(self) -> Iterator[Reason]:
        if self._move.to.is_bed:
            yield from self._landing_on_it()
        if self.source.area is not Area.BOUQUET:
            yield from self._what_lay_beneath()
            return
        yield from self._its_slot()
        if self._move.to is Target.FOUNDATION:
            yield from self._follower()

    def _what_lay_beneath(self) -> Iterator[Reason]:
        under = self._beneath[-1] if self._beneath else None
        bed = Target(self.source.number) if self.source.area is Area.BED else None
        for number, move, table in self._later:
            if move.card == self._move.card and table.landing(move) == self.source:
                return
            if bed is None and move.card == under:
                yield Reason(Kind.BRING_BACK, number, under)
                return
            if bed is not None and (move.card == under or move.to is bed):
                yield Reason(Kind.UNCOVER if under else Kind.EMPTY, number, under, bed)
                return

    def _landing_on_it(self) -> Iterator[Reason]:
        """Of the cards laid on it, one from a bed is the point: the others are only a bridge."""
        landings: list[Reason] = []
        for number, move, table in self._later:
            if move.card == self._move.card or (landings and number > HORIZON):
                break
            if move.to is self._move.to:
                landings.append(Reason(Kind.PLACE, number, move.card, move.to))
                if table.find(move.card).area is Area.BED:
                    yield landings[-1]
                    return
        yield from landings[:1]

    def _its_slot(self) -> Iterator[Reason]:
        """A card that takes the last free slot, and so would have found none."""
        for number, move, table in self._later:
            if move.card == self._move.card and not move.to.is_bed:
                return
            if move.to is Target.BOUQUET and len(table.bouquet) == self._rules.bouquet_room - 1:
                yield Reason(Kind.SLOT, number, move.card)
                return

    def _follower(self) -> Iterator[Reason]:
        for number, move, table in self._later:
            if move.card not in table.bouquet:
                if move.to is Target.FOUNDATION and move.card.suit is self._move.card.suit:
                    yield Reason(Kind.FOLLOW, number, move.card)
                return

"""This module finds and words the reason for a hinted move, from what the line does next."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate, count

from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.moves import Area

HORIZON_MOVES = 12  # how far ahead a player can be expected to see


class ReasonKind(Enum):
    """The things that a move can achieve, with their wording. `docs/dealer.md` defines each."""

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
    """What a move, or the start of a line, achieves, and the card or bed that this concerns."""

    kind: ReasonKind
    moves: int  # how many moves of the line it takes to come true
    card: Card | None = None
    bed: Target | None = None

    def words(self, face_down: Set[Card]) -> str:
        """Return a phrase such as "to free the A♦". It never names a face-down card."""
        card = f"the {self.card.label}" if self.card else ""
        return self.kind.value.format(
            card="a face-down card" if self.card in face_down else card,
            bed="" if self.bed is None else self.bed.label,
        )

    def as_reason(self, face_down: Set[Card]) -> str:
        """Return the phrase for a hint, which ends in "later on" if the reason is far off."""
        return self.words(face_down) + (" later on" if self.moves > HORIZON_MOVES else "")


def positions_along(position: Position, line: Sequence[Move]) -> list[Position]:
    """Return the position before each move of `line`, and then the one after its last move."""
    return list(accumulate(line, Position.after, initial=position))


def reason_for(
    position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]
) -> Reason | None:
    """Return the reason for the first move of `line`, if the rest of the line shows one.

    A card that the move digs for, or a bed that it helps to empty, is preferred. Otherwise the
    reason is the first use that the line makes of the move.
    """
    finder = _ReasonFinder(position, rules, line)
    if digging := finder.digging_reason(face_down):
        return digging
    use = finder.first_use()
    if use and line[0].to is Target.FOUNDATION and use.moves > HORIZON_MOVES:
        return None  # sending a card home is reason enough, and a distant one would only confuse
    return use


class _ReasonFinder:
    """Looks through a line for what its first move makes possible. Moves are numbered from 1."""

    def __init__(self, position: Position, rules: Rules, line: Sequence[Move]) -> None:
        self._rules = rules
        self._move = line[0]
        self._positions = positions_along(position, line)
        # Each move after the first, as its number, the move and the position before it.
        self._later = list(zip(count(2), line[1:], self._positions[1:]))
        self._source = position.find(self._move.card)
        self._source_bed = Target(self._source.number) if self._source.area is Area.BED else None
        self._beneath = position.pile(self._source)[:-1]

    def digging_reason(self, face_down: Set[Card]) -> Reason | None:
        """Return what a move out of a bed soon achieves in that bed, if anything."""
        if (bed := self._source_bed) is None:
            return None
        for number, move, _ in self._later[: HORIZON_MOVES - 1]:
            if move.to is Target.FOUNDATION and move.card in self._beneath:
                if move.card in face_down:
                    break
                return Reason(ReasonKind.FREE, number, move.card, bed)
        if self._beneath and self._beneath[-1] in face_down:
            return Reason(ReasonKind.TURN_UP, 1, self._beneath[-1], bed)
        for number, move, before in self._later[: HORIZON_MOVES - 1]:
            if move.to is bed and not before.beds[bed]:
                emptied = next(n for n in range(number) if not self._positions[n].beds[bed])
                return Reason(ReasonKind.EMPTY, emptied, bed=bed)
        return None

    def first_use(self) -> Reason | None:
        """Return the earliest later move that depends on the first one, as a reason."""
        if self._source.area is Area.BOUQUET:
            uses = [self._use_as_support(), self._use_of_slot(), self._next_card_home()]
        else:
            uses = [self._use_as_support(), self._use_of_source()]
        return min(filter(None, uses), key=lambda use: use.moves, default=None)

    def _use_of_source(self) -> Reason | None:
        """Find a move that takes the card just uncovered, or lands where the moved card was."""
        under = self._beneath[-1] if self._beneath else None
        bed = self._source_bed
        for number, move, before in self._later:
            if move.card == self._move.card and before.landing(move) == self._source:
                break
            if bed is None and move.card == under:
                return Reason(ReasonKind.BRING_BACK, number, under)
            if bed is not None and (move.card == under or move.to is bed):
                return Reason(ReasonKind.UNCOVER if under else ReasonKind.EMPTY, number, under, bed)
        return None

    def _use_as_support(self) -> Reason | None:
        """Find a card that is laid on the moved one.

        A card from a bed is preferred, since any that come before it are only its bridge.
        """
        first = None
        for number, move, before in self._later:
            if move.card == self._move.card or (first and number > HORIZON_MOVES):
                break
            if move.to is self._move.to and move.to.is_bed:
                landing = Reason(ReasonKind.PLACE, number, move.card, move.to)
                if before.find(move.card).area is Area.BED:
                    return landing
                first = first or landing
        return first

    def _use_of_slot(self) -> Reason | None:
        """Find a card that takes the bouquet's last free slot, and so needs the one just freed."""
        for number, move, before in self._later:
            if move.card == self._move.card and not move.to.is_bed:
                break
            if move.to is Target.BOUQUET and len(before.bouquet) == self._rules.bouquet_room - 1:
                return Reason(ReasonKind.SLOT, number, move.card)
        return None

    def _next_card_home(self) -> Reason | None:
        """Find whether the next card to move from outside the bouquet follows this one home."""
        for number, move, before in self._later:
            if move.card not in before.bouquet:
                both_go_home = move.to is self._move.to is Target.FOUNDATION
                follows = both_go_home and move.card.suit is self._move.card.suit
                return Reason(ReasonKind.FOLLOW, number, move.card) if follows else None
        return None

"""This module finds and words the reason for a hinted move, from what the line does next."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from enum import Enum
from itertools import accumulate

from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.moves import Area

HORIZON_MOVES = 12  # how far ahead a player can be expected to see
_MAX_PAUSE_MOVES = 4  # a line that leaves a bed alone for longer has stopped digging there


class ReasonKind(Enum):
    """The things that a move can achieve, with their wording. `docs/dealer.md` defines each."""

    FREE = "to free {card}"
    TURN_UP = "to turn up a card"
    EMPTY = "to empty {bed} for {card}"
    UNCOVER = "to uncover {support} for {card}"
    FETCH = "to get {support} as a place for {card}"
    PLACE = "to make a place for {card}"
    SLOT = "to free a slot for {card}"
    LET_OUT = "to let {card} out from under it"
    FOLLOW = "to let {card} follow"
    BRING_BACK = "to bring back {card}"
    WIN = "to win"


@dataclass(frozen=True, slots=True)
class Reason:
    """What a move, or the start of a line, achieves, and the cards and bed that this concerns."""

    kind: ReasonKind
    moves: int  # how many moves of the line it takes to come true
    card: Card | None = None  # the card that it is all for
    bed: Target | None = None  # the bed that is dug into
    support: Card | None = None  # the card that is dug out for `card` to lie on
    covered: Card | None = None  # the card that `card`, in its turn, moves to free

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(filter(None, (self.card, self.support, self.covered)))

    def words(self, face_down: Set[Card], *, is_brief: bool = False) -> str:
        """Return a phrase such as "to free the A♦". It never names a face-down card."""
        return self.kind.value.format(
            card=card_in_words(self.card, face_down, is_brief=is_brief),
            support=card_in_words(self.support, face_down, is_brief=is_brief),
            bed="" if self.bed is None else self.bed.label,
        )

    def as_reason(self, face_down: Set[Card], *, is_brief: bool = False) -> str:
        """Return the phrase for a hint, which ends in "later on" if the reason is far off."""
        words = self.words(face_down, is_brief=is_brief)
        if self.moves > HORIZON_MOVES:
            return f"{words} later on"
        if self.covered and self.covered not in face_down and not is_brief:
            return f"{words}, which covers the {self.covered.label}"
        return words


def card_in_words(card: Card | None, face_down: Set[Card], *, is_brief: bool = False) -> str:
    """Return "the A♦" or "a face-down card", or nothing if there is no card."""
    if card is None:
        return ""
    if card in face_down:
        return "a card" if is_brief else "a face-down card"
    return card.label if is_brief else f"the {card.label}"


def positions_along(position: Position, line: Sequence[Move]) -> list[Position]:
    """Return the position before each move of `line`, and then the one after its last move."""
    return list(accumulate(line, Position.after, initial=position))


def reason_for(
    position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]
) -> Reason | None:
    """Return the reason for the first move of `line`, if the rest of the line shows one."""
    reasons = LineReasons(position, rules, line, face_down).chain(1)
    reason, next_reason = next(reasons, None), next(reasons, None)
    makes_way = (ReasonKind.EMPTY, ReasonKind.UNCOVER, ReasonKind.PLACE, ReasonKind.SLOT)
    if not (reason and reason.kind in makes_way and next_reason):
        return reason
    if next_reason.kind is ReasonKind.FREE and next_reason.bed is not None:
        pile = position.beds[next_reason.bed]
        if reason.card in pile and next_reason.card in pile:
            return replace(reason, covered=next_reason.card)
    return reason


class LineReasons:
    """Finds what each move of a line makes possible. Moves are numbered from 1."""

    def __init__(
        self, position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]
    ) -> None:
        self._rules, self._line, self._face_down = rules, line, face_down
        self._positions = positions_along(position, line)

    def chain(self, number: int) -> Iterator[Reason]:
        """Yield the reason for a move, then the reason for the move that it serves, and so on."""
        while reason := self._reason(number):
            yield reason
            if reason.kind is ReasonKind.TURN_UP:
                return
            number = reason.moves

    def _reason(self, number: int) -> Reason | None:
        move, before = self._line[number - 1], self._positions[number - 1]
        source = before.find(move.card)
        if source.area is Area.BED:
            reason = self._end_of_dig(number, Target(source.number)) or self._use_as_support(number)
        else:
            uses = [self._use_as_support(number)]
            if source.area is Area.BOUQUET:
                uses += [self._use_of_slot(number), self._next_card_home(number)]
            else:
                uses.append(self._next_card_back(number))
            reason = min(filter(None, uses), key=lambda use: use.moves, default=None)
        if reason and move.to is Target.FOUNDATION:
            # Sending a card home is reason enough, and a distant or idle one would only confuse.
            is_distant = reason.moves - number >= HORIZON_MOVES
            if is_distant or self._is_needless_emptying(number, reason):
                return None
        return reason

    def _after(self, number: int) -> Iterator[tuple[int, Move, Position]]:
        """Yield each later move, with its number and the position before it."""
        for index in range(number, len(self._line)):
            yield index + 1, self._line[index], self._positions[index]

    def _end_of_dig(self, first: int, bed: Target) -> Reason | None:
        """Follow the line as it takes cards off `bed`, and return the first thing that this gains.

        The answer does not depend on how far off it is, so every move of one dig gets the same.
        """
        card, lifted = self._line[first - 1].card, first
        side_gain = None  # the first use of a lifted card, in case the bed itself yields nothing
        while True:
            pile = self._positions[lifted].beds[bed]
            top = pile[-1] if pile else None
            if top in self._face_down:
                return Reason(ReasonKind.TURN_UP, lifted, top, bed)
            touches = (n for n, m, _ in self._after(lifted) if m.card == top or m.to is bed)
            touched = next(touches, None)
            if use := self._use_as_support(lifted):
                if lifted != first:
                    use = replace(use, kind=ReasonKind.FETCH, support=self._line[lifted - 1].card)
                has_paused = touched and touched > max(use.moves, lifted + _MAX_PAUSE_MOVES)
                if has_paused and not self._may_be_parked(use):
                    return self._last_lifted(first, lifted) if use.card == card else use
                if use.card != card:
                    side_gain = side_gain or use
            if touched is None:
                return side_gain
            move = self._line[touched - 1]
            if move.to is bed:
                landing = self._landing(touched)
                if landing.card == card:
                    return side_gain or self._last_lifted(first, lifted)
                kind = ReasonKind.UNCOVER if top else ReasonKind.EMPTY
                return replace(landing, kind=kind, bed=bed, support=top)
            if move.to is Target.FOUNDATION:
                return Reason(ReasonKind.FREE, touched, top, bed)
            lifted = touched

    def _may_be_parked(self, use: Reason) -> bool:
        """Return whether the card of `use` may only have been set aside while its run moves.

        Such a card has a bed to itself, or lies on one that it builds on.
        """
        before = self._positions[use.moves - 1]
        source = before.find(self._line[use.moves - 1].card)
        *beneath, card = before.pile(source)
        return source.area is Area.BED and (not beneath or self._rules.builds_on(card, beneath[-1]))

    def _last_lifted(self, first: int, last: int) -> Reason | None:
        """Return the reason for a card that steps aside and comes back: the card it lets out."""
        return Reason(ReasonKind.LET_OUT, last, self._line[last - 1].card) if last > first else None

    def _is_needless_emptying(self, number: int, reason: Reason) -> bool:
        """Return whether `reason` is to empty a bed, while another stays empty all along."""
        span = self._positions[number - 1 : reason.moves + 1]
        histories = zip(*(position.beds for position in span), strict=True)
        return reason.kind is ReasonKind.EMPTY and not all(map(any, histories))

    def _use_as_support(self, number: int) -> Reason | None:
        """Find a card that is laid on the moved one."""
        first = self._line[number - 1]
        for later, move, _ in self._after(number) if first.to.is_bed else ():
            if move.card == first.card:
                break
            if move.to is first.to:
                return self._landing(later)
        return None

    def _landing(self, number: int) -> Reason:
        """Return the card that this move lays on a bed, or the one that it is only a bridge for."""
        first = self._line[number - 1]
        laid = set()
        for later, move, before in self._after(number - 1) if self._rules.allows_bridges else ():
            if move.card in laid or later - number >= HORIZON_MOVES:
                break
            if move.to is first.to:
                if move.card not in before.bouquet:
                    return Reason(ReasonKind.PLACE, later, move.card)
                laid.add(move.card)
        return Reason(ReasonKind.PLACE, number, first.card)

    def _use_of_slot(self, number: int) -> Reason | None:
        """Find a card that takes the bouquet's last free slot, and so needs the one just freed."""
        card = self._line[number - 1].card
        for later, move, before in self._after(number):
            if move.card == card and not move.to.is_bed:
                break
            if move.to is Target.BOUQUET and len(before.bouquet) == self._rules.bouquet_room - 1:
                return Reason(ReasonKind.SLOT, later, move.card)
        return None

    def _next_card_home(self, number: int) -> Reason | None:
        """Find whether the next card to move from outside the bouquet follows this one home."""
        first = self._line[number - 1]
        for later, move, before in self._after(number):
            if move.card not in before.bouquet:
                both_go_home = move.to is first.to is Target.FOUNDATION
                follows = both_go_home and move.card.suit is first.card.suit
                return Reason(ReasonKind.FOLLOW, later, move.card) if follows else None
        return None

    def _next_card_back(self, number: int) -> Reason | None:
        """Find whether the card under this one also leaves its foundation."""
        card = self._line[number - 1].card
        under = self._positions[number].foundation(card.suit)[-1:]
        for later, move, _ in self._after(number):
            if move.card in under:
                return Reason(ReasonKind.BRING_BACK, later, move.card)
            if move == Move(card, Target.FOUNDATION):
                break
        return None

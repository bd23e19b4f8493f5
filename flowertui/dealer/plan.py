"""This module finds the next aim of a winning line, for a nudge or a plan.

A nudge names only the aim. A plan also lists the moves that reach it.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import takewhile

from flowertui.dealer.hint import brief_label
from flowertui.dealer.reasons import (
    HORIZON_MOVES,
    LineReasons,
    Reason,
    ReasonKind,
    card_in_words,
    positions_along,
)
from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.wording import plural

_MAX_PLAN_MOVES = 9  # so that one digit numbers each move
_DIGS_FOR_A_PLACE = (ReasonKind.EMPTY, ReasonKind.UNCOVER, ReasonKind.FETCH, ReasonKind.LET_OUT)
_NUDGES = {
    ReasonKind.FREE: "{card} in {bed}",
    ReasonKind.TURN_UP: "{card} in {bed}",
    ReasonKind.EMPTY: "emptying {bed}",
    ReasonKind.PLACE: "a place for {card}",
    ReasonKind.SLOT: "a bouquet slot for {card}",
    ReasonKind.BRING_BACK: "bringing back {card}",
    ReasonKind.WIN: "the foundations",
}


@dataclass(frozen=True, slots=True)
class Plan:
    """A plan is a goal and the numbered moves towards it. Autoplay's moves are left out."""

    moves: tuple[Move, ...]
    goal: Reason
    unlisted_moves: int = 0  # how many more moves the goal needs after `moves`
    done: int = 0  # how many of `moves` the player has made

    @property
    def remaining(self) -> list[tuple[int, Move]]:
        """The moves still to make, each with its number."""
        return list(enumerate(self.moves, 1))[self.done :]

    def expects(self, move: Move) -> bool:
        """Return whether `move` is the plan's next move, whichever bouquet slot it names."""
        expected = self.moves[self.done]
        return (move.card, move.to) == (expected.card, expected.to)

    def after(self, move: Move) -> "Plan | None":
        """Return the plan once `move` is made, or None if that completes the plan or leaves it."""
        return (
            replace(self, done=self.done + 1) if self.expects(move) and self.remaining[1:] else None
        )

    def words(self, face_down: Set[Card], width: int | None = None) -> str:
        """Describe the goal and the moves that are left.

        If that is longer than `width`, the moves lose their numbers, which the cards on the table
        carry anyway. If it is still too long, the last moves are left out.
        """
        caption = f"Plan {self.goal.words(face_down)}"
        numbered = ", ".join(f"({n}) {move.label}" for n, move in self.remaining)
        more = f", and {plural(self.unlisted_moves, 'more move')}" if self.unlisted_moves else ""
        words = f"{caption}: {numbered}{more}"
        if width is None or len(words) <= width:
            return words
        moves = [brief_label(move) for _, move in self.remaining]
        # A shorter caption is worth having only if it makes room for a second move.
        forms = [(caption, count) for count in range(len(moves), 1, -1)]
        if len(moves) > 1:
            forms.append((self._brief_caption(face_down), 2))
        forms += [(caption, 1), (self._brief_caption(face_down), 1)]
        for start, count in forms:
            end = " …" if self.unlisted_moves or count < len(moves) else ""
            words = f"{start}: {', '.join(moves[:count])}{end}"
            if len(words) <= width:
                break
        return words

    def _brief_caption(self, face_down: Set[Card]) -> str:
        card, bed = self.goal.card, self.goal.bed
        if self.goal.kind is ReasonKind.EMPTY and bed is not None:
            return f"Plan to empty {bed.label}"
        return f"Plan for {card.label}" if card and card not in face_down else "Plan"


def aim_of(position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]) -> Reason:
    """Return what the next hints work towards.

    It comes from the hints' own reasons, so that they agree with it. A card that goes home gives
    the aim only if its hint digs for something. The reason for any other move leads to a later
    move, and that one's reason to another, until one is fit to be an aim.
    """
    win = Reason(ReasonKind.WIN, len(line))
    if all(move.to is Target.FOUNDATION for move in line):
        return win
    reasons = LineReasons(position, rules, line, face_down)
    for number, move in enumerate(line, 1):
        chain = reasons.chain(number)
        if (own := next(chain, None)) is None:
            continue
        if _is_fitaim_of(own, position, line):
            return own
        if move.to is Target.FOUNDATION:
            continue
        for reason in chain:
            if reason.moves - number >= HORIZON_MOVES:
                break
            if _is_fitaim_of(reason, position, line):
                return reason
        if own.kind in _DIGS_FOR_A_PLACE:
            return Reason(ReasonKind.PLACE, own.moves, own.card)
        if own.bed is None:
            return own
    return win


def _is_fitaim_of(reason: Reason, position: Position, line: Sequence[Move]) -> bool:
    """Return whether `reason` is a dig that shows on the table, and that no hint works against."""
    if reason.bed is None:
        return False
    pile = position.beds[reason.bed]
    if any(move.to is reason.bed for move in line[: reason.moves - 1]):
        return False
    if reason.kind is ReasonKind.EMPTY:
        # To name a bed of one card would give the move away.
        return len(pile) > 1 and all(position.beds)
    return reason.kind in (ReasonKind.FREE, ReasonKind.TURN_UP) and reason.card in pile[:-1]


def nudge(position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]) -> str:
    """Return a sentence that names the aim of `line`, but none of its moves."""
    if all(move.to is Target.FOUNDATION for move in line):
        return "Every card can go home from here"
    goal = aim_of(position, rules, line, face_down)
    aim = _NUDGES[goal.kind].format(
        card=card_in_words(goal.card, face_down), bed="" if goal.bed is None else goal.bed.label
    )
    first = ": a card can go home first" if line[0].to is Target.FOUNDATION else ""
    return f"Work towards {aim}{first}"


def plan(
    position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card], *, autoplay: bool
) -> Plan:
    """Return the plan that follows `line` as far as the aim that a nudge names."""
    goal = aim_of(position, rules, line, face_down)
    needed = list(line[: goal.moves])
    if autoplay:
        own = _player_move_indexes(positions_along(position, line), rules, line)
        needed = [line[index] for index in own if index < goal.moves]
    listed = tuple(takewhile(lambda move: move.card not in face_down, needed[:_MAX_PLAN_MOVES]))
    return Plan(listed, goal, len(needed) - len(listed))


def _player_move_indexes(
    positions: Sequence[Position], rules: Rules, line: Sequence[Move]
) -> Iterator[int]:
    """Yield the index in `line` of each move that the player makes, rather than autoplay."""
    index = 0
    while index < len(line):
        yield index
        index += 1 + len(rules.automatic_moves(positions[index], line[index]))

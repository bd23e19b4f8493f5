"""This module finds the next aim of a winning line, for a nudge or a plan.

A nudge names only the aim. A plan also lists the moves that reach it.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from flowertui.dealer.reasons import Reason, ReasonKind, positions_along, reason_for
from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.moves import Area, Place
from flowertui.model.wording import plural

_MAX_PLAN_MOVES = 9  # so that one digit numbers each move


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

        If that is longer than `width`, the moves are written in short notation. If it is still too
        long, the last moves are left out; they are numbered on the table anyway.
        """
        start = f"Plan {self.goal.words(face_down)}: "
        more = f", and {plural(self.unlisted_moves, 'more move')}" if self.unlisted_moves else ""
        words = start + ", ".join(f"({n}) {move.label}" for n, move in self.remaining) + more
        if width is None or len(words) <= width:
            return words
        moves = [f"{n}:{move.card.label}→{move.to.letter}" for n, move in self.remaining]
        end = " …" if self.unlisted_moves else ""
        while len(words := start + " ".join(moves) + end) > width and len(moves) > 1:
            moves, end = moves[:-1], " …"
        return words


def _aim(position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]) -> Reason:
    """Return the card or bed that the first move digs for, or else the line's first milestone."""
    reason = reason_for(position, rules, line, face_down)
    goals = [*_milestones(position, line), Reason(ReasonKind.WIN, len(line))]
    if reason and reason.kind in (ReasonKind.FREE, ReasonKind.EMPTY):
        goals.insert(0, reason)
    # A goal that takes only one move is passed over, because naming it would give that move away.
    return next((goal for goal in goals if goal.moves > 1), goals[-1])


def nudge(position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]) -> str:
    """Return a sentence that names the aim of `line`, but none of its moves."""
    goal = _aim(position, rules, line, face_down)
    if goal.bed is None:
        return "Work towards the foundations: no card is covered"
    first = ": a card can go home first" if line[0].to is Target.FOUNDATION else ""
    if goal.card is None:
        return f"Work towards emptying {goal.bed.label}{first}"
    card = "a face-down card" if goal.card in face_down else f"the {goal.card.label}"
    return f"Work towards {card} in {goal.bed.label}{first}"


def plan(
    position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card], *, autoplay: bool
) -> Plan:
    """Return the plan that follows `line` as far as its aim.

    If the aim is too far off, or needs a face-down card to move, the plan ends at a nearer goal: a
    card that it uncovers.
    """
    positions = positions_along(position, line)
    goal = _aim(position, rules, line, face_down)
    own = list(_player_move_indexes(positions, rules, line)) if autoplay else list(range(len(line)))
    # The list must stop before a move of a face-down card, and when it is full.
    unlisted = (
        n for count, n in enumerate(own) if count == _MAX_PLAN_MOVES or line[n].card in face_down
    )
    listable = next(unlisted, len(line))
    if goal.moves > listable:
        nearer = _uncoverings(positions[: listable + 1], face_down)
        goal = max(nearer, key=lambda near: (near.bed is goal.bed, near.moves), default=goal)
    needed = [n for n in own if n < goal.moves]
    moves = tuple(line[n] for n in needed if n < listable)
    return Plan(moves, goal, len(needed) - len(moves))


def _milestones(position: Position, line: Sequence[Move]) -> Iterator[Reason]:
    """Yield, in order, each covered card that `line` sends home and each bed that it empties.

    A bed counts only if the line goes on to use it.
    """
    covered = {card: Target(n) for n, bed in enumerate(position.beds) for card in bed[:-1]}
    occupied = {Place(Area.BED, n) for n, bed in enumerate(position.beds) if bed}
    positions = positions_along(position, line)
    for number, move in enumerate(line, 1):
        source = positions[number - 1].find(move.card)
        if move.to is Target.FOUNDATION and move.card in covered:
            yield Reason(ReasonKind.FREE, number, move.card, covered[move.card])
        if source in occupied and not positions[number].pile(source):
            occupied.remove(source)
            bed = Target(source.number)
            if any(later.to is bed for later in line[number:]):
                yield Reason(ReasonKind.EMPTY, number, bed=bed)


def _uncoverings(positions: Sequence[Position], face_down: Set[Card]) -> Iterator[Reason]:
    """Yield a goal for each card that starts covered and is on top in a later position."""
    for number, bed in enumerate(positions[0].beds):
        for card in bed[:-1]:
            shown = (n for n, later in enumerate(positions) if later.beds[number][-1:] == (card,))
            if moves := next(shown, 0):
                kind = ReasonKind.TURN_UP if card in face_down else ReasonKind.UNCOVER
                yield Reason(kind, moves, card, Target(number))


def _player_move_indexes(
    positions: Sequence[Position], rules: Rules, line: Sequence[Move]
) -> Iterator[int]:
    """Yield the index in `line` of each move that the player makes, rather than autoplay."""
    index = 0
    while index < len(line):
        yield index
        index += 1 + len(rules.automatic_moves(positions[index], line[index]))

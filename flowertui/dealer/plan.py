"""Where a winning line is heading: its aim, for a nudge, and the moves up to it, for a plan."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from flowertui.dealer.reasons import Reason, ReasonKind, positions_along, reason_for
from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.moves import Area, Place
from flowertui.model.wording import plural

_MAX_PLAN_MOVES = 9  # so that one digit numbers each move


@dataclass(frozen=True, slots=True)
class Plan:
    """The player's own moves: those of autoplay are left out."""

    moves: tuple[Move, ...]
    goal: Reason
    unlisted_moves: int = 0  # moves that the goal needs after these
    done: int = 0

    @property
    def left(self) -> list[tuple[int, Move]]:
        """The moves still to make, each with its number."""
        return list(enumerate(self.moves, 1))[self.done :]

    def expects(self, move: Move) -> bool:
        expected = self.moves[self.done]
        return (move.card, move.to) == (expected.card, expected.to)

    def after(self, move: Move) -> "Plan | None":
        """None once the plan is carried out, or the player has left it."""
        return replace(self, done=self.done + 1) if self.expects(move) and self.left[1:] else None

    def words(self, face_down: Set[Card], width: int | None = None) -> str:
        """To keep to `width`, it turns to notation, and then leaves the last moves to the table."""
        start = f"Plan {self.goal.words(face_down)}: "
        more = f", and {plural(self.unlisted_moves, 'more move')}" if self.unlisted_moves else ""
        words = start + ", ".join(f"({n}) {move.label}" for n, move in self.left) + more
        if width is None or len(words) <= width:
            return words
        moves = [f"{n}:{move.card.label}→{move.to.letter}" for n, move in self.left]
        end = " …" if self.unlisted_moves else ""
        while len(words := start + " ".join(moves) + end) > width and len(moves) > 1:
            moves, end = moves[:-1], " …"
        return words


def _aim(position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]) -> Reason:
    """What the hint digs for; or else the line's first card freed or bed emptied."""
    reason = reason_for(position, rules, line, face_down)
    goals = [*_milestones(position, line), Reason(ReasonKind.WIN, len(line))]
    if reason and reason.kind in (ReasonKind.FREE, ReasonKind.EMPTY):
        goals.insert(0, reason)
    # What one move achieves is no aim: naming it would give that move away.
    return next((goal for goal in goals if goal.moves > 1), goals[-1])


def nudge(position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]) -> str:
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
    """If the aim is too far off, or behind a face-down card, the plan ends at a nearer goal."""
    positions = positions_along(position, line)
    goal = _aim(position, rules, line, face_down)
    own = list(_player_move_indexes(positions, rules, line)) if autoplay else list(range(len(line)))
    # It can show the line as far as the first move that it may not list.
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
    for number, bed in enumerate(positions[0].beds):
        for card in bed[:-1]:
            shown = (n for n, later in enumerate(positions) if later.beds[number][-1:] == (card,))
            if moves := next(shown, 0):
                kind = ReasonKind.TURN_UP if card in face_down else ReasonKind.UNCOVER
                yield Reason(kind, moves, card, Target(number))


def _player_move_indexes(
    positions: Sequence[Position], rules: Rules, line: Sequence[Move]
) -> Iterator[int]:
    """Where in `line` the moves stand that autoplay does not make."""
    index = 0
    while index < len(line):
        yield index
        index += 1 + len(rules.automatic_moves(positions[index], line[index]))

"""Where a winning line is heading: its aim, for a nudge, and the moves up to it, for a plan."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace

from flowertui.dealer.reasons import Kind, Reason, reason_for, tables_along
from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.moves import Area, Place
from flowertui.model.wording import plural

LONGEST_PLAN = 9  # so that one digit numbers each move


@dataclass(frozen=True, slots=True)
class Plan:
    """The player's own moves: those of autoplay are left out."""

    moves: tuple[Move, ...]
    goal: Reason
    beyond: int = 0  # moves that the goal needs after these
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
        more = f", and {plural(self.beyond, 'more move')}" if self.beyond else ""
        words = start + ", ".join(f"({n}) {move.label}" for n, move in self.left) + more
        if width is None or len(words) <= width:
            return words
        moves = [f"{n}:{move.card.label}→{move.to.letter}" for n, move in self.left]
        end = " …" if self.beyond else ""
        while len(words := start + " ".join(moves) + end) > width and len(moves) > 1:
            moves, end = moves[:-1], " …"
        return words


def aim(position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]) -> Reason:
    """What the hint digs for; or else the line's first card freed or bed emptied."""
    reason = reason_for(position, rules, line, face_down)
    goals = [*_milestones(position, line), Reason(Kind.WIN, len(line))]
    if reason and reason.kind in (Kind.FREE, Kind.EMPTY):
        goals.insert(0, reason)
    # What one move achieves is no aim: naming it would give that move away.
    return next((goal for goal in goals if goal.moves > 1), goals[-1])


def nudge(position: Position, rules: Rules, line: Sequence[Move], face_down: Set[Card]) -> str:
    goal = aim(position, rules, line, face_down)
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
    tables, goal = tables_along(position, line), aim(position, rules, line, face_down)
    own = list(_own_moves(tables, rules, line)) if autoplay else list(range(len(line)))
    # It can show the line as far as the first move that it may not list.
    unlisted = (
        n for count, n in enumerate(own) if count == LONGEST_PLAN or line[n].card in face_down
    )
    reach = next(unlisted, len(line))
    if goal.moves > reach:
        nearer = _uncoverings(tables[: reach + 1], face_down)
        goal = max(nearer, key=lambda near: (near.bed is goal.bed, near.moves), default=goal)
    needed = [n for n in own if n < goal.moves]
    moves = tuple(line[n] for n in needed if n < reach)
    return Plan(moves, goal, len(needed) - len(moves))


def _milestones(position: Position, line: Sequence[Move]) -> Iterator[Reason]:
    covered = {card: Target(n) for n, bed in enumerate(position.beds) for card in bed[:-1]}
    planted = {Place(Area.BED, n) for n, bed in enumerate(position.beds) if bed}
    tables = tables_along(position, line)
    for number, move in enumerate(line, 1):
        source = tables[number - 1].find(move.card)
        if move.to is Target.FOUNDATION and move.card in covered:
            yield Reason(Kind.FREE, number, move.card, covered[move.card])
        if source in planted and not tables[number].pile(source):
            planted.remove(source)
            bed = Target(source.number)
            if any(later.to is bed for later in line[number:]):
                yield Reason(Kind.EMPTY, number, bed=bed)


def _uncoverings(tables: Sequence[Position], face_down: Set[Card]) -> Iterator[Reason]:
    for number, bed in enumerate(tables[0].beds):
        for card in bed[:-1]:
            shown = (n for n, table in enumerate(tables) if table.beds[number][-1:] == (card,))
            if moves := next(shown, 0):
                kind = Kind.TURN_UP if card in face_down else Kind.UNCOVER
                yield Reason(kind, moves, card, Target(number))


def _own_moves(tables: Sequence[Position], rules: Rules, line: Sequence[Move]) -> Iterator[int]:
    """Where in `line` the moves stand that autoplay does not make."""
    index = 0
    while index < len(line):
        yield index
        index += 1 + len(rules.automatic_moves(tables[index], line[index]))

"""This module tells a beginner why a position is lost. It says only what `reachable` has proven."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from flowertui.dealer.reasons import positions_along
from flowertui.dealer.review.reachable import Reachable
from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.cards import DECK, KING
from flowertui.model.rules import Build


@dataclass(frozen=True, slots=True)
class Trap:
    """A card in a bed that can never move, and a card that it buries for good."""

    bed: Target
    blocker: Card  # no line ever moves it
    buried: Card  # a face-up card if there is any, and one that must go home before the blocker


@dataclass(frozen=True, slots=True)
class Loss:
    """The explanation of a lost position, and the trap that it names, if it names one."""

    words: str
    trap: Trap | None = None


def loss_in_words(
    position: Position,
    rules: Rules,
    outcome: Reachable,
    face_down: Set[Card],
    better: tuple[Position, Sequence[Move]] | None = None,
) -> Loss:
    """Explain why `position` is lost, without naming a face-down card.

    `better` is the position before the losing move, and a line that wins from there.
    """
    count = _home_count_in_words(outcome, sum(map(len, position.foundations)))
    order = [move.card for move in better[1]] if better else []

    def priority(trap: Trap) -> tuple[bool, bool, int, Card]:
        # Prefer cards that the player can see. Then prefer the blocker that the better line moves
        # soonest, since that is the first chance that the losing move threw away.
        turn = order.index(trap.blocker) if trap.blocker in order else 0
        return trap.blocker in face_down, trap.buried in face_down, turn, trap.buried

    trap = min(_traps(position, outcome, face_down), key=priority, default=None)
    if trap is None:
        return Loss(f"Whatever you play, {count}")
    if trap.blocker in face_down:
        stuck = f"A face-down card in {trap.bed.label} can never move, whatever you play."
        return Loss(f"{stuck} So {count}")
    buried = "A face-down card" if trap.buried in face_down else f"The {trap.buried.label}"
    words = f"{buried} is buried for good in {trap.bed.label}. {_cause(trap, position, rules)}."
    if better and (escape := _escape_in_words(trap.blocker, *better, face_down)):
        words += f" The better line {escape}."
    return Loss(f"{words} Now {count}", trap)


def _traps(position: Position, outcome: Reachable, face_down: Set[Card]) -> Iterator[Trap]:
    for number, bed in enumerate(position.beds):
        if depth := max((n for n, card in enumerate(bed) if card in outcome.unmoved), default=0):
            blocker = bed[depth]
            seen = [card for card in bed[:depth] if card not in face_down] or bed[:depth]
            # A lower card of the blocker's suit also shows why the blocker cannot go home.
            awaited = [c for c in seen if c.suit is blocker.suit and c.rank < blocker.rank]
            yield Trap(Target(number), blocker, min(awaited or seen))


def _cause(trap: Trap, position: Position, rules: Rules) -> str:
    """Say why the blocker never moves, including why a place that is in sight is of no use.

    Each clause follows from the proof that it never moves. If it were uncovered while a bed could
    take one of its supports from the bouquet, it could move next.
    """
    blocker, pile = trap.blocker, position.beds[trap.bed]
    covers = pile[pile.index(blocker) + 1 :]
    words = f"The {blocker.label} over it needs {_places_needed(blocker, rules)}"
    if covers:
        named = " and ".join(card.label for card in reversed(covers))
        first = named if len(covers) <= 2 else f"{len(covers)} cards on it"
        words += f", but the {first} must move first, and then it never gets one"
    else:
        words += ", and never gets one, whatever you play"
    supports = [card.label for card in sorted(position.bouquet) if rules.builds_on(blocker, card)]
    if supports:
        words += f": no bed is {'left' if covers else 'free'} for the {_one_of(supports)}"
    return words


def _one_of(choices: Sequence[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def _home_count_in_words(outcome: Reachable, home: int) -> str:
    if outcome.most_home == home:
        return "no more cards can go home" if home else "no card can ever go home"
    bound = "at best" if outcome.is_exact else "no more than"
    return f"{bound} {outcome.most_home} of the {len(DECK)} cards can end up home"


def _places_needed(card: Card, rules: Rules) -> str:
    """List the places that could take `card`, as in "an 8 to lie on or an empty bed"."""
    # The card that it could lie on is not named, since that may be face down.
    suit = " of its suit" if rules.build is Build.SAME_SUIT else ""
    places = [] if card.rank == KING else [f"{rules.build.support_in_words(card)}{suit} to lie on"]
    places += ["an empty bed", "a bouquet slot"] if rules.bouquet_room else ["an empty bed"]
    return _one_of(places)


def _escape_in_words(
    card: Card, start: Position, line: Sequence[Move], face_down: Set[Card]
) -> str | None:
    """Say where `line` first puts `card`. Return None if that is on a face-down card."""
    for move, before in zip(line, positions_along(start, line), strict=False):
        if move.card == card:
            if not move.to.is_bed:
                return "sends it home" if move.to is Target.FOUNDATION else "puts it in the bouquet"
            if not (bed := before.beds[move.to]):
                return "puts it in an empty bed"
            return None if bed[-1] in face_down else f"puts it on the {bed[-1].label}"
    return None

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
    buried: Card  # the lowest card under the blocker, a face-up one if there is any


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
    words = (
        f"{buried} is buried for good in {trap.bed.label}. The {trap.blocker.label} over it needs"
        f" {_places_needed(trap.blocker, rules)}, and never gets one, whatever you play."
    )
    if better and (escape := _escape_in_words(trap.blocker, *better, face_down)):
        words += f" The better line {escape}."
    return Loss(f"{words} Now {count}", trap)


def _traps(position: Position, outcome: Reachable, face_down: Set[Card]) -> Iterator[Trap]:
    for number, bed in enumerate(position.beds):
        if depth := max((n for n, card in enumerate(bed) if card in outcome.unmoved), default=0):
            lowest = min(bed[:depth], key=lambda card: (card in face_down, card))
            yield Trap(Target(number), bed[depth], lowest)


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
    *others, last = places
    return f"{', '.join(others)} or {last}" if others else last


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

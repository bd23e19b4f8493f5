"""This module says what a costly move should have been, and why, from two winning lines.

Both lines start from the same position, and one begins with the costly move. It is longer, so some
card makes more moves in it. The reason names that card, and what the costly move did to cause it.
"""

from collections import Counter
from collections.abc import Sequence, Set

from flowertui.dealer.reasons import positions_along
from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.history import Step
from flowertui.model.moves import Area
from flowertui.model.wording import plural

_TIMES = {1: "once", 2: "twice"}


def better_moves(
    position: Position, rules: Rules, played: Sequence[Move], better: Sequence[Move]
) -> tuple[Move, ...]:
    """Return what to play in place of `played`: the start of `better`, up to the move that tells.

    Safe cards go home in any line, so they tell nothing, unless `played` put one elsewhere.
    """
    if played and _is_safe_now(position, rules, played[0].card):
        home = Move(played[0].card, Target.FOUNDATION)
        if played[0] != home:
            return (home,)
    safe = {move.card for move in rules.safe_moves(position)}
    misplaced = {move.card for move in played if move.to is not Target.FOUNDATION}
    for made, move in enumerate(better, 1):
        is_routine = move.card in safe - misplaced and move.to is Target.FOUNDATION
        if not is_routine and tuple(better[:made]) != tuple(played[:made]):
            return tuple(better[:made])
    return tuple(better[:1])


def better_in_words(moves: Sequence[Move], hidden: Set[Card]) -> str:
    """Word the result of `better_moves`, as in "A♦ to the foundation, then 7♥ to bed 6"."""
    *first, last = moves
    if not first:
        return last.label
    is_all_home = all(move.to is Target.FOUNDATION for move in first)
    if not is_all_home and hidden & {move.card for move in first}:
        return first[0].label
    start = Step(tuple(first)).label if is_all_home else ", ".join(move.label for move in first)
    return start if last.card in hidden else f"{start}, then {last.label}"


def why_better(
    position: Position,
    rules: Rules,
    worse: Sequence[Move],
    better: Sequence[Move],
    hidden: Set[Card],
) -> str:
    """Say why `worse` is the longer win from `position`. No card in `hidden` is named."""
    counts = Counter(move.card for move in worse)
    needed = Counter(move.card for move in better)
    busier = [card for card in counts if counts[card] > needed[card] and card not in hidden]
    if not busier:
        return f"Face-down cards then need {plural(len(worse) - len(better), 'more move')}"
    move = worse[0]
    card = move.card if move.card in busier else max(busier, key=lambda c: counts[c] - needed[c])
    if card == move.card and (waste := _own_waste(position, rules, move, needed[card], hidden)):
        return waste
    effect = f"moves {_times(counts[card])} instead of {_times(needed[card])}"
    if cause := _room_taken(position, rules, move, better, hidden):
        return f"{cause}. The {card.label} then {effect}"
    return f"The {card.label} now {effect}"


def _is_safe_now(position: Position, rules: Rules, card: Card) -> bool:
    return rules.allows(position, Move(card, Target.FOUNDATION)) and rules.is_safe(position, card)


def _times(count: int) -> str:
    return _TIMES.get(count, f"{count} times")


def _own_waste(
    position: Position, rules: Rules, move: Move, needed: int, hidden: Set[Card]
) -> str | None:
    """Say how `move` gives its own card more moves than the `needed` ones, if that is plain."""
    card = move.card
    if not needed:
        return f"The {card.label} could stay home, and now has to go there again"
    if move.to is Target.FOUNDATION:
        return f"The {card.label} is still needed, and has to come back"
    if needed == 1 and _is_safe_now(position, rules, card):
        return f"The {card.label} could go straight home"
    if move.to.is_bed and rules.ordered_foundations:
        lower = [c for c in position.beds[move.to] if c.suit is card.suit and c.rank < card.rank]
        if seen := [under for under in lower if under not in hidden]:
            return f"The {card.label} now lies over the {min(seen).label}, so it has to move again"
    if needed == 1:
        where = "in the bouquet" if position.find(card).area is Area.BOUQUET else "where it was"
        return f"The {card.label} could wait {where}, and go home in one move"
    return None


def _room_taken(
    position: Position, rules: Rules, move: Move, better: Sequence[Move], hidden: Set[Card]
) -> str | None:
    """Say what room `move` takes, if the better line has another use for it before more is free."""
    if move.to is Target.BOUQUET and len(position.bouquet) == rules.bouquet_room - 1:
        room = "the last free slot"
    elif move.to.is_bed and not position.beds[move.to] and position.beds.count(()) == 1:
        room = "the empty bed"
    elif move.to.is_bed and position.beds[move.to]:
        room = f"the place on the {position.beds[move.to][-1].label}"
    else:
        return None
    for other, before in zip(better, positions_along(position, better), strict=False):
        if not _is_same_room(position, before, move.to):
            break
        if other.to is move.to:
            if other.card == move.card or other.card in hidden:
                break
            return f"It takes {room}, which the better line gives to the {other.card.label}"
    return None


def _is_same_room(first: Position, later: Position, target: Target) -> bool:
    if target is Target.BOUQUET:
        return len(first.bouquet) == len(later.bouquet)
    return first.beds[target] == later.beds[target]

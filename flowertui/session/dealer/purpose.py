"""Why a move is hinted, read from what the winning line does next."""

from collections.abc import Sequence, Set

from flowertui.model import Card, Move, Position, Target
from flowertui.model.moves import Area

_HORIZON = 12  # a reason further off than this many moves would not help the player see it


def purpose(position: Position, line: Sequence[Move], face_down: Set[Card]) -> str | None:
    """Completes "7♥ to bed 3, ...", and never names a card that is face down."""
    move, later = line[0], line[1:_HORIZON]
    source = position.find(move.card)
    if source.area is Area.BED:
        return _digging(position.beds[source.number][:-1], source.number, later, face_down)
    if move.to is Target.FOUNDATION:
        follower = next((m for m in later if m.card not in position.bouquet), None)
        if follower and follower.to is move.to and follower.card.suit is move.card.suit:
            return (
                None if follower.card in face_down else f"to let the {follower.card.label} follow"
            )
    elif move.to.is_bed:
        return _bridging(position, line, face_down)
    return None


def _digging(
    beneath: Sequence[Card], bed: int, later: Sequence[Move], face_down: Set[Card]
) -> str | None:
    moved = {move.card for move in later}
    freed = next((m.card for m in later if m.card in beneath and m.to is Target.FOUNDATION), None)
    if freed and freed not in face_down:
        return f"to free the {freed.label}"
    if beneath and beneath[-1] in face_down:
        return "to turn up a card"
    is_built_on = any(move.to == bed for move in later)
    if is_built_on and moved.issuperset(beneath):
        return f"to empty bed {bed + 1}"
    if beneath and (is_built_on or beneath[-1] in moved):
        return f"to uncover the {beneath[-1].label}"
    return None


def _bridging(position: Position, line: Sequence[Move], face_down: Set[Card]) -> str | None:
    """A card laid on a bed so that a card from another bed can land there."""
    for move in line[1:_HORIZON]:
        if move.card == line[0].card or move.card in face_down:
            break
        if move.to is line[0].to and position.find(move.card).area is Area.BED:
            return f"to make a place for the {move.card.label}"
    return None

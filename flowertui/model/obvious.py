"""Chooses the move that a player most likely means for a card, from the face-up cards alone."""

from flowertui.model.cards import Card
from flowertui.model.moves import Area, Target
from flowertui.model.position import Position


def obvious_target(
    position: Position, card: Card, legal: list[Target], face_down: frozenset[Card]
) -> Target | None:
    """Return the best of the `legal` targets for `card`, or None if it should stay.

    The order is: its foundation, the bed whose lowest card is highest, an empty bed, the bouquet.
    """
    source = position.find(card)
    targets = sorted(legal)
    if source.area is Area.FOUNDATION:
        return None
    if Target.FOUNDATION in targets:
        return Target.FOUNDATION

    def lowest_rank(bed: Target) -> int:
        return min(other.rank for other in position.beds[bed] if other not in face_down)

    beds = [target for target in targets if target.is_bed]
    if occupied := [bed for bed in beds if position.beds[bed]]:
        return max(occupied, key=lowest_rank)  # it buries the cards that are needed last
    has_own_bed = source.area is Area.BED and position.pile(source)[0] == card
    if beds and not has_own_bed:
        return beds[0]
    return Target.BOUQUET if Target.BOUQUET in targets else None

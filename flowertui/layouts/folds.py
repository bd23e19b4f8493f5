"""This module chooses which cards of a bed to fold away, when it has more cards than rows.

Each stretch of folded cards takes one row. The top card always shows. Nothing here depends on what
a face-down card is, since a fold's place would give that away.
"""

from collections.abc import Sequence, Set
from itertools import pairwise

from flowertui.model import Card
from flowertui.model.position import Pile


def folds(bed: Pile, rows: int, wanted: Sequence[Card], face_down: Set[Card]) -> list[range]:
    """Return the stretches of `bed` to fold so that it fits in `rows`, from the bottom card up.

    As many of the `wanted` cards as possible stay in view, and the earlier ones come first.
    """
    if len(bed) <= rows:
        return []
    usual = _usual_fold(bed, len(bed) - rows + 1, face_down)
    asked = [bed.index(card) for card in wanted if card in bed and card not in face_down]
    if not any(index in usual for index in asked):
        return [usual]
    others = [*reversed(range(usual.stop, len(bed))), *range(usual.stop)]
    shown = {len(bed) - 1}
    for index in (*asked, *others, *others):  # twice, since a card may close a gap for nothing
        if len(shown | {index}) + len(_gaps(shown | {index})) <= rows:
            shown.add(index)
    return _gaps(shown)


def _usual_fold(bed: Pile, count: int, face_down: Set[Card]) -> range:
    """Return the `count` cards that the player will miss least, or else those in the middle."""

    def is_built(index: int) -> bool:
        under, card = bed[index - 1 : index + 1]
        return under.rank == card.rank + 1 and not {under, card} & face_down

    def tells_nothing(index: int) -> bool:
        """Whether the card is face down, or lies inside a run whose ends give its rank."""
        return bed[index] in face_down or (index > 0 and is_built(index) and is_built(index + 1))

    def merit(fold: range) -> tuple[int, int]:
        return sum(map(tells_nothing, fold)), -abs(fold.start + fold.stop - len(bed))

    return max((range(start, start + count) for start in range(len(bed) - count)), key=merit)


def _gaps(shown: Set[int]) -> list[range]:
    edges = pairwise([-1, *sorted(shown)])
    return [range(low + 1, high) for low, high in edges if high - low > 1]

"""Every bed that a search meets, kept once and known by its number."""

from collections.abc import Iterable, Iterator

from flowertui.solver.search.packing import BIT, NOTHING

EMPTY = 0


class Beds:
    """Parallel lists, indexed by a bed's number. A bed never changes: a move makes another."""

    def __init__(self) -> None:
        self.top = [NOTHING]
        self.under = [EMPTY]  # the bed without its top card
        self.mask = [0]  # its cards, tokens aside
        self.cards = [b""]  # from the top down, so that a card's index counts those covering it
        self._known: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self.top)

    def put(self, bed: int, card: int) -> int:
        """The bed that `bed` becomes with `card` on it."""
        key = bed << 7 | card
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = len(self.top)
            self.top.append(card)
            self.under.append(bed)
            self.mask.append(self.mask[bed] | BIT[card])
            self.cards.append(bytes([card]) + self.cards[bed])
        return found

    def plant(self, cards: Iterable[int]) -> int:
        bed = EMPTY
        for card in cards:
            bed = self.put(bed, card)
        return bed

    def dug_from(self, bed: int) -> Iterator[int]:
        """`bed`, and each smaller one that taking its cards off leaves."""
        while bed != EMPTY:
            yield bed
            bed = self.under[bed]

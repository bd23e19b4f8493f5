"""The game played one card at a time. It suits any rules with ordered foundations."""

from collections.abc import Sequence

from flowertui.model import Position, Rules
from flowertui.solver.search.beds import EMPTY
from flowertui.solver.search.game import BOUQUET, HOME, TO_BOUQUET, TO_HOME, Game, Play, Step
from flowertui.solver.search.packing import (
    BIT,
    EVERY_CARD,
    ONE_SUIT,
    cards_in,
    next_home,
    pack_state,
    takers,
    unpack,
)


class SingleCardGame(Game):
    """A state's bouquet is a mask of its cards."""

    def __init__(self, position: Position, rules: Rules) -> None:
        super().__init__(position, rules)
        self._room, self._take_back = rules.bouquet_room, rules.take_back
        self._takers = takers(rules)
        self.root = self._after(self._home, self._bouquet, list(self.dealt))

    def steps(self, state: bytes | bytearray) -> list[Step]:
        home, bouquet, *beds = unpack(state)
        top, under, put, due = self.beds.top, self.beds.under, self.beds.put, self._due[home]
        wanted, has_room = next_home(home), bouquet.bit_count() < self._room
        landings = [(j, self._takers[top[bed]]) for j, bed in enumerate(beds) if bed]
        if beds[0] == EMPTY:  # they are sorted, and one empty bed is as good as another
            landings.append((0, EVERY_CARD))
        steps: list[Step] = []

        for i, source in enumerate(beds):
            if source == EMPTY:
                continue
            card, rest = top[source], beds.copy()
            bit, rest[i] = BIT[card], under[source]
            reach = self._after if BIT[top[rest[i]]] & due else pack_state
            if bit & wanted:
                steps.append((self._after(home | bit, bouquet, rest.copy()), 0, card, source, HOME))
            for j, takes in landings:
                if bit & takes and (beds[j] or rest[i]):
                    moved = rest.copy()
                    moved[j] = put(beds[j], card)
                    steps.append((reach(home, bouquet, moved), 1, card, source, beds[j]))
            if has_room:
                steps.append((reach(home, bouquet | bit, rest), 1, card, source, BOUQUET))

        for card in cards_in(bouquet & wanted):
            reached = self._after(home | BIT[card], bouquet ^ BIT[card], beds.copy())
            steps.append((reached, 0, card, BOUQUET, HOME))

        returning = self._worth_taking_back(home) if self._take_back else 0
        for j, takes in landings:
            if not takes & (bouquet | returning):
                continue
            for card in cards_in(takes & (bouquet | returning)):
                bit, moved = BIT[card], beds.copy()
                moved[j] = put(beds[j], card)
                cost, source = (1, BOUQUET) if bit & bouquet else (2, HOME)
                reached = pack_state(home & ~bit, bouquet & ~bit, moved)
                steps.append((reached, cost, card, source, beds[j]))
        if has_room and returning:
            for card in cards_in(returning):
                reached = pack_state(home ^ BIT[card], bouquet | BIT[card], beds.copy())
                steps.append((reached, 2, card, HOME, BOUQUET))
        return steps

    def line(self, path: Sequence[bytes]) -> list[Play]:
        beds = list(self.dealt)
        line: list[Play] = []
        home, bouquet = self._settle(self._home, self._bouquet, beds, line)
        for _, _, card, source, target in self.steps_along(path):
            to = {HOME: TO_HOME, BOUQUET: TO_BOUQUET}[target] if target < 0 else beds.index(target)
            if source >= 0:
                beds[beds.index(source)] = self.beds.under[source]
            if target >= 0:
                beds[to] = self.beds.put(target, card)
            home = home | BIT[card] if target == HOME else home & ~BIT[card]
            bouquet = bouquet | BIT[card] if target == BOUQUET else bouquet & ~BIT[card]
            line.append((card, to))
            home, bouquet = self._settle(home, bouquet, beds, line)
        return line

    def spare(self, bouquet: int) -> tuple[int, int]:
        pairs = bouquet | bouquet >> 2
        return ((pairs | pairs >> 1) & ONE_SUIT).bit_count(), bouquet.bit_count()

    def _worth_taking_back(self, home: int) -> int:
        """The foundations' top cards, but for those that would be safe to send straight back."""
        tops = cards_in(home & ~(home >> 4))
        return sum(BIT[card] for card in tops if not self._due[home ^ BIT[card]] & BIT[card])

    def _settle(
        self, home: int, bouquet: int, beds: list[int], line: list[Play] | None = None
    ) -> tuple[int, int]:
        """Send every safe card home, changing `beds` in place."""
        top, under = self.beds.top, self.beds.under
        while True:
            due = self._due[home]
            going = due & bouquet
            for i, bed in enumerate(beds):
                if BIT[top[bed]] & due:
                    going |= BIT[top[bed]]
                    beds[i] = under[bed]
            if not going:
                return home, bouquet
            home, bouquet = home | going, bouquet & ~going
            if line is not None:
                line += ((card, TO_HOME) for card in cards_in(going))

"""This is the general move generator, for any rules under which cards go home in order."""

from flowertui.solver.kernel import packing
from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.move_generator import MoveGenerator
from flowertui.solver.kernel.packing import BOUQUET, EMPTY, EVERY_CARD, HOME, TOKEN, PackedPosition

BIT = packing.BIT
ONE_OF_RANK = packing.ONE_OF_RANK

# The 52 powers of two all leave different remainders when divided by 53.
_CARD_BY_REMAINDER = [{BIT[card] % 53: card for card in range(TOKEN)}.get(n, 0) for n in range(53)]


class SingleCardGenerator(MoveGenerator):
    """A move generator whose steps each move one card. A state's bouquet is a mask of cards."""

    def __init__(self, start: PackedPosition) -> None:
        super().__init__(start)
        self.bouquet_room, self.take_back = start.bouquet_room, start.take_back
        # The cards that may be built on each card.
        self.takers = [(ONE_OF_RANK[card] >> 4) * start.partners[card & 3] for card in range(TOKEN)]
        if start.builds_any_rank:
            self.takers = [EVERY_CARD ^ BIT[card] for card in range(TOKEN)]
        self.takes = [0, 0, 0, 0, 0, 0]

    def expand(self, state: State) -> int:
        self.count, home, bouquet = 0, state.home, state.bouquet
        vacancy, taken = EVERY_CARD, 0
        for place in range(6):
            bed = state.beds[place]
            if bed == EMPTY:  # one empty bed is as good as another
                self.takes[place], vacancy = vacancy, 0
            else:
                self.takes[place] = self.takers[self.beds.top[bed]]
            taken |= self.takes[place]
        wanted = (home << 4 | 15) & ~home
        has_room = self.size(self.tally(bouquet)) < self.bouquet_room

        for source in range(6):
            bed = state.beds[source]
            if bed == EMPTY:
                continue
            card, is_lone = self.beds.top[bed], self.beds.under[bed] == EMPTY
            if BIT[card] & wanted:
                self.move(state, 0, card, source, HOME)
            if BIT[card] & taken:
                for target in range(6):
                    is_idle = is_lone and state.beds[target] == EMPTY
                    if BIT[card] & self.takes[target] and not is_idle:
                        self.move(state, 1, card, source, target)
            if has_room:
                self.move(state, 1, card, source, BOUQUET)

        self.move_each(state, 0, bouquet & wanted, BOUQUET, HOME)
        returning = self.worth_taking_back(home) if self.take_back else 0
        for target in range(6):
            if (bouquet | returning) & self.takes[target]:
                self.move_each(state, 1, bouquet & self.takes[target], BOUQUET, target)
                self.move_each(state, 2, returning & self.takes[target], HOME, target)
        if has_room:
            self.move_each(state, 2, returning, HOME, BOUQUET)
        return self.count

    def worth_taking_back(self, home: int) -> int:
        """The foundations' top cards, except those that would be safe to send straight back."""
        tops = worth = home & ~(home >> 4)
        while tops:
            top = tops & -tops
            tops ^= top
            worth ^= self.safe_cards(home ^ top) & top
        return worth

    def move_each(self, state: State, cost: int, cards: int, source: int, target: int) -> None:
        while cards:
            lowest = cards & -cards
            cards ^= lowest
            self.move(state, cost, _CARD_BY_REMAINDER[lowest % 53], source, target)

    def move(self, state: State, cost: int, card: int, source: int, target: int) -> None:
        step = self.step(state, cost, card, source, target)
        if target == HOME:
            step.home |= BIT[card]
        elif target == BOUQUET:
            step.bouquet |= BIT[card]
        else:
            step.beds[target] = self.beds.put_any(step.beds[target], card)

        uncovered = 0
        if source == HOME:
            step.home ^= BIT[card]
        elif source == BOUQUET:
            step.bouquet ^= BIT[card]
        else:
            step.beds[source] = self.beds.under[step.beds[source]]
            uncovered = BIT[self.beds.top[step.beds[source]]]
        if target == HOME or (uncovered and uncovered & self.safe_cards(step.home)):
            self.send_safe_home(step)

    def send_safe_home(self, state: State) -> None:
        while True:
            safe_cards = self.safe_cards(state.home)
            going, places = safe_cards & state.bouquet, 0
            for place in range(6):
                bed = state.beds[place]
                if BIT[self.beds.top[bed]] & safe_cards:
                    going, places = going | BIT[self.beds.top[bed]], places | 1 << place
                    state.beds[place] = self.beds.under[bed]
            if not going:
                break
            state.home, state.bouquet = state.home | going, state.bouquet & ~going
            if self.trace is not None:
                self.trace.append((self.count, going, places))

"""This move generator, for rules like Original, moves a bouquet card only when a bed card must.

A bouquet card leaves only as a *bridge*, for a bed card to land on, or as a *ladder*, for a bed
card to follow it home. A bridge lies in its bed as a *token*, which has a rank and no suit.

The *pool* is the cards that are neither home nor in a bed under their own name. Each is either a
token or still in the bouquet, and the search decides which only when the card goes home.
`docs/solver-internals.md` says why no win is lost this way.
"""

from flowertui.solver.kernel import packing
from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.move_generator import MoveGenerator
from flowertui.solver.kernel.packing import (
    EMPTY,
    EVERY_CARD,
    HOME,
    ONE_SUIT,
    SEVENS,
    TOKEN,
    PackedPosition,
)

BIT = packing.BIT
COULD_BE = packing.COULD_BE
LOWER_IN_SUIT = packing.LOWER_IN_SUIT
ONE_OF_RANK = packing.ONE_OF_RANK
RANK = packing.RANK
WHOLE_RANK = packing.WHOLE_RANK

_SUITS_IN = [suits.bit_count() for suits in range(16)]


class BridgeGenerator(MoveGenerator):
    """A move generator whose steps each move one bed card, with the bridges that it needs.

    A state's bouquet is a tally of its ranks. A bed card that moves keeps its suit if it is in
    `pinned`, and otherwise becomes a token.

    With every card pinned, this is the exact game. With fewer it is *relaxed*: smaller and easier
    to win. A loss there is a real loss, but a win has to be replayed with real cards.
    """

    def __init__(self, start: PackedPosition, pinned: int) -> None:
        super().__init__(start)
        self.has_tokens, self.pinned = True, pinned
        self.initial.bouquet = self.tally(start.bouquet)
        self.ranks = [0, 0, 0, 0, 0, 0]

    def expand(self, state: State) -> int:
        beds, self.count, vacancy = self.beds, 0, -1
        tops = 0  # a bit for each rank that is on top of a bed
        for place in range(6):
            bed = state.beds[place]
            self.ranks[place] = rank = RANK[beds.top[bed]]
            if bed != EMPTY:
                tops |= 1 << rank
            elif vacancy < 0:  # one empty bed is as good as another
                vacancy = place
        pool, safe_cards = self.pool(state), self.safe_cards(state.home)
        held = (state.bouquet + SEVENS) >> 3 & ONE_SUIT
        # In each suit, the cards up to and including the lowest that no ladder could supply.
        within_reach = EVERY_CARD ^ self.higher(EVERY_CARD ^ (state.home | pool & 15 * held))

        for source in range(6):
            bed, rank = state.beds[source], self.ranks[source]
            if bed == EMPTY:
                continue
            card, left = beds.top[bed], beds.under[bed]
            going = within_reach & (BIT[card] if card < TOKEN else pool & WHOLE_RANK[card])
            if going:
                for named in range(4 * rank, 4 * rank + 4):
                    if going & BIT[named]:
                        self.send_home(state, named, source)

            if not BIT[card] & self.pinned:
                card = TOKEN + rank
            highest = rank + 1  # the highest rank that this card can reach over bridges
            while held >> 4 * highest & 1:
                highest += 1
            frees = COULD_BE[beds.top[left]] & safe_cards != 0
            if tops & (2 << highest) - (2 << rank):
                for target in range(6):
                    if rank < self.ranks[target] <= highest:
                        self.build(state, card, source, target, frees)
            if vacancy >= 0 and left != EMPTY:
                self.build(state, card, source, vacancy, frees)
        return self.count

    def send_home(self, state: State, card: int, source: int) -> None:
        """Add the step that sends the top of bed `source` home as `card`, after its ladder."""
        step = self.step(state, 0, card, source, HOME)
        ladder = LOWER_IN_SUIT[card] & ~state.home
        step.home |= ladder | BIT[card]
        step.bouquet -= ladder >> (card & 3)
        step.beds[source] = self.beds.under[step.beds[source]]
        self.send_safe_home(step)

    def build(self, state: State, card: int, source: int, target: int, frees: bool) -> None:
        """Add the step that moves `card` to bed `target`, over bridges if there is a gap.

        `frees` says that the move may uncover a safe card.
        """
        step = self.step(state, 1, card, source, target)
        bed, bridge = step.beds[target], TOKEN + self.ranks[target] - 1
        while bridge > TOKEN + RANK[card]:
            bed = self.beds.put(bed, bridge)
            step.bouquet -= ONE_OF_RANK[bridge]
            step.cost += 1
            bridge -= 1
        step.beds[target] = self.beds.put(bed, card)
        step.beds[source] = self.beds.under[step.beds[source]]
        if frees:
            self.send_safe_home(step)

    def send_safe_home(self, state: State) -> None:
        """Send home every safe card, unless that would force a choice of suit on a token."""
        beds, pool, before = self.beds, self.pool(state), -1
        while state.home != before:
            safe_cards, before = self.safe_cards(state.home), state.home
            for place in range(6):
                bed = state.beds[place]
                if BIT[beds.top[bed]] & safe_cards:
                    state.home |= BIT[beds.top[bed]]
                    state.beds[place] = beds.under[bed]
                    if self.trace is not None:
                        self.trace.append((self.count, BIT[beds.top[bed]], 1 << place))
            waiting, rank = safe_cards & pool, 0
            while waiting:
                if waiting & 15:
                    self.send_rank_home(state, rank, waiting & 15, pool & ~state.home)
                waiting, rank = waiting >> 4, rank + 1

    def send_rank_home(self, state: State, rank: int, suits: int, pool: int) -> None:
        """Send home the pool's `suits` of `rank`, if every token of that rank can go with them.

        A token that must stay in its bed may turn out to be one of these cards, so they wait.
        """
        tokens = _SUITS_IN[pool >> 4 * rank & 15] - (state.bouquet >> 4 * rank & 15)
        places = uncovered = 0
        if 0 < tokens <= _SUITS_IN[suits]:
            for place in range(6):
                if self.beds.top[state.beds[place]] == TOKEN + rank:
                    places, uncovered = places | 1 << place, uncovered + 1
        if uncovered == tokens:
            if places:
                for place in range(6):
                    if places >> place & 1:
                        state.beds[place] = self.beds.under[state.beds[place]]
            state.bouquet -= (_SUITS_IN[suits] - tokens) * ONE_OF_RANK[TOKEN + rank]
            state.home |= suits * ONE_OF_RANK[TOKEN + rank]
            if self.trace is not None:
                self.trace.append((self.count, suits * ONE_OF_RANK[TOKEN + rank], places))

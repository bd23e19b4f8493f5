"""Original rules, with every decision about a bouquet card put off until a bed card needs it.

A bouquet card leaves only as a *bridge*, for a bed card to land on, or as a *ladder*, for one to
follow it home. A bridge lies in its bed as a token with no suit. The *pool* is the cards that are
neither home nor in a bed under their own name: each is either a token or still in the bouquet, and
which is which is decided only as they go home. `docs/solver.md` says why no win is lost this way.
"""

from collections.abc import Sequence

from flowertui.model import Position, Rules
from flowertui.model.rules import Build
from flowertui.solver.search.beds import EMPTY
from flowertui.solver.search.game import HOME, TO_HOME, Game, Play, Step
from flowertui.solver.search.packing import (
    BIT,
    COULD_BE,
    EVERY_CARD,
    LOWER_IN_SUIT,
    ONE_OF_RANK,
    ONE_SUIT,
    RANK,
    TOKEN,
    WHOLE_RANK,
    cards_in,
    pack_state,
    tally_of,
    unpack,
)

_SEVENS = 7 * ONE_SUIT
# A tally of the ranks that lie strictly between a lower and a higher one.
_BETWEEN = [
    [sum(1 << 4 * r for r in range(low + 1, high)) for high in range(13)] for low in range(13)
]
# The source of a card that leaves the bouquet, in a trace.
_LOOSE = -1
# A card that went home, and the place of the bed that it left.
_Trace = list[tuple[int, int]]


def allows_bridges(rules: Rules) -> bool:
    return rules.build is Build.ANY_SUIT and not rules.bouquet_room and not rules.take_back


class BridgeGame(Game):
    """A state's bouquet is a tally of its ranks.

    In the `relaxed` game a bed card also becomes a token when it moves. That game is smaller, and
    easier to win, so a loss there is a real loss; a win there proves nothing.
    """

    def __init__(self, position: Position, rules: Rules, *, relaxed: bool = False) -> None:
        super().__init__(position, rules)
        self._relaxed = relaxed
        self.root = self._after(self._home, tally_of(self._bouquet), list(self.dealt))

    def steps(self, state: bytes | bytearray) -> list[Step]:
        home, bouquet, *beds = unpack(state)
        top, under, put, due = self.beds.top, self.beds.under, self.beds.put, self._due[home]
        pool = self._pool(home, beds)
        ranks_held = (bouquet + _SEVENS) >> 3 & ONE_SUIT
        ranks_lacking = ONE_SUIT ^ ranks_held
        out_of_reach = EVERY_CARD ^ (home | pool & 15 * ranks_held)
        tops = [(j, bed, RANK[top[bed]]) for j, bed in enumerate(beds) if bed]
        steps: list[Step] = []

        for i, source, rank in tops:
            card, rest = top[source], beds.copy()
            left = rest[i] = under[source]
            for named in (card,) if card < TOKEN else cards_in(pool & WHOLE_RANK[card]):
                if not LOWER_IN_SUIT[named] & out_of_reach:
                    ladder = LOWER_IN_SUIT[named] & ~home
                    reached = self._after(
                        home | ladder | BIT[named], bouquet - (ladder >> (named & 3)), rest.copy()
                    )
                    steps.append((reached, 0, named, source, HOME))

            reach = self._after if COULD_BE[top[left]] & due else pack_state
            between = _BETWEEN[rank]
            if self._relaxed:
                card = TOKEN + rank
            for j, target, higher in tops:
                if higher > rank and not between[higher] & ranks_lacking:
                    moved, bed = rest.copy(), target
                    for bridge in range(TOKEN + higher - 1, TOKEN + rank, -1):
                        bed = put(bed, bridge)
                    moved[j] = put(bed, card)
                    reached = reach(home, bouquet - between[higher], moved)
                    steps.append((reached, higher - rank, card, source, target))
            if beds[0] == EMPTY and left != EMPTY:
                rest[0] = put(EMPTY, card)
                steps.append((reach(home, bouquet, rest), 1, card, source, EMPTY))
        return steps

    def line(self, path: Sequence[bytes]) -> list[Play]:
        assert not self._relaxed, "a line of the relaxed game may not be playable"
        beds, script = list(self.dealt), _Script(self)
        home, bouquet, trace = self._home, tally_of(self._bouquet), _Trace()
        home, bouquet = self._settle(home, bouquet, beds, trace)
        script.send_home(trace)
        for _, _, card, source, target in self.steps_along(path):
            i, trace = beds.index(source), []
            if target == HOME:
                ladder = LOWER_IN_SUIT[card] & ~home
                trace += [*((rung, _LOOSE) for rung in cards_in(ladder)), (card, i)]
                home, bouquet = home | ladder | BIT[card], bouquet - (ladder >> (card & 3))
            else:
                j = beds.index(target)
                for rank in range(RANK[self.beds.top[target]] - 1, RANK[card], -1):
                    beds[j] = self.beds.put(beds[j], TOKEN + rank)
                    bouquet -= ONE_OF_RANK[TOKEN + rank]
                    script.bridge(rank, j)
                beds[j] = self.beds.put(beds[j], card)
                script.move(i, j)
            beds[i] = self.beds.under[source]
            home, bouquet = self._settle(home, bouquet, beds, trace)
            script.send_home(trace)
        return script.plays(self._pool(home, beds))

    def spare(self, bouquet: int) -> tuple[int, int]:
        cards = sum((bouquet >> place & ONE_SUIT).bit_count() << place for place in range(3))
        return ((bouquet + _SEVENS) >> 3 & ONE_SUIT).bit_count(), cards

    def _pool(self, home: int, beds: list[int]) -> int:
        if not self._relaxed:
            return self._bouquet & ~home
        mask = self.beds.mask
        a, b, c, d, e, f = beds
        return EVERY_CARD ^ (home | mask[a] | mask[b] | mask[c] | mask[d] | mask[e] | mask[f])

    def _settle(
        self, home: int, bouquet: int, beds: list[int], trace: _Trace | None = None
    ) -> tuple[int, int]:
        """Send home every safe card that leaves no choice, changing `beds` in place."""
        top, under = self.beds.top, self.beds.under
        pool = self._pool(home, beds)
        while True:
            due, before = self._due[home], home
            for i, bed in enumerate(beds):
                if BIT[top[bed]] & due:
                    home, beds[i] = home | BIT[top[bed]], under[bed]
                    if trace is not None:
                        trace.append((top[bed], i))
            waiting = due & pool
            while waiting:
                rank = (waiting.bit_length() - 1) >> 2
                token = TOKEN + rank
                going = waiting & WHOLE_RANK[token]
                waiting ^= going
                tokens = (pool & WHOLE_RANK[token]).bit_count() - (bouquet >> 4 * rank & 15)
                places = [i for i, bed in enumerate(beds) if top[bed] == token] if tokens else []
                # While a token of this rank must stay behind, it may have to be this very card.
                if len(places) == tokens <= going.bit_count():
                    for i in places:
                        beds[i] = under[beds[i]]
                    bouquet -= (going.bit_count() - tokens) * ONE_OF_RANK[token]
                    home, pool = home | going, pool ^ going
                    if trace is not None:
                        trace += zip(cards_in(going), places + [_LOOSE] * 4, strict=False)
            if home == before:
                return home, bouquet


class _Script:
    """Writes down a line whose bridges get their suits only later, as they go home."""

    def __init__(self, game: BridgeGame) -> None:
        # Each card on the table is an index into `_names`, so naming it renames all its moves.
        self._names = list(range(TOKEN))
        self._beds = [list(game.beds.cards[bed][::-1]) for bed in game.dealt]
        self._plays: list[Play] = []

    def bridge(self, rank: int, target: int) -> None:
        self._beds[target].append(len(self._names))
        self._plays.append((len(self._names), target))
        self._names.append(TOKEN + rank)

    def move(self, source: int, target: int) -> None:
        self._beds[target].append(self._beds[source].pop())
        self._plays.append((self._beds[target][-1], target))

    def send_home(self, trace: _Trace) -> None:
        for card, source in trace:
            if source != _LOOSE:
                self._names[self._beds[source].pop()] = card
            self._plays.append((card, TO_HOME))

    def plays(self, pool: int) -> list[Play]:
        """The line, with any card of `pool` for a bridge that never went home."""
        for index, name in enumerate(self._names):
            if name >= TOKEN:
                card = self._names[index] = next(cards_in(pool & WHOLE_RANK[name]))
                pool ^= BIT[card]
        return [(self._names[index], target) for index, target in self._plays]

"""This module finds how many moves a position needs, and what each move there wastes.

Every count includes the moves of autoplay. Those only send safe cards home, which never lengthens
the shortest win, so the answers are the same with autoplay on and off.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from flowertui.dealer.analysis import Analyser, Effort
from flowertui.model import InputError, Move, Target
from flowertui.model.history import State
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority, Request, SolverClient
from flowertui.solver.verify import cards_out, with_safe_cards_first

DEFAULT_EFFORT = Effort(Limit(states=1_000_000), Priority.BACKGROUND)
# A win of more moves is no help to a search, and replaying it would hold up the screen.
LONGEST_USEFUL_LINE = 400
_MAX_CACHED_POSITIONS = 2000


@dataclass(frozen=True, slots=True)
class Distance:
    """A distance is what is known about the shortest win from one position."""

    verdict: Verdict
    line: tuple[Move, ...] = ()  # the shortest win known, with every move in it
    at_least: int = 0  # no win takes fewer moves

    @property
    def moves(self) -> int | None:
        """The length of the shortest win known, or None if no win is known."""
        return len(self.line) if self.verdict is Verdict.WINNABLE else None

    @property
    def is_exact(self) -> bool:
        """Whether the line is proven shortest, or the position proven lost."""
        return self.verdict is Verdict.LOST or self.moves == self.at_least

    def preceded_by(self, moves: Sequence[Move]) -> "Distance":
        """The distance of the best win that begins with `moves`, which lead to this position."""
        line = (*moves, *self.line) if self.verdict is Verdict.WINNABLE else ()
        return Distance(self.verdict, line, self.at_least + len(moves))

    def merged(self, other: "Distance") -> "Distance":
        """All that two distances of one position say. This one keeps its line in a tie."""
        at_least = max(self.at_least, other.at_least)
        if lines := [each.line for each in (self, other) if each.verdict is Verdict.WINNABLE]:
            return Distance(Verdict.WINNABLE, min(lines, key=len), at_least)
        is_lost = Verdict.LOST in (self.verdict, other.verdict)
        return Distance(Verdict.LOST if is_lost else Verdict.UNKNOWN, (), at_least)


class Stride(NamedTuple):
    """A stride is what one or more steps do, as far as their price depends on it.

    `sure_price` needs no search. It is known if the positions on either side differ only by safe
    cards, since the same win then follows both, however long it may be.
    """

    moves: int
    sure_price: int | None


@dataclass(frozen=True, slots=True)
class Price:
    """A price is a step's moves, plus the shortest win after it, less the shortest win before it.

    `extra` is that number by the best lines known, and the true one is from `at_least` to
    `at_most`. All three are None unless a win is known both before and after the step.
    """

    before: Distance
    after: Distance
    extra: int | None = None
    at_least: int | None = None
    at_most: int | None = None

    @property
    def is_best(self) -> bool:
        """Whether the step is proven to waste nothing."""
        return self.at_most == 0

    @property
    def loses(self) -> bool:
        """Whether the step is proven to lose a game that could be won."""
        return self.before.verdict is Verdict.WINNABLE and self.after.verdict is Verdict.LOST

    @property
    def is_exact(self) -> bool:
        """Whether `extra` is proven, or else that the step loses or the game was already lost."""
        if self.extra is None:
            return self.loses or self.before.verdict is Verdict.LOST
        return self.at_least == self.at_most


@dataclass(frozen=True, slots=True)
class _Entry:
    """An entry is a cached distance. All the positions on a line share one `distance`."""

    distance: Distance
    start: int = 0  # the number of the line's moves that come before this position
    states: int = 0  # what its last search spent, so that no smaller one is tried

    @property
    def rest(self) -> Distance:
        whole = self.distance
        return Distance(whole.verdict, whole.line[self.start :], whole.at_least - self.start)


class Pricer:
    """The pricer asks the solver for shortest wins, and keeps what it learns for the next question.

    The states in an effort's limit are for the whole question, and its seconds for each search.
    """

    def __init__(self, analyser: Analyser, client: SolverClient) -> None:
        self._analyser, self._client = analyser, client
        self._entries: dict[object, _Entry] = {}

    def cached(self, state: State) -> Distance:
        """Return what is already known about the shortest win from `state`."""
        safe_moves, settled = _settle(state)
        return self._known(settled).preceded_by(safe_moves)

    def learn(self, state: State, distance: Distance) -> None:
        """Take in what the caller knows about `state`, so that a search can start from it."""
        safe_moves, settled = _settle(state)
        at_least = max(0, distance.at_least - len(safe_moves))
        # A cached line must hold whichever slots the bouquet's cards are in.
        line = tuple(Move(move.card, move.to) for move in distance.line)
        try:
            line = line and with_safe_cards_first(state.position, state.rules, line)
        except InputError:  # under Master's rules, a safe card can bury one that is taken back
            return
        self._remember(settled, Distance(distance.verdict, line[len(safe_moves) :], at_least))

    async def distance(self, state: State, effort: Effort = DEFAULT_EFFORT) -> Distance:
        """Return how many moves `state` needs."""
        await self._search(_settle(state)[1], effort, effort.limit.states)
        return self.cached(state)

    async def price(
        self, state: State, moves: Sequence[Move], effort: Effort = DEFAULT_EFFORT
    ) -> Price:
        """Return the price of playing `moves` as one step. Raises InputError if one is illegal."""
        return (await self._price_steps(state, [tuple(moves)], effort))[0]

    async def prices(self, state: State, effort: Effort = DEFAULT_EFFORT) -> dict[Move, Price]:
        """Return the price of each legal move."""
        moves = list(state.rules.moves(state.position))
        prices = await self._price_steps(state, [(move,) for move in moves], effort)
        return dict(zip(moves, prices, strict=True))

    async def _price_steps(
        self, state: State, steps: Sequence[tuple[Move, ...]], effort: Effort
    ) -> list[Price]:
        """Price each step. Every price depends on `state`, so that may take half of the states."""
        safe_moves, before = _settle(state)
        ends = [_settle(_after(state, step)) for step in steps]
        left = effort.limit.states
        spent = await self._search(before, effort, left and (left + 1) // 2)
        if self._known(before).verdict is not Verdict.LOST:
            others = [end for _, end in ends if _key(end) != _key(before)]
            await self._share_out(others, effort, left and left - spent)

        for step, (more, end) in zip(steps, ends, strict=True):
            through = self._known(end).preceded_by((*step, *more))
            best = self._known(before).preceded_by(safe_moves)
            if through.moves is not None and (best.moves is None or through.moves < best.moves):
                self.learn(state, Distance(Verdict.WINNABLE, through.line))

        known = self.cached(state)
        reached = [_after(state, step) for step in steps]
        return [price_of(stride_between(state, end), known, self.cached(end)) for end in reached]

    async def _share_out(self, states: Sequence[State], effort: Effort, left: int | None) -> None:
        """Search each position with an equal share. Those still open then share what is left."""
        for _ in range(2):
            unproven = [state for state in states if not self._known(state).is_exact]
            for number, state in enumerate(unproven):
                share = left and left // (len(unproven) - number)
                spent = await self._search(state, effort, share)
                left = left and max(0, left - spent)

    async def _search(self, state: State, effort: Effort, states: int | None) -> int:
        """Search a settled position if that may teach something, and return the states spent."""
        known = self._known(state)
        entry = self._entries.get(_key(state))
        if known.is_exact or (states is not None and states <= (entry.states if entry else 0)):
            return 0
        limit = replace(effort.limit, states=states)
        result = await self._client.solve(
            Request(
                state.position,
                state.rules,
                limit,
                effort.priority,
                known_line=known.line,
                shortest=True,
            )
        )
        self._remember(state, Distance(result.verdict, result.moves, result.at_least or 0))
        if entry := self._entries.get(_key(state)):
            self._entries[_key(state)] = replace(entry, states=result.states)
        return result.states

    def _known(self, state: State) -> Distance:
        """Return what this cache and the analyser's know about a settled position."""
        known = Distance(Verdict.UNKNOWN, (), cards_out(state.position))
        if entry := self._entries.get(_key(state)):
            known = known.merged(entry.rest)
        if not known.is_exact and (analysis := self._analyser.cached(state)):
            known = known.merged(Distance(analysis.verdict, analysis.line))
        return known

    def _remember(self, state: State, distance: Distance) -> None:
        """Cache `distance` for `state`, and for each settled position along its line."""
        self._keep(state, distance, 0)
        for start, move in enumerate(distance.line):
            is_safe = move.to is Target.FOUNDATION and state.rules.is_safe(
                state.position, move.card
            )
            if start and not is_safe:
                self._keep(state, distance, start)
            state = replace(state, position=state.position.after(move))

    def _keep(self, state: State, distance: Distance, start: int) -> None:
        entry = _Entry(distance, start)
        if old := self._entries.pop(_key(state), None):
            entry = _Entry(old.rest.merged(entry.rest), 0, old.states)
        self._entries[_key(state)] = entry
        if len(self._entries) > _MAX_CACHED_POSITIONS:
            del self._entries[next(iter(self._entries))]  # the one that is longest unchanged


def _after(state: State, moves: Sequence[Move]) -> State:
    position = state.rules.play(state.position, moves)
    return replace(state, position=position, moves=state.moves + len(moves))


def _settle(state: State) -> tuple[tuple[Move, ...], State]:
    """Return the moves of the safe cards, and the *settled* state in which they are home."""
    moves = state.rules.safe_moves(state.position)
    return moves, _after(state, moves)


def _key(state: State) -> object:
    """Return a key without the bouquet, which has every other card."""
    return state.position.beds, state.position.foundations, state.rules.id


def stride_between(start: State, end: State) -> Stride:
    """Return the stride from one state of a game to a later one under the same rules."""
    moves = end.moves - start.moves
    safe_before, settled_start = _settle(start)
    safe_after, settled_end = _settle(end)
    if _key(settled_start) != _key(settled_end):
        return Stride(moves, None)
    return Stride(moves, moves + len(safe_after) - len(safe_before))


def price_of(stride: Stride, before: Distance, after: Distance) -> Price:
    """Return the price of a stride, given the distances on either side."""
    if before.verdict is Verdict.LOST:
        return Price(before, Distance(Verdict.LOST))
    if before.moves is None or after.moves is None:
        return Price(before, after)
    if (extra := stride.sure_price) is not None:
        return Price(before, after, extra, extra, extra)
    after = replace(after, at_least=max(after.at_least, before.at_least - stride.moves))
    return Price(
        before,
        after,
        extra=stride.moves + len(after.line) - before.moves,
        at_least=max(0, stride.moves + after.at_least - before.moves),
        at_most=stride.moves + len(after.line) - before.at_least,
    )

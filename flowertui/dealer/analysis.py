"""What is proven about positions, and the way to ask the solver for more."""

from typing import NamedTuple

from flowertui.model import Move, Position, Rules
from flowertui.model.game import Game
from flowertui.model.history import State
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority, Request, SolverClient

_MAX_CACHED_POSITIONS = 1500
_SHORTENING_LIMIT = Limit(seconds=1)


class Effort(NamedTuple):
    limit: Limit
    priority: Priority


BACKGROUND = Effort(Limit(seconds=3), Priority.BACKGROUND)
QUICK = Effort(Limit(seconds=3), Priority.ASKED)
FULL = Effort(Limit(seconds=15), Priority.ASKED)


class Analysis(NamedTuple):
    verdict: Verdict
    line: tuple[Move, ...] = ()  # every move to the win, those of autoplay included
    guess: Move | None = None
    reason: str | None = None


class Analyser:
    """Every answer is filed under its position and rules, so none can be stale."""

    def __init__(self, game: Game, client: SolverClient) -> None:
        self._game, self._client = game, client
        # For a winnable position, a winning line and the index at which the position joins it, so
        # that all the positions on a line share one tuple. For a lost position, None.
        self._proofs: dict[object, tuple[tuple[Move, ...], int] | None] = {}

    def cached(self, state: State) -> Analysis | None:
        if state.position.is_won:
            return Analysis(Verdict.WINNABLE)
        key = self._key(state.position, state.rules)
        if key not in self._proofs:
            return None
        if (proof := self._proofs[key]) is None:
            return Analysis(Verdict.LOST)
        line, start = proof
        return Analysis(Verdict.WINNABLE, line[start:])

    async def analyse(self, state: State, effort: Effort) -> Analysis:
        if cached := self.cached(state):
            return cached
        deal = self._game.history.deal
        autoplay = self._game.autoplay
        line = deal.line if state.position == deal.position else ()
        limit = _SHORTENING_LIMIT if line else effort.limit  # a shorter line is not worth a wait
        request = Request(state.position, state.rules, limit, effort.priority, autoplay, line)
        result = await self._client.solve(request)
        if len(self._proofs) > _MAX_CACHED_POSITIONS:
            self._proofs.clear()
        if autoplay != self._game.autoplay:  # it changed during the search, so ask again
            return await self.analyse(state, effort)
        if result.verdict is Verdict.WINNABLE:
            self._cache_line(state.position, state.rules, result.moves)
        elif result.verdict is Verdict.LOST:
            self.mark_lost(state)
        return self.cached(state) or Analysis(Verdict.UNKNOWN, (), result.guess, result.reason)

    def mark_lost(self, state: State) -> None:
        """Files a proof of the Dealer's own that the game is lost."""
        self._proofs[self._key(state.position, state.rules)] = None

    def follow(self, before: Position, state: State) -> None:
        """No move can save a lost game."""
        if self._proofs.get(self._key(before, state.rules), True) is None:
            self.mark_lost(state)

    def _cache_line(self, position: Position, rules: Rules, moves: tuple[Move, ...]) -> None:
        """Files the line under each position along it.

        An older line is never replaced. Following hints then leads only along a line or onto an
        older one, and so cannot go round in circles.
        """
        line: tuple[Move, ...] = ()
        starts = {}
        for move in moves:
            starts[self._key(position, rules)] = len(line)
            automatic = rules.automatic_moves(position, move) if self._game.autoplay else ()
            position = rules.play(position, (move, *automatic))
            line += (move, *automatic)
        for key, start in starts.items():
            self._proofs.setdefault(key, (line, start))

    def _key(self, position: Position, rules: Rules) -> object:
        bouquet = tuple(sorted(position.bouquet))  # which slot a card has changes nothing
        return position.beds, bouquet, position.foundations, rules.id, self._game.autoplay

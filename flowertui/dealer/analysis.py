"""This module asks the solver about positions, and caches what it proves."""

from typing import NamedTuple

from flowertui.model import Move, Position, Rules
from flowertui.model.events import Event, MoveDone
from flowertui.model.game import Game
from flowertui.model.history import State
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority, Request, SolverClient

_MAX_CACHED_POSITIONS = 1500
_SHORTENING_LIMIT = Limit(seconds=1)


class Effort(NamedTuple):
    """How long the solver may search, and how urgent the search is."""

    limit: Limit
    priority: Priority


BACKGROUND = Effort(Limit(seconds=3), Priority.BACKGROUND)
QUICK = Effort(Limit(seconds=3), Priority.ASKED)
FULL = Effort(Limit(seconds=15), Priority.ASKED)


class Analysis(NamedTuple):
    """What is known about one position: its verdict, with a winning line or a guess."""

    verdict: Verdict
    line: tuple[Move, ...] = ()  # every move to the win, those of autoplay included
    guess: Move | None = None  # the solver's favourite move, if the verdict is unknown
    reason: str | None = None  # why the solver stopped, if the verdict is unknown


class Analyser:
    """The Dealer's access to the solver, with a cache of proofs.

    A proof is cached under its position, its rules and the autoplay setting, so it can never be
    stale.
    """

    def __init__(self, game: Game, client: SolverClient) -> None:
        self._game, self._client = game, client
        # For a winnable position, a winning line and the index at which the position joins it, so
        # that all the positions on a line share one tuple. For a lost position, None.
        self._proofs: dict[object, tuple[tuple[Move, ...], int] | None] = {}
        game.listen(self._on_game_event)

    def cached(self, state: State) -> Analysis | None:
        """Return what is already proven about `state`, or None if nothing is."""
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
        """Return the cached proof about `state`, or else ask the solver."""
        if cached := self.cached(state):
            return cached
        deal = self._game.history.deal
        autoplay = self._game.options.autoplay
        # An easy deal comes with a winning line, and a shorter one is not worth a long wait.
        line = deal.line if state.position == deal.position else ()
        limit = _SHORTENING_LIMIT if line else effort.limit
        request = Request(state.position, state.rules, limit, effort.priority, autoplay, line)
        result = await self._client.solve(request)
        if len(self._proofs) > _MAX_CACHED_POSITIONS:
            self._proofs.clear()
        if autoplay != self._game.options.autoplay:  # it changed during the search, so ask again
            return await self.analyse(state, effort)
        if result.verdict is Verdict.WINNABLE:
            self._cache_line(state.position, state.rules, result.moves)
        elif result.verdict is Verdict.LOST:
            self.mark_lost(state)
        return self.cached(state) or Analysis(Verdict.UNKNOWN, (), result.guess, result.reason)

    def mark_lost(self, state: State) -> None:
        """Cache that `state` is proven lost."""
        self._proofs[self._key(state.position, state.rules)] = None

    def _on_game_event(self, event: Event) -> None:
        """Carry a proven loss across a move, since no move can save a lost game."""
        if isinstance(event, MoveDone):
            key = self._key(event.before, self._game.rules)
            if key in self._proofs and self._proofs[key] is None:
                self.mark_lost(self._game.history.state)

    def _cache_line(self, position: Position, rules: Rules, moves: tuple[Move, ...]) -> None:
        """Cache a winning line under every position along it.

        An older line is never replaced. A player who follows hints therefore stays on one line or
        joins an older one, and cannot go round in circles.
        """
        line: tuple[Move, ...] = ()
        starts = {}
        for move in moves:
            starts[self._key(position, rules)] = len(line)
            automatic = rules.automatic_moves(position, move) if self._game.options.autoplay else ()
            position = rules.play(position, (move, *automatic))
            line += (move, *automatic)
        for key, start in starts.items():
            self._proofs.setdefault(key, (line, start))

    def _key(self, position: Position, rules: Rules) -> object:
        bouquet = tuple(sorted(position.bouquet))  # which slot a card has changes nothing
        return position.beds, bouquet, position.foundations, rules.id, self._game.options.autoplay

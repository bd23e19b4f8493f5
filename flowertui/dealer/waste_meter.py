"""This module finds how far the win on the table is from perfect play."""

from collections.abc import Callable
from functools import partial

from flowertui.dealer.analysis import Effort
from flowertui.dealer.prices import LONGEST_USEFUL_LINE, Distance, Pricer
from flowertui.model import Move
from flowertui.model.events import Dealt, Event, Won
from flowertui.model.game import Game
from flowertui.model.history import State
from flowertui.model.messages import MessageLog, StatusChanged
from flowertui.model.waste import ShortestWin, Waste
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority
from flowertui.solver.task import SolverTask, TaskTracker
from flowertui.solver.verify import cards_out
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

# The compiled kernel reaches the states first. The seconds are for the interpreted one, since plain
# mode waits for the answer. Any search for the next game goes before this one.
_EFFORT = Effort(Limit(states=1_000_000, seconds=10), Priority.IDLE)


class WasteMeter:
    """The waste meter searches for a won deal's shortest win, and stores that with the game."""

    def __init__(
        self,
        game: Game,
        record: Callable[[], Record],
        store: GameStore,
        pricer: Pricer,
        messages: MessageLog,
        tasks: TaskTracker,
    ) -> None:
        self._game, self._record, self._store = game, record, store
        self._pricer, self._messages = pricer, messages
        self._found: dict[int | None, ShortestWin] = {}  # by the game's ID
        self.task = SolverTask(tasks)
        game.listen(self._on_game_event)

    @property
    def waste(self) -> Waste | None:
        """The waste of the win on the table. None if there is no such win, or no figure yet."""
        record, history = self._record(), self._game.history
        shortest = self._found.get(record.id)
        if not (shortest and record.is_won_under_one_rule_set(history)):
            return None
        return shortest.waste_of(history.state.moves)

    @property
    def is_own_perfect_game(self) -> bool:
        """Whether the win on the table is perfect, had no help, and is the game's result."""
        waste = self.waste
        return bool(waste and waste.is_perfect and not self._caveat)

    @property
    def against_perfect(self) -> str | None:
        """How the win on the table compares with perfect play; None if nothing is proven."""
        if not (waste := self.waste):
            return None
        if waste.is_perfect:
            return self._caveat or "Perfect! No win is shorter"
        if waste.is_exact:
            return f"{waste.at_least} over a perfect {self._game.state.moves - waste.at_least}"
        return f"At least {waste.at_least} over perfect" if waste.at_least else None

    @property
    def _caveat(self) -> str | None:
        """The words for a perfect game that is not counted as the player's own."""
        record = self._record()
        if record.helped:
            return "A perfect game, with help"
        if record.won_moves != self._game.state.moves:
            return "Perfect, but your first win counts"
        return None

    def _on_game_event(self, event: Event) -> None:
        record, history = self._record(), self._game.history
        if not (isinstance(event, Won | Dealt) and record.is_won):
            return
        if stored := self._store.with_findings(record).shortest_win:
            self._found[record.id] = stored
        elif record.is_won_under_one_rule_set(history):
            opening = next(number for number, step in enumerate(history.steps) if step.moves)
            line = tuple(move for step in history.done for move in step.moves)
            self.task.start(partial(self._measure, record, history.state_at(opening), line))

    async def _measure(self, record: Record, start: State, line: tuple[Move, ...]) -> None:
        if len(line) <= LONGEST_USEFUL_LINE:
            self._pricer.learn(start, Distance(Verdict.WINNABLE, line))
        distance = await self._pricer.distance(start, _EFFORT)
        shortest = ShortestWin(min(len(line), distance.moves or len(line)), distance.at_least)
        self._found[record.id] = shortest
        # With no better bound than a move for each card, the solver cannot have run. Storing that
        # would stop it from being asked again.
        if distance.is_exact or distance.at_least > cards_out(start.position):
            self._store.set_shortest_win(record, shortest)
        self._messages.broadcast(StatusChanged())

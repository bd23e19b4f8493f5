"""This module notices, without being asked, when cards can only shuttle to and fro."""

from collections.abc import Set

from flowertui.dealer.timeslice import time_sliced
from flowertui.model import Card, Position, Rules
from flowertui.model.events import Event, MoveDone, MoveRefused
from flowertui.model.game import Game
from flowertui.model.messages import MessageLog, StatusChanged
from flowertui.solver.task import SolverTask, TaskTracker


class ShuttlingWatch:
    """The watch follows a game, and keeps `is_proven` true of it.

    It uses only what the player can see, and never the solver, so what it finds is not help.
    """

    def __init__(self, game: Game, messages: MessageLog, tasks: TaskTracker) -> None:
        self.is_proven = False  # there are legal moves, but none leads to progress
        self.task = SolverTask(tasks)
        self._game, self._messages = game, messages
        game.listen(self._on_game_event)

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, MoveRefused):
            return
        self.task.stop()
        game = self._game
        if game.position.is_won or has_plain_progress(game.position, game.rules, game.face_down):
            self.is_proven = False
            return
        # No move gets out of shuttling, so the remark need not blink off while it is proven anew.
        self.is_proven = self.is_proven and isinstance(event, MoveDone)
        self.task.start(self._search)

    async def _search(self) -> None:
        from flowertui.dealer.guess import prove_shuttling  # the first screen does not need it

        game = self._game
        is_proven = await time_sliced(prove_shuttling(game.position, game.rules, game.face_down))
        if is_proven != self.is_proven:
            self.is_proven = is_proven
            self._messages.broadcast(StatusChanged())


def has_plain_progress(position: Position, rules: Rules, face_down: Set[Card]) -> bool:
    """Return whether one move makes progress, perhaps after another has freed a bouquet slot.

    This cheap test spares most positions the search.
    """
    if rules.is_always_winnable:
        return True
    bouquet = position.bouquet
    tops = [bed[-1] for bed in position.beds if bed]
    if any(card.rank == len(position.foundations[card.suit]) + 1 for card in (*tops, *bouquet)):
        return True
    has_room = not all(position.beds) or len(bouquet) < rules.bouquet_room
    for under, card in (bed[-2:] for bed in position.beds if len(bed) > 1):
        is_worth_lifting = under in face_down or not rules.builds_on(card, under)
        if not is_worth_lifting:
            continue
        # A bouquet card that goes to another bed leaves its slot for this card.
        movers = (card, *bouquet) if len(bouquet) == rules.bouquet_room else (card,)
        others = [top for top in tops if top != card]
        if has_room or any(rules.builds_on(mover, top) for mover in movers for top in others):
            return True
    return False

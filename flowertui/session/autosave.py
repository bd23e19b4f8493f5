"""The autosave, which writes every step to the store before the screen shows it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from flowertui.model.events import Dealt, Event, MoveRefused, Won
from flowertui.model.game import Game
from flowertui.model.history import History
from flowertui.model.messages import MessageLog, Topic
from flowertui.session.clock import Clock
from flowertui.storage.database import NotSavedError
from flowertui.storage.game_writer import TakenOverError
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

_RETRY_SECONDS = 0.5


class Autosave:
    """The autosave keeps `record` true of the game on the table, and saves it at each change.

    If a save fails it tells the player, and keeps trying. It also records help.
    """

    def __init__(
        self, game: Game, store: GameStore, clock: Clock, messages: MessageLog, record: Record
    ):
        self.record = record
        self.clock = clock
        self._game, self._store, self._messages = game, store, messages
        self._error: NotSavedError | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._is_help_inherited = False  # its only help came from another game of its cards
        game.listen(self._on_game_event)
        store.listen(lambda notice: messages.say(notice, Topic.STORE))

    @property
    def is_saving(self) -> bool:
        return self._error is None

    @property
    def is_taken_over(self) -> bool:
        """Whether another copy of flowertui has opened this game since."""
        return isinstance(self._error, TakenOverError)

    @property
    def is_unaided(self) -> bool:
        """Whether the game is neither helped nor won, so that help would change its result."""
        return not self.record.helped and not self.record.is_won

    def try_save(self) -> bool:
        """Save now, and say whether the file has the game as it stands."""
        self.save_clock()
        return self.is_saving

    def switch(self, record: Record, history: History) -> None:
        """Put the present game away, and another on the table."""
        if record.id is None or record.id != self.record.id:
            if self.record.steps or self.record.played_rules or self._has_own_help:
                self.save_clock()
            else:
                self._store.discard(self.record)  # a deal that was only looked at
        if self.is_taken_over:
            self._error = None
        self.record, self._is_help_inherited = record, False
        self.clock.set(record.seconds, running=True)
        self._game.load(history)

    def mark_helped(self) -> None:
        """Record that the player has had help with these cards."""
        self._is_help_inherited = False
        if self.is_unaided:
            self.record = replace(self.record, helped=True)
            self._save(touch=False)
        elif not self.record.helped and not self._store.was_helped(self.record):
            # A win is settled for good, so a game with no moves holds the help for these cards.
            won = self.record
            self._store.save(
                Record(won.deal, won.board, won.rules, won.rules, won.day, helped=True)
            )
            self._save(touch=True)

    def save_minutes(self) -> None:
        """Save the clock if its minute has changed, so that the time shown survives `kill -9`."""
        if self.clock.seconds // 60 > self.record.seconds // 60:
            self.save_clock()

    def save_clock(self) -> None:
        self.record = replace(self.record, seconds=self.clock.seconds)
        self._save(touch=False)

    def pause_clock(self) -> None:
        """Stop the clock until it is unpaused, and save the time so far."""
        self.clock.pause()
        self.save_clock()

    def close(self) -> None:
        """Stop retrying. The store makes one last try as it closes."""
        if self._retry:
            self._retry.cancel()

    def _on_game_event(self, event: Event) -> None:
        if not isinstance(event, MoveRefused | Won):
            self.clock.set(self.clock.seconds, running=not self._game.position.is_won)
            rules = self.record.rules
            self.record = self.record.updated(self._game.history, self.clock.seconds)
            if isinstance(event, Dealt) or self.record.rules != rules:
                self._inherit_help()
            self._save(touch=True)

    @property
    def _has_own_help(self) -> bool:
        return bool(self.record.helped) and not self._is_help_inherited

    def _inherit_help(self) -> None:
        """Count this game as helped if another of the same deal and rules was.

        Until a card moves, the player can still choose other rules and so start unaided.
        """
        if self._is_help_inherited and not self.record.played_rules:
            self.record, self._is_help_inherited = replace(self.record, helped=False), False
        if self.is_unaided and self._store.was_helped(self.record):
            self.record, self._is_help_inherited = replace(self.record, helped=True), True
            self._messages.say("You have had help with these cards, so this game counts as helped")

    def _save(self, *, touch: bool) -> None:
        """Save the whole game, which makes up for any earlier save that failed."""
        self.record = self._store.save(self.record, touch=touch)
        self._update_status()

    def _try_again(self) -> None:
        self._retry = None
        self._store.flush()
        self._update_status()

    def _update_status(self) -> None:
        """Schedule a retry if a save is pending, and say when saving stops or resumes."""
        if self._store.has_pending and not self._retry:
            with suppress(RuntimeError):  # with no event loop, the next step tries again
                self._retry = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._try_again)
        before = self._error
        self._error = self._store.error_for(self.record)
        # Each failed try makes a new error, and a cause that has been told is not told again.
        if (before and before.args) != (self._error and self._error.args):
            self._messages.withdraw(Topic.SAVING)
            state = f"Not saving: {self._error}" if self._error else "Saving again"
            self._messages.say(state, Topic.SAVING)

"""The autosave, which writes every step to the store before the screen shows it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from flowertui.model.events import Event, MoveRefused, Won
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
        self,
        game: Game,
        store: GameStore,
        clock: Clock,
        messages: MessageLog,
        today: Callable[[], date],
    ) -> None:
        self.record = Record.new(game.history, today())
        self._today = today
        self.clock = clock
        self._game, self._store, self._messages = game, store, messages
        self._error: NotSavedError | None = None
        self._retry: asyncio.TimerHandle | None = None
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
            if self.record.steps or self.record.played_rules or self.record.is_daily:
                self.save_clock()
            else:
                # It was only looked at, and its time counts for nothing.
                self._store.discard(self.record)
        if self.is_taken_over:
            self._error = None
        self.record = record
        self.clock.set(record.seconds, running=True)
        self._game.load(history)

    def mark_helped(self, board: str | None = None) -> None:
        """Record help with these cards, or with `board`. It counts in each game not yet won."""
        self._store.helped_boards.add(board or self.record.board)
        if self.is_unaided and board in (None, self.record.board):
            self.amend(helped=True)
        else:
            self._update_status()

    def amend(self, **fields: Any) -> None:
        """Change fields of the record that do not follow from the game's steps, and save it."""
        self.record = replace(self.record, **fields)
        self._save(touch=False)

    def save_minutes(self) -> None:
        """Save the clock if its minute has changed, so that the time shown survives `kill -9`."""
        if self.clock.seconds // 60 > self.record.seconds // 60:
            self.save_clock()

    def save_clock(self) -> None:
        self.amend(seconds=self.clock.seconds)

    def pause_clock(self) -> None:
        """Stop the clock until it is unpaused, and save the time so far."""
        self.clock.pause()
        self.save_clock()

    def close(self) -> None:
        """Stop retrying. The store makes one last try as it closes."""
        if self._retry:
            self._retry.cancel()

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, MoveRefused | Won):
            return
        self.clock.set(self.clock.seconds, running=not self._game.position.is_won)
        # This is asked at every step, since the help may have come from another window.
        if self.is_unaided and self.record.board in self._store.helped_boards:
            self.record = replace(self.record, helped=True)
            self._messages.say("You have had help with these cards, so this game counts as helped")
        if not self.record.played_rules:
            self.record = replace(self.record, day=self._today().isoformat())
        self.record = self.record.updated(self._game.history, self.clock.seconds)
        self._save(touch=True)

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

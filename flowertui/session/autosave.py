"""Saves every step as it is made, before the screen shows it."""

from dataclasses import replace

from flowertui.model.events import Event, MoveRefused, Won
from flowertui.model.game import Game
from flowertui.model.history import History
from flowertui.session.clock import Clock
from flowertui.session.voice import Voice
from flowertui.storage.games import GameStore, NotSavedError, TakenOverError
from flowertui.storage.record import Record


class Autosave:
    def __init__(self, game: Game, store: GameStore, clock: Clock, voice: Voice, record: Record):
        self.record = record
        self._game, self._store, self._clock, self._voice = game, store, clock, voice
        self._trouble: NotSavedError | None = None
        game.listen(self._hear)

    @property
    def is_saving(self) -> bool:
        return self._store.is_lasting and self._trouble is None

    @property
    def is_taken_over(self) -> bool:
        return isinstance(self._trouble, TakenOverError)

    def can_keep(self) -> bool:
        """Saves now, and says whether the game could be reopened as it stands."""
        self.save_clock()
        return self._trouble is None

    def switch(self, record: Record, history: History) -> None:
        """Put the present game away, and another on the table."""
        if record.id is None or record.id != self.record.id:
            if self.record.steps or self.record.played_rules:
                self.save_clock()
            else:
                self._store.discard(self.record)  # a deal that was only looked at
        self.record, self._trouble = record, None
        self._clock.set(record.seconds, running=True)
        self._game.load(history)

    def mark_helped(self) -> None:
        if not self.record.helped and not self.record.is_won:
            self.record = replace(self.record, helped=True)
            self._save(touch=False)

    def save_minutes(self) -> None:
        """So that the time on screen survives `kill -9` too."""
        if self._clock.seconds // 60 > self.record.seconds // 60:
            self.save_clock()

    def save_clock(self) -> None:
        self.record = replace(self.record, seconds=self._clock.seconds)
        self._save(touch=False)

    def _hear(self, event: Event) -> None:
        if not isinstance(event, MoveRefused | Won):
            self._clock.set(self._clock.seconds, running=not self._game.position.is_won)
            self.record = self.record.following(self._game.history, self._clock.seconds)
            self._save(touch=True)

    def _save(self, *, touch: bool) -> None:
        """Each save holds the whole game, so the first that works makes good all that failed."""
        try:
            self.record = self._store.save(self.record, touch=touch)
        except NotSavedError as error:
            if str(self._trouble) != str(error):
                self._voice.say(f"Not saving: {error}")
            self._trouble = error
        else:
            self._trouble = None

"""The live verdict, which says after every move whether the game can still be won."""

import asyncio
from enum import Enum
from typing import Protocol

from flowertui.dealer.analysis import BACKGROUND, Analyser
from flowertui.model.events import Dealt, Event, MoveDone, MoveRefused
from flowertui.model.game import Game
from flowertui.model.messages import MessageLog, StatusChanged, Topic
from flowertui.solver.task import SolverTask, TaskTracker
from flowertui.storage.settings import SettingChanged


class HelpRecorder(Protocol):
    """A help recorder writes down that the game on the table has had help."""

    @property
    def is_unaided(self) -> bool: ...

    def mark_helped(self) -> None: ...


class VerdictStatus(Enum):
    """A status is what the live verdict shows. The first three are named as `Verdict`'s are."""

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"
    WON = "won"
    THINKING = "thinking"
    FACE_DOWN = "no verdict: cards face down"  # a verdict would give them away
    WAITING = "no verdict until you move"


class LiveVerdict:
    """The live verdict follows a game and keeps `status` true of it. Showing one counts as help.

    If it was left on from an earlier game, the player may not want the help this time. So it warns
    them, and waits for their first move.
    """

    def __init__(
        self,
        game: Game,
        analyser: Analyser,
        messages: MessageLog,
        help_recorder: HelpRecorder,
        tasks: TaskTracker,
    ) -> None:
        self.status: VerdictStatus | None = None  # None while it is turned off
        self._game, self._analyser, self._messages = game, analyser, messages
        self._help_recorder = help_recorder
        self._awaits_first_move = False
        self.task = SolverTask(tasks)  # finds the verdict
        game.listen(self._on_game_event)

    def turn(self, on: bool) -> None:
        self._update(on, may_warn=self.status is None)

    def on_setting_changed(self, change: SettingChanged) -> None:
        if change.name == "live_verdict":
            self._awaits_first_move = False  # a player who has just chosen it needs no warning
            self.turn(change.settings.live_verdict)

    def refresh(self) -> None:
        """Catch up with something that the Dealer has just proved, or with help just given."""
        self._update(self.status is not None, may_warn=False)

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, Dealt | MoveDone):
            self._awaits_first_move = isinstance(event, Dealt)
        if not isinstance(event, MoveRefused):
            self._update(self.status is not None, may_warn=isinstance(event, Dealt))

    def _update(self, on: bool, *, may_warn: bool) -> None:
        self.task.stop()
        is_waiting = on and self._awaits_first_move and self._help_recorder.is_unaided
        if is_waiting and may_warn:
            self._warn()
        if not on:
            self.status = None
        elif self._game.position.is_won:
            self.status = VerdictStatus.WON
        elif self._game.face_down:
            self.status = VerdictStatus.FACE_DOWN
        elif is_waiting:
            self.status = VerdictStatus.WAITING
        else:
            self._help_recorder.mark_helped()
            known = self._analyser.cached(self._game.history.state)
            self.status = VerdictStatus[known.verdict.name] if known else VerdictStatus.THINKING
            if not known:
                self.task.start(self._analyse)

    def _warn(self) -> None:
        when = "no card is face down" if self._game.face_down else "you move"
        self._messages.say(
            f"Live verdict is on: this game will count as helped once {when}."
            f" {self._messages.how('verdict')} stops it",
            Topic.VERDICT_WARNING,
        )

    async def _analyse(self) -> None:
        await asyncio.sleep(self._messages.style.verdict_pause)
        analysis = await self._analyser.analyse(self._game.history.state, BACKGROUND)
        self.status = VerdictStatus[analysis.verdict.name]
        self._messages.broadcast(StatusChanged())

"""Wires the game to its saving, its settings and the Dealer."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING, Any

from flowertui.dealer.activity import Activity, ActivityRunner
from flowertui.dealer.analysis import Analyser
from flowertui.dealer.dealer import Dealer
from flowertui.dealer.grader import Grader
from flowertui.dealer.live_verdict import LiveVerdict
from flowertui.dealer.shuffler import Shuffler
from flowertui.model import (
    VENUS,
    Deal,
    InputError,
    Position,
    Rules,
    format_board,
    parse_deal,
    parse_rules,
)
from flowertui.model.bouquet_order import Order
from flowertui.model.deals import EASY, daily_id
from flowertui.model.events import Event, MoveDone, MoveRefused, RulesChanged
from flowertui.model.game import Game
from flowertui.model.history import History, Step
from flowertui.model.messages import (
    InterfaceStyle,
    MessageLog,
    StatusChanged,
)
from flowertui.model.moves import BED_COUNT
from flowertui.results.daily import Daily
from flowertui.results.leaderboard import Ranking
from flowertui.session.autosave import Autosave
from flowertui.session.clock import Clock
from flowertui.session.preferences import Preferences, play_options
from flowertui.solver.client import SolverClient
from flowertui.solver.task import TaskTracker
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record
from flowertui.storage.settings import Settings
from flowertui.storage.settings_file import SettingsFile

if TYPE_CHECKING:
    from flowertui.dealer.review.review import Review
    from flowertui.storage.leaderboard import Leaderboard

_BARE_TABLE = Deal(None, Position.of([()] * BED_COUNT, ()))
_MOST_RECENT = 500  # an older game still resumes by its deal or its board
# A held key first repeats after up to 0.7 s, and a slow link adds a little.
_HELD_KEY_SECONDS = 0.9


class Session:
    def __init__(
        self,
        settings: Settings,
        settings_file: SettingsFile,
        store: GameStore,
        client: SolverClient,
        faces: FaceFiles[Any],
        interface_style: InterfaceStyle,
        *,
        now: Callable[[], float] = time.monotonic,
        today: Callable[[], date] = date.today,
        seed: int | None = None,
        leaderboard: "Leaderboard | None" = None,
    ) -> None:
        self.store, self.client, self.faces = store, client, faces
        self.now, self.today = now, today
        self.is_hosted = leaderboard is not None
        self._shuffler = Shuffler(seed)
        # When the key being acted on arrived. An interface whose keys cannot repeat leaves it None.
        self.pressed_at: float | None = None
        self._just_left: Record | None = None
        self._undo_at_border: float | None = None  # when the last undo to reach it was pressed
        self.messages, self.clock = MessageLog(interface_style), Clock(now)
        self.game = Game(History(_BARE_TABLE, VENUS), Order(settings.sort))
        self.game.set_options(play_options(settings))
        self.preferences = Preferences(settings, settings_file, self.game, self.messages)
        blank = Record.fresh(self.game.history, today())
        self.autosave = Autosave(self.game, store, self.clock, self.messages, blank)
        self.tasks = TaskTracker()
        self.analyser = Analyser(self.game, client)
        self.activity = ActivityRunner(self.messages, self.tasks)
        self.live_verdict = LiveVerdict(
            self.game, self.analyser, self.messages, self.autosave, self.tasks
        )
        self.dealer = Dealer(
            self.game, self.analyser, self.messages, self.autosave, self.activity, self.live_verdict
        )
        self.daily = Daily(self.game, store, client, self.messages, today, self.tasks)
        self.grader = Grader(
            self.game,
            lambda: self.autosave.record,
            store,
            client,
            self.messages,
            self._shuffler,
            self.tasks,
        )
        self.ranking = Ranking(
            leaderboard, lambda: self.autosave.record, store, self.messages, today
        )
        self.preferences.listen(self.dealer.on_setting_changed)
        self.preferences.listen(self.live_verdict.on_setting_changed)
        self.game.listen(self._on_game_event)
        self.game.listen(self.ranking.on_game_event)

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    async def begin(self, deal: Deal | None, rules: Rules | None, *, new: bool) -> None:
        """Resume the latest game that matches, or else start one."""
        if new or not self.resume(deal, rules):
            self.start(deal or self._graded_deal() or await self._random_deal(), rules)
        self.live_verdict.turn(self.settings.live_verdict)

    async def close(self) -> None:
        self.tasks.stop_all()
        if self.game.history.deal is not _BARE_TABLE:
            self.autosave.save_clock()
        self.autosave.close()
        self.store.close()
        await self.client.close()

    async def wait_idle(self) -> None:
        """Wait until no part of the session is waiting on the solver."""
        await self.tasks.wait_idle()

    def pause(self) -> None:
        """Stops the clock, and the Dealer, who would play on out of sight."""
        self.activity.cancel()
        self.clock.pause()
        self.autosave.save_clock()
        self.messages.broadcast(StatusChanged())

    def unpause(self) -> None:
        self.clock.unpause()
        self.messages.broadcast(StatusChanged())

    # Starting and reopening games

    def start(self, deal: Deal, rules: Rules | None = None) -> None:
        state = "is kept" if self.game.is_under_way and self.autosave.try_save() else None
        if self.game.is_under_way and self.store.has_pending:
            state = "is not saved yet"
        left = self.autosave.record
        history = History(deal, rules or parse_rules(self.settings.rules))
        self.autosave.switch(Record.fresh(history, self.today()), history)
        if state:
            self._just_left, how = left, self.messages.how
            self.messages.say(
                f"{left.title} {state}: {how('undo')} now, or {how('recent')}, reopens it"
            )

    def restart(self) -> None:
        """Another try at this deal. The first is kept, and what it showed is not forgotten."""
        was_helped = self.autosave.record.helped
        self.start(self.game.history.deal, self.game.rules)
        if was_helped and not self.autosave.record.helped:
            self.autosave.mark_helped()

    def undo(self) -> None:
        """Until a card moves in a new game, this takes back the leaving of the old one.

        The undos that follow that one without a pause were meant for the new game, and are dropped.
        """
        if self._is_undo_held:
            self._undo_at_border = self.pressed_at
            self.messages.say(
                f"Back in the game you left. After a pause, {self.messages.how('undo')} goes on"
            )
        elif self._just_left and not self.game.history.steps:
            self.reopen(self._just_left)
            self._undo_at_border = self.pressed_at
        else:
            self.game.undo()

    @property
    def _is_undo_held(self) -> bool:
        if self.pressed_at is None or self._undo_at_border is None:
            return False
        return self.pressed_at - self._undo_at_border < _HELD_KEY_SECONDS

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or bool(self._just_left and not self.game.history.steps)

    def start_daily(self, day: date | None = None) -> None:
        day = day or self.today()
        deal = parse_deal(daily_id(day))
        if self.resume(deal):
            return
        won = self.store.finished_daily(day)
        if won and self.reopen(won):
            whose = "today's" if day == self.today() else "that day's"
            self.messages.say(
                f"You have won {whose} deal. {self.messages.how('share')} gives the result"
            )
        else:
            self.start(deal)

    def start_random(self, grade: str = "") -> None:
        async def screen() -> None:
            self.start(await self._random_deal())

        if deal := self._graded_deal(grade):
            self.start(deal)
        elif self.settings.winnable_only:
            self.activity.run(Activity.DEALING, screen)
        else:
            self.start(self._shuffler.deal())

    def start_easy(self) -> None:
        self.start(self._shuffler.deal(EASY))

    def resume(self, deal: Deal | None, rules: Rules | None = None) -> bool:
        board = format_board(deal.position) if deal else None
        return any(map(self.reopen, self.store.unfinished(board, rules.id if rules else None)))

    def other_games(self) -> Iterator[Record]:
        """The game on the table is left out, unless reopening it would take it back."""
        current = None if self.autosave.is_taken_over else self.autosave.record.id
        return (record for record in self.store.recent() if record.id != current)

    def recent_games(self) -> list[Record]:
        if games := list(islice(self.other_games(), _MOST_RECENT)):
            return games
        raise InputError("There are no other recent games")

    def reopen_recent(self, number: str) -> None:
        games = {str(n): record for n, record in enumerate(self.recent_games(), 1)}
        if number not in games:
            raise InputError(f"choose a recent game from 1 to {len(games)}")
        self.reopen(games[number])

    def review(self) -> "Review":
        from flowertui.dealer.review.review import Review  # not needed for the first screen

        if not self.game.history.steps:
            raise InputError("There are no moves to review yet")
        if not self.autosave.record.is_won:
            self.autosave.mark_helped()
        return Review(self.analyser, self.game, self.autosave.mark_helped, self.tasks)

    def play_from(self, steps: Iterable[Step]) -> None:
        """A helped game of this deal carries on after `steps`. The present one is kept as it is."""
        from flowertui.dealer.review.replay import branch

        history = branch(self.game.history, steps)
        if history.state.position.is_won:
            raise InputError("The game is won here: go back a step to play on")
        fresh = Record.fresh(history, self.today())
        self._just_left = None
        self.autosave.switch(replace(fresh, helped=True, seconds=self.clock.seconds), history)
        self.messages.say(
            f"Playing on from move {history.state.moves}, with help."
            f" {self.messages.how('recent')} has the first game"
        )

    def reopen(self, record: Record) -> bool:
        if record.id == self.autosave.record.id:
            self.autosave.save_clock()
        try:
            history = record.replay()
            if (latest := self.store.take_over(record)) != record:
                record, history = latest, latest.replay()
        except InputError as error:
            self.messages.say(f"The saved {record.title} is damaged, and is left as it is: {error}")
            return False
        self._just_left = None
        self.autosave.switch(record, history)
        if history.cursor and not record.finished:
            self.messages.say(f"Resumed. The last move was {history.done[-1].label}")
        return True

    def _graded_deal(self, grade: str = "") -> Deal | None:
        return self.grader.draw(parse_rules(self.settings.rules), grade, self.settings.difficulty)

    async def _random_deal(self) -> Deal:
        if not self.settings.winnable_only:
            return self._shuffler.deal()
        return await self._shuffler.winnable_deal(parse_rules(self.settings.rules), self.analyser)

    # What there is to say

    def when_results_are_known(self, act: Callable[[], object]) -> None:
        """Acts as soon as the grade of a win and the days that a streak spans are known."""
        tasks = (self.grader.task, self.daily.task, self.daily.missed_days_task)

        async def wait() -> None:
            for task in tasks:
                await task.wait()
            act()

        if any(task.is_running for task in tasks):
            self.activity.run(Activity.GRADING, wait)
        else:
            act()

    @property
    def remark(self) -> str | None:
        """What the table itself calls for, while there is no other message."""
        game, how = self.game, self.messages.how
        if self.autosave.is_taken_over:
            return "Another flowertui has taken this game over: moves made here are not saved"
        if game.position.is_won:
            return f"You won! {how('new')} deals again, {how('review')} looks back"
        if game.is_stuck:
            return f"No more moves. {how('undo')} takes one back, {how('rescue')} rescues the game"
        return f"{how('collect')} will finish the game" if game.can_finish else None

    def _on_game_event(self, event: Event) -> None:
        if not isinstance(event, MoveRefused):
            self._undo_at_border = None
        if isinstance(event, MoveDone):
            self._just_left = None
        elif isinstance(event, MoveRefused):
            self.messages.say(event.reason)
        elif isinstance(event, RulesChanged):
            keep = f". {self.messages.how('default')} keeps them for new deals"
            is_default = event.rules.id == self.settings.rules
            self.messages.say(
                f"Now under {event.rules.short_name} rules{'' if is_default else keep}"
            )

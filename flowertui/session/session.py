"""The session, which builds the parts that a game needs and connects them."""

import time
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Any

from flowertui.dealer.activity import ActivityRunner
from flowertui.dealer.analysis import Analyser
from flowertui.dealer.dealer import Dealer
from flowertui.dealer.grader import Grader
from flowertui.dealer.live_verdict import LiveVerdict
from flowertui.dealer.prices import Pricer
from flowertui.dealer.shuffler import Shuffler
from flowertui.dealer.shuttling import ShuttlingWatch
from flowertui.dealer.waste_meter import WasteMeter
from flowertui.model import VENUS, Deal, Position, Rules
from flowertui.model.bouquet_order import Order
from flowertui.model.game import Game
from flowertui.model.history import History
from flowertui.model.messages import InterfaceStyle, MessageLog
from flowertui.model.moves import BED_COUNT
from flowertui.model.shared_game import SharedGame
from flowertui.results.arrival import Arrival
from flowertui.results.daily import Daily
from flowertui.results.leaderboard import Ranking
from flowertui.session.autosave import Autosave
from flowertui.session.clock import Clock
from flowertui.session.commentary import Commentary
from flowertui.session.host_notice import HostNotice
from flowertui.session.preferences import Preferences, play_options
from flowertui.session.shared_games import SharedGames
from flowertui.session.switcher import Switcher
from flowertui.solver.client import SolverClient
from flowertui.solver.task import TaskTracker
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.settings import Settings
from flowertui.storage.settings_file import SettingsFile

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import Leaderboard

# It stands in until the first game is opened.
_NO_DEAL = Deal(None, Position.of([()] * BED_COUNT, ()))


class Session:
    """A session is one run of the game, in either interface. It builds and closes its parts."""

    def __init__(
        self,
        settings: Settings,
        settings_file: SettingsFile,
        store: GameStore,
        client: SolverClient,
        faces: FaceFiles[Any],
        style: InterfaceStyle,
        *,
        now: Callable[[], float] = time.monotonic,
        today: Callable[[], date] = date.today,
        seed: int | None = None,
        leaderboard: "Leaderboard | None" = None,
    ) -> None:
        self.store, self.client, self.faces = store, client, faces
        self.now, self.today = now, today
        self.is_hosted = leaderboard is not None
        self.messages = messages = MessageLog(style)
        self.host_notice = HostNotice()
        self.on_begin: list[Callable[[], object]] = []  # called once the event loop is running
        self.tasks = tasks = TaskTracker()
        self.clock = Clock(now)
        self.game = game = Game(
            History(_NO_DEAL, VENUS), Order(settings.sort), play_options(settings)
        )
        self.preferences = Preferences(settings, settings_file, game, messages)
        shuffler = Shuffler(seed)

        # The parts hear the game in the order that they are built. The autosave is first, so that
        # the others find its record up to date.
        self.autosave = autosave = Autosave(game, store, self.clock, messages, today)
        self.analyser = analyser = Analyser(game, client)
        self.pricer = Pricer(analyser, client)
        self.activity = activity = ActivityRunner(messages, tasks)
        self.live_verdict = LiveVerdict(game, analyser, messages, autosave, tasks)
        self.shuttling = ShuttlingWatch(game, messages, tasks)
        self.dealer = Dealer(
            game, analyser, messages, autosave, activity, self.live_verdict, self.shuttling
        )
        self.daily = Daily(game, store, client, messages, today, tasks)
        self.grader = Grader(
            game, lambda: autosave.record, store, client, messages, shuffler, tasks
        )
        self.waste_meter = WasteMeter(
            game, lambda: autosave.record, store, self.pricer, messages, tasks
        )
        self.switcher = Switcher(
            game,
            autosave,
            store,
            self.preferences,
            messages,
            activity,
            analyser,
            self.grader,
            shuffler,
            today,
        )
        self.commentary = Commentary(game, autosave, self.preferences, messages, self.shuttling)
        self.ranking = Ranking(
            leaderboard, game, autosave, store, messages, today, tasks, self.waste_meter.task.wait
        )
        self.arrival = Arrival(self.ranking)
        self.shared = SharedGames(game, autosave, self.switcher, self.preferences, messages)
        self.preferences.listen(self.shared.on_setting_changed)
        for part in (self.switcher, self.shared, self.commentary, self.ranking):
            game.listen(part.on_game_event)
        self.preferences.listen(self.dealer.on_setting_changed)
        self.preferences.listen(self.live_verdict.on_setting_changed)

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    async def begin(
        self, start: Deal | SharedGame | None, rules: Rules | None, *, new: bool
    ) -> None:
        """Put the first game on the table. Someone else's moves are reviewed over the usual one."""
        for callback in self.on_begin:
            callback()
        if start is None or isinstance(start, Deal):
            await self.switcher.open_first(start, rules, new=new)
        else:
            if start.has_moves:
                await self.switcher.open_first(None, None, new=False)
            self.shared.open(start, new=new)
        self.live_verdict.turn(self.settings.live_verdict)
        self.ranking.enter_wins()
        self.arrival.greet()

    async def wait_idle(self) -> None:
        """Wait until no part of the session is waiting on the solver."""
        await self.tasks.wait_idle()

    async def close(self) -> None:
        """Leave the game, stop all work, and close the store and the solver."""
        self.switcher.finish_before_leaving()
        self.ranking.close()
        self.tasks.stop_all()
        if self.game.history.deal is not _NO_DEAL:
            self.autosave.save_clock()
        self.autosave.close()
        self.store.close()
        await self.client.close()

"""A player at the real app, with a screen in memory, a clock in hand and no child process."""

import asyncio
import base64
from contextlib import suppress
from datetime import date

import pyte
from textual import events
from textual.app import ScreenStackError
from textual.drivers.headless_driver import HeadlessDriver
from textual.geometry import Size

from flowertui.app import FlowerApp
from flowertui.model import Deal, Position, parse_card, parse_deal, parse_rules
from flowertui.model.messages import InterfaceStyle
from flowertui.screens.keymap import Keymap
from flowertui.session.session import Session
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.settings_file import SettingsFile
from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.decoder import Decoder, Mouse
from flowertui.terminal.screen_diff import ScreenDiff
from flowertui.terminal.textual_events import textual_event
from flowertui.widgets.art.face import SHIPPED_FACES, parse_face
from tests.support.solvers import InlineSolver
from tests.support.terminal import PATIENCE, text_of


class Glass(HeadlessDriver):
    """Shows what the app really wrote, so that a row left unpainted is seen."""

    is_headless = False
    clipboard, written = None, 0

    def start_application_mode(self):
        self.resize(*self._size)

    def resize(self, width, height):
        self.screen, self._diff = pyte.Screen(width, height), ScreenDiff()
        self._stream = pyte.Stream(self.screen)
        self._stream.feed("\x1b[?7l\x1b[?25l" + self._diff.forget(width, height))
        self._app.post_message(events.Resize(Size(width, height), Size(width, height)))

    def write(self, data):
        if data.startswith("\x1b]52;"):
            self.clipboard = base64.b64decode(data[7:-1]).decode()
        else:
            self._stream.feed(changes := self._diff.rewrite(data))
            self.written += len(changes)


class Player:
    @classmethod
    async def sit(
        cls,
        home,
        deal="2",
        rules=None,
        *,
        new=False,
        size=(80, 24),
        solver=None,
        capabilities=Capabilities(),  # noqa: B008 (immutable)
        today=date(2026, 12, 25),
        **settings,
    ):
        self = cls()
        self.time, self.today = 0.0, today
        file = SettingsFile(home / "config.toml")
        chosen, problems = file.load()
        for name, value in {"animation": "off", **settings}.items():
            chosen = chosen.changed(name, value)
        self.solver = solver or InlineSolver()
        self.session = Session(
            chosen,
            file,
            GameStore(home / "games.sqlite3"),
            self.solver,
            FaceFiles(SHIPPED_FACES, parse_face),
            InterfaceStyle(Keymap(chosen.keys).how),
            now=lambda: self.time,
            today=lambda: self.today,
            seed=1,
        )
        for problem in problems:
            self.session.messages.say(problem)
        if isinstance(deal, Position):
            deal = Deal(None, deal)
        elif deal:
            deal = parse_deal(deal, today)
        await self.session.begin(deal, rules and parse_rules(rules), new=new)
        self.game, self.app = self.session.game, FlowerApp(self.session, capabilities)
        self.app.driver_class = Glass
        seated = asyncio.Event()
        self._stay = asyncio.create_task(self._run(size, seated))
        await self._until(seated.wait())
        await self.look()
        return self

    async def _run(self, size, seated):
        """Not by `run_test`, which starts the app in another way than the game does."""

        async def take_seat(pilot):
            self.pilot, self.glass = pilot, self.app._driver
            seated.set()

        try:
            await self.app.run_async(size=size, auto_pilot=take_seat)
            if self.app._exception:
                raise self.app._exception
        finally:
            await self.session.close()

    async def _until(self, awaitable):
        """Waits for it, unless the app ends first. If the app has crashed, so does the test."""
        task = asyncio.ensure_future(awaitable)
        done, _ = await asyncio.wait(
            (task, self._stay), timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED
        )
        task.cancel()
        assert done, f"it hangs:\n{self.screen}"
        for finished in done:
            finished.result()

    async def leave_table(self):
        self.app.exit()
        await self._stay

    @property
    def has_left(self):
        return self.app.return_code is not None

    @property
    def clipboard(self):
        return self.glass.clipboard

    @property
    def screen(self):
        return text_of(self.glass.screen)

    @property
    def cells(self):
        """Every cell with its colours. The ink of a blank cannot be seen, and is left out."""
        screen = self.glass.screen
        rows = ([screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines))
        return [list(map(_as_seen, row)) for row in rows]

    @property
    def status(self):
        return self.screen.split("\n")[0]

    @property
    def moves(self):
        return self.game.history.state.moves

    @property
    def geometry(self):
        return self.app.game_screen.card_table.geometry

    async def look(self, *, once_idle=False):
        """Waits until every key that can be acted on has been, and the screen shows it.

        With `once_idle` it waits for the solver too, unless the test is holding the solver back.
        """

        async def painted():
            queue = self.app.type_ahead
            with suppress(ScreenStackError):  # the player has quit
                await queue.calm()
                quiet = 0
                while quiet < 2:  # one layout can call for another
                    await queue.is_at_rest.wait()
                    before = self.glass.written
                    has_waited = once_idle and await self._wait_for_work()
                    await queue.calm()
                    await queue.laid_out()
                    quiet = 0 if has_waited or self.glass.written != before else quiet + 1

        await self._until(painted())

    async def _wait_for_work(self):
        """Waits for the session and for the dialogs' workers. Says whether any was busy."""
        workers = [w._task for w in self.app.workers if w.node is not self.app and w._task]
        if not self.solver.gate.is_set() or (self.session.tasks.is_idle and not workers):
            return False
        await self.session.wait_idle()
        if workers:
            await asyncio.wait(workers)
        return True

    async def send(self, *inputs):
        for found in inputs:
            self.app.post_message(textual_event(found))
        await self.look()

    async def press(self, *bursts):
        """Keys as a terminal sends them, each string in one read, and all without a pause."""
        await self.send(*(found for keys in bursts for found in decoded(keys)))

    async def type(self, *bursts):
        """Presses the keys, then lets the Dealer do all that it can."""
        for keys in bursts:
            for found in decoded(keys):
                self.app.post_message(textual_event(found))
        await self.look(once_idle=True)

    async def resize(self, width, height):
        self.glass.resize(width, height)
        await self.look()
        while self.app.screen.outer_size != (width, height):  # Textual waits a moment for more
            await self.look()
        await self.look()

    def cell_of(self, card):
        rect = self.geometry.rect_of(self.game.position, parse_card(card))
        return rect.x + 1, rect.y + 1 - self.app.game_screen.card_table.hidden_rows[0]

    def locate(self, words):
        """The last place on the screen where the words stand."""
        lines = list(enumerate(self.screen.split("\n")))
        return next((line.rindex(words), y) for y, line in reversed(lines) if words in line)

    async def mouse(self, action, cell):
        await self.send(Mouse(action, *cell))

    async def click(self, where):
        cell = self.locate(where) if isinstance(where, str) else where
        self.time += 1
        await self.send(Mouse("press", *cell), Mouse("release", *cell))
        await self.type()


def decoded(keys):
    decoder = Decoder()
    return decoder.feed(keys.encode(), 0) + decoder.give_up(0)


def _as_seen(cell):
    is_blank = cell.data == " " and not (cell.reverse or cell.underscore)
    return cell._replace(fg="default", bold=False, italics=False) if is_blank else cell

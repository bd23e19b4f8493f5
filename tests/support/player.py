"""The real app, with a screen in memory, a clock that the test sets and no child process."""

import asyncio
import base64
from contextlib import suppress

import pyte
from textual import events
from textual.app import ScreenStackError
from textual.css import stylesheet
from textual.drivers.headless_driver import HeadlessDriver
from textual.geometry import Size

from flowertui.app import FlowerApp, interface_style
from flowertui.model import parse_card, parse_rules
from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.decoder import Decoder, Mouse
from flowertui.terminal.screen_diff import ScreenDiff
from flowertui.terminal.textual_events import textual_event
from tests.support.sessions import TODAY, CachingSolver, as_deal, new_session
from tests.support.terminal import text_of
from tests.support.waiting import TIMEOUT_SECONDS


class MemoryDriver(HeadlessDriver):
    """A driver that keeps what the app really wrote, so that a row left unpainted is seen."""

    is_headless = False
    clipboard = None
    characters_written = 0

    def start_application_mode(self):
        self.resize(*self._size)

    def resize(self, width, height):
        self.screen = pyte.Screen(width, height)
        self._diff = ScreenDiff()
        self._stream = pyte.Stream(self.screen)
        self._stream.feed("\x1b[?7l\x1b[?25l" + self._diff.forget(width, height))
        self._app.post_message(events.Resize(Size(width, height), Size(width, height)))

    def write(self, data):
        if data.startswith("\x1b]52;"):
            self.clipboard = base64.b64decode(data[7:-1]).decode()
        else:
            self._stream.feed(changes := self._diff.rewrite(data))
            self.characters_written += len(changes)


class Player:
    """A player sends keys and clicks to the app, and reads its screen."""

    @classmethod
    async def start(
        cls,
        home,
        deal="2",
        rules=None,
        *,
        new=False,
        size=(80, 24),
        solver=None,
        capabilities=Capabilities(),  # noqa: B008 (immutable)
        today=TODAY,
        settings=None,
        **named_settings,
    ):
        """Start the app on a deal, which is an ID or a position, and wait for the first screen."""
        self = cls()
        self.time = 0.0
        self.today = today
        self.solver = solver or CachingSolver()
        self.session = new_session(
            home,
            self.solver,
            settings={"animation": "off", **(settings or {}), **named_settings},
            style_for=_style_without_pauses,
            now=lambda: self.time,
            today=lambda: self.today,
        )
        await self.session.begin(as_deal(deal, today), rules and parse_rules(rules), new=new)
        self.game = self.session.game
        self.app = FlowerApp(self.session, capabilities)
        self.app.driver_class = MemoryDriver
        started = asyncio.Event()
        self._app_task = asyncio.create_task(self._run(size, started))
        await self._until(started.wait())
        await self.settle()
        return self

    async def _run(self, size, started):
        """Run the app. This avoids `run_test`, which starts it differently from the game."""

        async def on_start(pilot):
            self.pilot = pilot
            self.driver = self.app._driver
            started.set()

        try:
            await self.app.run_async(size=size, auto_pilot=on_start)
            if self.app._exception:
                raise self.app._exception
        finally:
            await self.session.close()

    async def _until(self, awaitable):
        """Wait for it, unless the app ends first. If the app has crashed, so does the test."""
        task = asyncio.ensure_future(awaitable)
        done, _ = await asyncio.wait(
            (task, self._app_task), timeout=TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        task.cancel()
        assert done, f"it hangs:\n{self.screen}"
        for finished in done:
            finished.result()

    async def close(self):
        self.app.exit()
        await self._app_task

    @property
    def has_left(self):
        return self.app.return_code is not None

    @property
    def clipboard(self):
        return self.driver.clipboard

    @property
    def screen(self):
        return text_of(self.driver.screen)

    @property
    def cells(self):
        """Every cell with its colours. The ink of a blank cannot be seen, and is left out."""
        screen = self.driver.screen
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

    async def settle(self, *, once_idle=False):
        """Wait until every key that can be acted on has been, and the screen shows it.

        With `once_idle` it waits for the solver too, unless the test is holding the solver back.
        """

        async def painted():
            queue = self.app.type_ahead
            with suppress(ScreenStackError):  # the player has quit
                await queue.calm()
                quiet = 0
                while quiet < 2:  # one layout can call for another
                    await queue.is_at_rest.wait()
                    before = self.driver.characters_written
                    has_waited = once_idle and await self._wait_for_work()
                    await queue.calm()
                    await queue.laid_out()
                    has_painted = self.driver.characters_written != before
                    quiet = 0 if has_waited or has_painted else quiet + 1

        await self._until(painted())

    async def _wait_for_work(self):
        """Wait for the session and for the dialogs' workers. Say whether any was busy."""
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
        await self.settle()

    async def press(self, *bursts):
        """Send keys as a terminal does, each string in one read, and all without a pause."""
        await self.send(*(found for keys in bursts for found in decoded(keys)))

    async def type(self, *bursts):
        """Press the keys, then let the Dealer do all that it can."""
        for keys in bursts:
            for found in decoded(keys):
                self.app.post_message(textual_event(found))
        await self.settle(once_idle=True)

    async def resize(self, width, height):
        self.driver.resize(width, height)
        await self.settle()
        while self.app.screen.outer_size != (width, height):  # Textual waits a moment for more
            await self.settle()
        await self.settle()

    def cell_of(self, card):
        rect = self.geometry.rect_of(self.game.position, parse_card(card))
        return rect.x + 1, rect.y + 1

    def locate(self, words):
        """The last place on the screen where the words stand."""
        lines = list(enumerate(self.screen.split("\n")))
        return next((line.rindex(words), y) for y, line in reversed(lines) if words in line)

    async def mouse(self, action, cell):
        await self.send(Mouse(action, *cell))

    async def click(self, where):
        """Click a cell, or words on the screen, too late to make a double click."""
        cell = self.locate(where) if isinstance(where, str) else where
        self.time += 1
        await self.send(Mouse("press", *cell), Mouse("release", *cell))
        await self.type()


def _style_without_pauses(settings):
    return interface_style(settings)._replace(demo_pause=0, verdict_pause=0)


def decoded(keys):
    decoder = Decoder()
    return decoder.feed(keys.encode(), 0) + decoder.give_up(0)


def share_parsed_css():
    """Make Textual parse each stylesheet once for all tests, and not once for each app."""
    parse, parsed = stylesheet.parse, {}

    def parse_once(*source, variable_tokens, **options):
        variables = tuple((name, *tokens) for name, tokens in variable_tokens.items())
        key = (source, variables, *options.items())
        if key not in parsed:
            parsed[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
        return parsed[key]

    stylesheet.parse = parse_once


def _as_seen(cell):
    is_blank = cell.data == " " and not (cell.reverse or cell.underscore)
    return cell._replace(fg="default", bold=False, italics=False) if is_blank else cell

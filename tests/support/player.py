"""A player at the full-screen game, with no terminal, a clock in hand and no child process."""

import asyncio
from datetime import date

from flowertui.bindings import Keymap
from flowertui.model import Deal, Position, parse_card, parse_deal, parse_rules
from flowertui.screens.controller import Controller
from flowertui.session.session import Session
from flowertui.session.voice import Manner
from flowertui.solver import Limit, configure
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.settings import SettingsFile
from flowertui.terminal.abilities import Abilities
from flowertui.terminal.decoder import Decoder, Mouse
from flowertui.widgets.art.face import SHIPPED_FACES, parse_face


class InlineSolver:
    """The real solver, bounded by states. While `gate` is clear, its answers are held back."""

    def __init__(self, states=100_000):
        self.states, self.requests = states, []
        self.gate = asyncio.Event()
        self.gate.set()

    async def solve(self, request):
        self.requests.append(request)
        await self.gate.wait()
        return self.answer(request)

    def answer(self, request):
        solver = configure(["--autoplay"] * request.autoplay)
        return solver.solve(request.position, request.rules, Limit(states=self.states))

    async def close(self):
        pass


class Player:
    def __init__(self, today):
        self.time, self.today = 0.0, today
        self.has_left, self.clipboard, self.cleanings = False, None, 0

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
        abilities=Abilities(),  # noqa: B008 (immutable)
        today=date(2026, 12, 25),
        **settings,
    ):
        self = cls(today)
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
            Manner(Keymap(chosen.keys).how),
            now=lambda: self.time,
            today=lambda: self.today,
            seed=1,
        )
        self.session.voice.messages += problems
        if isinstance(deal, Position):
            deal = Deal(None, deal)
        elif deal:
            deal = parse_deal(deal, today)
        await self.session.begin(deal, rules and parse_rules(rules), new=new)
        self.game = self.session.game
        self.controller = Controller(self.session, abilities, self)
        self.controller.resize(*size)
        self._is_seated = True
        return self

    async def leave_table(self):
        if self._is_seated:
            self._is_seated = False
            await self.session.close()

    @property
    def screen(self):
        return self.controller.paint().text

    @property
    def status(self):
        return self.screen.split("\n")[0]

    @property
    def moves(self):
        return self.game.history.state.moves

    def press(self, keys):
        """Keys as a terminal sends them; nothing in the background gets a turn."""
        decoder = Decoder()
        for event in decoder.feed(keys.encode(), 0) + decoder.give_up(0):
            self.controller.feed(event)

    async def type(self, keys=""):
        """Presses the keys, then lets the Dealer do all that it can."""
        self.press(keys)
        while True:
            for _ in range(5):
                await asyncio.sleep(0)
                self.controller.catch_up()
            if len(asyncio.all_tasks()) == 1 or not self.solver.gate.is_set():
                return

    def cell_of(self, card):
        rect = self.controller.view.geometry.rect_of(self.game.position, parse_card(card))
        return rect.x + 1, rect.y + 1

    def mouse(self, action, cell):
        self.controller.feed(Mouse(action, *cell))

    def click(self, cell):
        self.time += 1
        self.mouse("press", cell)
        self.mouse("release", cell)

    # The controller's host

    def leave(self):
        self.has_left = True

    def pause(self):
        self.time += 100

    def clean_window(self):
        self.cleanings += 1

    def copy_to_clipboard(self, text):
        self.clipboard = text

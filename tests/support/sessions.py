"""A session and a hand with no screen, and a clock that the test moves."""

from flowertui.model import VENUS, Deal, parse_deal
from flowertui.session.commands import Ways
from flowertui.session.session import Session
from flowertui.session.typed import perform
from flowertui.session.voice import Manner
from flowertui.solver import Limit, solve
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.settings import SettingsFile
from flowertui.widgets.art.face import SHIPPED_FACES, parse_face
from tests.support.hands import Hand


class Solver:
    async def solve(self, request):
        return solve(request.position, request.rules, Limit(states=100_000))

    async def close(self):
        pass


class Seat:
    """`async with Seat(home) as seat`. The deal is an ID or a position."""

    def __init__(self, home, deal="2", rules=VENUS):
        self.time = 0.0
        self._deal = parse_deal(deal) if isinstance(deal, str) else Deal(None, deal)
        self._rules = rules
        file = SettingsFile(home / "config.toml")
        store, faces = GameStore(home / "games.sqlite3"), FaceFiles(SHIPPED_FACES, parse_face)
        self.session = Session(
            file.load()[0], file, store, Solver(), faces, Manner(), now=lambda: self.time, seed=1
        )
        self.game = self.session.game
        self.hand = Hand(self.game)

    async def __aenter__(self):
        await self.session.begin(self._deal, self._rules, new=False)
        return self

    async def __aexit__(self, *_):
        await self.session.close()

    def type(self, *lines):
        """Returns what the game said to the last line."""
        for line in lines:
            self.session.voice.hush()
            perform(self.session, Ways({}, {}), line)
        return "\n".join(self.session.voice.messages)

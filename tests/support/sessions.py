"""Sessions with no screen."""

from datetime import date

from flowertui.model import VENUS, Deal, parse_deal, parse_move, parse_rules
from flowertui.model.messages import InterfaceStyle
from flowertui.session.command_line import CommandLine, shared_handlers
from flowertui.session.session import Session
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.settings_file import SettingsFile
from flowertui.widgets.art.face import SHIPPED_FACES, parse_face
from tests.support.hands import Hand
from tests.support.solvers import InlineSolver

TODAY = date(2026, 12, 25)


def new_session(home, solver=None, **clocks):
    file = SettingsFile(home / "config.toml")
    return Session(
        file.load()[0],
        file,
        GameStore(home / "games.sqlite3"),
        solver or InlineSolver(200),
        FaceFiles(SHIPPED_FACES, parse_face),
        InterfaceStyle(),
        seed=1,
        **{"today": lambda: TODAY, **clocks},
    )


async def begun(home, deal="2", rules=None, *, new=False):
    session = new_session(home)
    await session.begin(deal and parse_deal(deal), rules and parse_rules(rules), new=new)
    return session


def play(session, moves):
    for move in moves.split():
        assert session.game.play(parse_move(move))


class Seat:
    """`async with Seat(home) as seat`: a session, a hand, and a clock that the test moves.

    The deal is an ID or a position.
    """

    def __init__(self, home, deal="2", rules=VENUS, today=TODAY):
        self.time, self.today, self.solver = 0.0, today, InlineSolver()
        self._deal = parse_deal(deal, today) if isinstance(deal, str) else Deal(None, deal)
        self._rules = rules
        self.session = new_session(
            home, self.solver, now=lambda: self.time, today=lambda: self.today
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
            self.session.messages.clear()
            CommandLine(self.game, self.session.messages, shared_handlers(self.session)).run_line(
                line
            )
        return "\n".join(self.session.messages.lines)

    async def ask(self, *lines):
        """The same, once the solver has done all that follows from each."""
        for line in lines:
            self.type(line)
            await self.session.wait_idle()
        return "\n".join(self.session.messages.lines)

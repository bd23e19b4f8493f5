"""Sessions with no screen, which cost a small part of what the whole app does."""

from datetime import date
from typing import ClassVar

from flowertui.model import MASTER, VENUS, Deal, Position, parse_deal, parse_move, parse_rules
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


class CachingSolver(InlineSolver):
    """An inline solver whose answers are shared by all tests, since most ask about the same deal.

    A search bounded by states always gives the same answer, so the order of tests cannot matter.
    """

    _answers: ClassVar[dict] = {}

    def answer(self, request):
        states = min(self.states, request.limit.states or self.states)
        key = (request.position, request.rules, request.autoplay, request.question, states)
        if request.shortest:
            key += (request.known_line,)
        if key not in self._answers:
            self._answers[key] = super().answer(request)
        return self._answers[key]


def new_session(home, solver=None, *, settings=None, style_for=None, **clocks):
    """A session on the files in `home`. `settings` are laid over those of its config.toml."""
    file = SettingsFile(home / "config.toml")
    chosen, problems = file.load()
    for name, value in (settings or {}).items():
        chosen = chosen.changed(name, value)
    session = Session(
        chosen,
        file,
        GameStore(home / "games.sqlite3"),
        solver or CachingSolver(200),
        FaceFiles(SHIPPED_FACES, parse_face),
        style_for(chosen) if style_for else InterfaceStyle(),
        seed=1,
        **{"today": lambda: TODAY, **clocks},
    )
    for problem in problems:
        session.messages.say(problem)
    return session


def as_deal(deal, today=TODAY):
    """The deal for an ID or a position. None stays None, which leaves the choice to the game."""
    if isinstance(deal, Position):
        return Deal(None, deal)
    return deal and parse_deal(deal, today)


async def started_session(home, deal="2", rules=None, *, new=False):
    session = new_session(home)
    await session.begin(as_deal(deal), rules and parse_rules(rules), new=new)
    return session


def play(session, moves):
    for move in moves.split():
        assert session.game.play(parse_move(move))


async def play_a_first_game(home):
    """Save a game of one move, so that the next session does not treat the player as new."""
    session = await started_session(home)
    play(session, "AC-f")
    await session.close()


async def win_by_demo(session):
    """Let the Dealer win the game, and wait for its grade."""
    session.dealer.demo()
    await session.wait_idle()
    assert session.game.position.is_won


def daily_win(day=TODAY):
    """The moves that win that day's deal under Master's rules, which need no search."""
    return list(map(str, MASTER.home_moves(MASTER.adopt(parse_deal("daily", day).position))))


class HeadlessPlayer:
    """A player who types commands at a session with no screen. Use it with `async with`.

    The deal is an ID or a position. Time passes only when the test sets `time` or `today`.
    """

    def __init__(self, home, deal="2", rules=VENUS, today=TODAY, *, solver=None, **settings):
        self.time = 0.0
        self.today = today
        self.solver = solver or CachingSolver()
        self.session = new_session(
            home, self.solver, settings=settings, now=lambda: self.time, today=lambda: self.today
        )
        self.game = self.session.game
        self.hand = Hand(self.game)
        self._deal = as_deal(deal, today)
        self._rules = rules
        handlers = shared_handlers(self.session)
        self._command_line = CommandLine(self.game, self.session.messages, handlers)

    async def __aenter__(self):
        await self.session.begin(self._deal, self._rules, new=False)
        return self

    async def __aexit__(self, *_):
        await self.session.close()

    @property
    def moves(self):
        return self.game.history.state.moves

    @property
    def said(self):
        """What the game has said since the last line was typed."""
        return "\n".join(self.session.messages.lines)

    def type(self, *lines):
        """Type the lines, and return what the game said to the last."""
        for line in lines:
            self.session.messages.clear()
            self._command_line.run_line(line)
        return self.said

    async def ask(self, *lines):
        """The same as `type`, but wait after each line until the solver has finished."""
        for line in lines:
            self.type(line)
            await self.session.wait_idle()
        return self.said

    async def follow_hints(self, count):
        """Ask for a hint and play it, `count` times or until the game is won."""
        for _ in range(count):
            if self.game.position.is_won:
                return
            await self.ask("hint")
            self.session.dealer.play_hint()

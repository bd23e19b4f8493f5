"""A session with no interface at all."""

import asyncio
from datetime import date

from flowertui.model import parse_deal, parse_move, parse_rules
from flowertui.session.session import Session
from flowertui.session.voice import Manner
from flowertui.solver import Limit, solve
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.settings import Settings, SettingsFile
from tests.support.terminal import PATIENCE


class QuickSolver:
    async def solve(self, request):
        return solve(request.position, request.rules, Limit(states=200))

    async def close(self):
        pass


def new_session(home):
    return Session(
        Settings(),
        SettingsFile(home / "config.toml"),
        GameStore(home / "games.sqlite3"),
        QuickSolver(),
        FaceFiles({}, str),
        Manner(),
        today=lambda: date(2026, 12, 25),
        seed=1,
    )


async def begun(home, deal="2", rules=None, *, new=False):
    session = new_session(home)
    await session.begin(deal and parse_deal(deal), rules and parse_rules(rules), new=new)
    return session


def play(session, moves):
    for move in moves.split():
        assert session.game.play(parse_move(move))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)

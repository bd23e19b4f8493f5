"""A session with no interface at all, and the installed command with no terminal."""

import asyncio
import os
import shutil
import subprocess
from datetime import date

import pytest

from flowertui.model import parse_deal, parse_move, parse_rules
from flowertui.session.session import Session
from flowertui.session.voice import Manner
from flowertui.solver import Limit, solve
from flowertui.storage.faces import FaceFiles
from flowertui.storage.games import GameStore
from flowertui.storage.settings import Settings, SettingsFile
from tests.support.terminal import FLOWERTUI, PATIENCE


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


def run(arguments, typed="", *, bound_by_modes=False):
    command = [*FLOWERTUI, *arguments.split()]
    if bound_by_modes and os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root can write anywhere, and setpriv is not here to take that away")
        command[:0] = ["setpriv", "--bounding-set=-dac_override,-fowner,-chown"]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=PATIENCE)

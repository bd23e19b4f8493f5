"""The warm-up is a hidden game, played in the fork server before it forks.

What Python and Textual work out on first use is then shared by all the players, and not made again
by each. That is a megabyte less for every one of them.
"""

import os
import tempfile
from contextlib import suppress
from typing import Any

from textual.pilot import Pilot

from flowertui.app import FlowerApp, interface_style
from flowertui.launch import LaunchOptions, LocalEnvironment, run_session
from flowertui.model import parse_deal
from flowertui.session.session import Session
from flowertui.solver.client import Request, SolverClient
from flowertui.solver.result import Result, unknown
from flowertui.storage.settings import Settings
from flowertui.terminal.capabilities import Capabilities

_USUAL = Capabilities(colours=256, remote=True)


def warm_up() -> None:
    """Play one move in a headless app, with its files in a temporary folder."""
    options = LaunchOptions(no_animation=True)
    with suppress(OSError), tempfile.TemporaryDirectory() as home:
        os.environ["FLOWERTUI_HOME"] = home
        run_session(_play, interface_style, options, parse_deal("2"), None, _WarmUpEnvironment())


async def _play(session: Session, _: Capabilities) -> int:
    app = FlowerApp(session, _USUAL)

    async def press_keys(pilot: Pilot[Any]) -> None:
        await pilot.press("1", "f")
        await pilot.pause()
        app.exit()

    await app.run_async(headless=True, size=(80, 24), auto_pilot=press_keys)
    return 0


class _WarmUpEnvironment(LocalEnvironment):
    """This environment has no solver, so that no player inherits a thread or a process."""

    def solver(self, settings: Settings, problems: list[str]) -> SolverClient:
        return _NoSolver()


class _NoSolver:
    async def solve(self, request: Request) -> Result:
        return unknown("this is a warm-up")

    async def close(self) -> None:
        pass

"""What the server's nursery loads, and what its children do. It is no command of its own."""

import asyncio
import os
import pkgutil
import socket
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from flowertui.hosting.folder import HostFolder
from flowertui.hosting.forkserver import (
    Order,
    adopt_environment,
    on_losing_the_server,
    raise_children,
)
from flowertui.hosting.limits import Limits
from flowertui.hosting.player.hosted import Hosted
from flowertui.hosting.player.solver_pool import share_solvers
from flowertui.hosting.player.warm_up import warm_up
from flowertui.hosting.protocol import SOLVERS, UNSAVED, Wish
from flowertui.launch import LaunchOptions
from flowertui.terminal.signals import on_stop, run_stoppable

# Also what a game of one's own imports only when it is needed: here it is paid for just once.
_PACKAGES = (
    "flowertui.model",
    "flowertui.screens",
    "flowertui.session",
    "flowertui.dealer",
    "flowertui.learning",
    "flowertui.results",
    "flowertui.plain",
)
_MODULES = ("charset_normalizer", "tomlkit")


def main() -> None:
    for package in map(import_module, _PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _MODULES:
        import_module(name)
    warm_up()
    raise_children(_work)


def _work(order: Order) -> int:
    limits = Limits(**order["limits"])
    if order["job"] == "solve":
        run_stoppable(_solve(limits.solvers))
        return 0
    adopt_environment(order["environment"])
    folder, home = HostFolder(Path(order["folder"])), Path(order["home"])
    environment = Hosted(folder, home, order["player"], limits, SOLVERS)
    status = environment.play(LaunchOptions(), Wish(order["deal"], order["is_plain"]))
    return status or (UNSAVED if environment.has_unsaved_moves else 0)


async def _solve(count: int) -> None:
    sharing = asyncio.create_task(share_solvers(socket.socket(fileno=os.dup(0)), count))
    on_stop(sharing.cancel)
    on_losing_the_server(sharing.cancel)
    with suppress(asyncio.CancelledError):
        await sharing

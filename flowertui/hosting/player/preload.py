"""This is the fork server's main program: it loads the game, and then runs jobs in children."""

import asyncio
import os
import pkgutil
import socket
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from flowertui.hosting.folder import HostFolder
from flowertui.hosting.forkserver import (
    SERVER_FD,
    Job,
    on_server_exit,
    replace_environment,
    serve_forks,
)
from flowertui.hosting.limits import Limits
from flowertui.hosting.player.hosted import HostedEnvironment
from flowertui.hosting.player.own_backup import answer_server
from flowertui.hosting.player.solver_pool import serve_solvers
from flowertui.hosting.player.warm_up import warm_up
from flowertui.hosting.protocol import SOLVER_SOCKET, UNSAVED, SshCommand
from flowertui.launch import LaunchOptions
from flowertui.terminal.signals import on_stop, run_stoppable

# A local game imports many of these lazily. Imported here, they are shared by all the players.
_PACKAGES = (
    "flowertui.model",
    "flowertui.screens",
    "flowertui.session",
    "flowertui.dealer",
    "flowertui.learning",
    "flowertui.results",
    "flowertui.plain",
)
_MODULES = ("charset_normalizer", "confusable_homoglyphs.confusables", "tomlkit")


def main() -> None:
    """Import and warm up the game, and then serve the SSH server's requests for processes."""
    for package in map(import_module, _PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _MODULES:
        import_module(name)
    warm_up()
    serve_forks(_run_job)


def _run_job(job: Job) -> int:
    """Run the solver pool, or one player's game or backup, and return the exit status."""
    limits = Limits(**job["limits"])
    if job["job"] == "solve":
        run_stoppable(_run_solver_pool(limits.solvers))
        return 0
    if job["job"] == "backup":
        return answer_server(HostFolder(Path(job["folder"])), job["player"])
    replace_environment(job["environment"])
    folder = HostFolder(Path(job["folder"]))
    environment = HostedEnvironment(folder, Path(job["home"]), job["player"], limits, SOLVER_SOCKET)
    environment.follow_host(job["notice"], SERVER_FD)
    status = environment.play(LaunchOptions(), SshCommand(job["deal"], job["is_plain"]))
    return status or (UNSAVED if environment.has_unsaved_moves else 0)


async def _run_solver_pool(count: int) -> None:
    """Serve solver requests. The listening socket is this process's standard input."""
    serving = asyncio.create_task(serve_solvers(socket.socket(fileno=os.dup(0)), count))
    on_stop(serving.cancel)
    on_server_exit(serving.cancel)
    with suppress(asyncio.CancelledError):
        await serving

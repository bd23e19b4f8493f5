"""This module keeps track of who is playing, and starts the processes that they need."""

import asyncio
import logging
import shutil
import socket
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from flowertui.hosting.admission import Admission, admit, give_up_seat
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.forkserver import ForkedProcess, ForkServer, Job
from flowertui.hosting.limits import Limits
from flowertui.hosting.protocol import SOLVER_SOCKET
from flowertui.hosting.seats import taken_seats
from flowertui.hosting.server.names import NameCache
from flowertui.model import InputError

log = logging.getLogger(__name__)
CLOSING = "The host is closing for now"
_RESTART_SECONDS = 1


@dataclass
class _Player:
    ask_to_leave: Callable[[str], None]
    has_left: asyncio.Event


class Players:
    """This admits players up to the host's limit, and runs the solver pool while any play."""

    def __init__(self, folder: HostFolder, limits: Limits, fork_server: ForkServer) -> None:
        self.limits, self._folder, self._fork_server = limits, folder, fork_server
        # A player is listed under their fingerprint, and a guest under a token of their own.
        self._connected: dict[object, _Player] = {}
        self.names = NameCache(folder)
        # Logins may wait for a command that is waiting for a game to end. So they have a thread of
        # their own, and leave the loop's threads free for that game.
        self._admissions = ThreadPoolExecutor(1)
        self._is_closing = False
        self._has_players = asyncio.Event()
        self._is_empty = asyncio.Event()
        Path(SOLVER_SOCKET).unlink(missing_ok=True)
        self._listener = socket.create_server(
            SOLVER_SOCKET, family=socket.AF_UNIX, backlog=socket.SOMAXCONN
        )
        self._solver_pool: ForkedProcess | None = None
        self._supervisor = asyncio.create_task(self._supervise_solver_pool())
        folder.remove_guests()
        taken_seats(folder)  # which clears away those of a server that was killed

    @asynccontextmanager
    async def admit(
        self, fingerprint: str | None, address: str, ask_to_leave: Callable[[str], None]
    ) -> AsyncIterator[Admission]:
        """Hold a place for a player until the block ends, or raise InputError with an apology.

        A key has one place. If it comes in again, its older game is asked to leave first, since
        that link has most likely dropped unnoticed.
        """
        while old := fingerprint and self._connected.get(fingerprint):
            old.ask_to_leave("You have come in again elsewhere, and your game goes on there")
            await old.has_left.wait()
        if self._is_closing:
            raise InputError(CLOSING)
        if len(self._connected) >= self.limits.players:
            raise InputError("Sorry, every seat is taken just now. Please try again in a while")
        place = fingerprint or object()
        self._connected[place] = _Player(ask_to_leave, asyncio.Event())
        self._is_empty.clear()
        self._has_players.set()
        try:
            admission = await asyncio.get_running_loop().run_in_executor(
                self._admissions,
                admit,
                self._folder,
                fingerprint,
                address,
                self.limits.stored_players,
            )
            try:
                yield admission
            finally:
                if not fingerprint:
                    shutil.rmtree(admission.home, ignore_errors=True)
                give_up_seat(admission.seat, admission.orders)
        finally:
            self._connected.pop(place).has_left.set()
            if not self._connected:
                self._has_players.clear()
                self._is_empty.set()

    async def start(self, job: Job, descriptor: int) -> ForkedProcess:
        """Fork a process for `job`, with `descriptor` as its standard input and output."""
        common = {"folder": str(self._folder.path), "limits": asdict(self.limits)}
        return await self._fork_server.fork(job | common, descriptor)

    async def close(self) -> None:
        """End every game, and then the solver pool."""
        self._is_closing = True
        for player in self._connected.values():
            player.ask_to_leave(CLOSING)
        if self._connected:
            await self._is_empty.wait()
        self._supervisor.cancel()
        if self._solver_pool:
            await self._solver_pool.stop()
        self._listener.close()
        Path(SOLVER_SOCKET).unlink(missing_ok=True)

    async def _supervise_solver_pool(self) -> None:
        """Run the pool while anyone plays. During a restart, requests wait at its socket."""
        while await self._has_players.wait():
            try:
                self._solver_pool = await self.start({"job": "solve"}, self._listener.fileno())
            except OSError as error:
                log.warning("the solvers could not start: %s", error)
                await asyncio.sleep(_RESTART_SECONDS)
                continue
            emptied = asyncio.create_task(self._is_empty.wait())
            await asyncio.wait(
                [self._solver_pool.ended, emptied], return_when=asyncio.FIRST_COMPLETED
            )
            if emptied.cancel():  # players are left, so it was the pool that ended
                log.warning("the solvers stopped, and will start again")
                await asyncio.sleep(_RESTART_SECONDS)
            await self._solver_pool.stop()

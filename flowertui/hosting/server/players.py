"""What the visits share: the seats, the players' folders, the nursery and the solvers."""

import asyncio
import logging
import shutil
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, chdir
from dataclasses import asdict, dataclass, field
from pathlib import Path

from flowertui.hosting.folder import HostFolder
from flowertui.hosting.forkserver import Child, Nursery, Order
from flowertui.hosting.limits import Limits
from flowertui.hosting.protocol import SOLVERS
from flowertui.model import InputError

log = logging.getLogger(__name__)
CLOSING = "The host is closing for now"
_RESTART_SECONDS = 1


@dataclass(eq=False)
class _Seat:
    fingerprint: str | None
    ask_to_leave: Callable[[str], None]
    is_free: asyncio.Event = field(default_factory=asyncio.Event)


class House:
    def __init__(self, folder: HostFolder, limits: Limits, nursery: Nursery) -> None:
        self.limits, self._folder, self._nursery = limits, folder, nursery
        self._seats: set[_Seat] = set()
        self._is_closing = False
        self._is_busy, self._is_empty = asyncio.Event(), asyncio.Event()
        self._listener = socket.socket(socket.AF_UNIX)
        with chdir(folder.path):
            Path(SOLVERS).unlink(missing_ok=True)
            self._listener.bind(SOLVERS)
        self._listener.listen(socket.SOMAXCONN)
        self._solvers: Child | None = None
        self._keeping_solvers = asyncio.create_task(self._keep_solvers())
        folder.forget_guests()

    @asynccontextmanager
    async def seat(
        self, fingerprint: str | None, ask_to_leave: Callable[[str], None]
    ) -> AsyncIterator[Path]:
        """Yields the player's folder, or raises InputError with an apology.

        A player has one seat. Their old link has most likely dropped without a word.
        """
        while old := fingerprint and self._seat_of(fingerprint):
            old.ask_to_leave("You have come in again elsewhere, and your game goes on there")
            await old.is_free.wait()
        if self._is_closing:
            raise InputError(CLOSING)
        if len(self._seats) >= self.limits.players:
            raise InputError("Sorry, every seat is taken just now. Please try again in a while")
        if fingerprint:
            home = self._folder.player_home(fingerprint, self.limits.stored_players)
        else:
            home = self._folder.guest_home()
        seat = _Seat(fingerprint, ask_to_leave)
        self._seats.add(seat)
        self._is_empty.clear()
        self._is_busy.set()
        try:
            yield home
        finally:
            if not fingerprint:
                shutil.rmtree(home, ignore_errors=True)
            self._seats.remove(seat)
            seat.is_free.set()
            if not self._seats:
                self._is_busy.clear()
                self._is_empty.set()

    async def start(self, order: Order, descriptor: int) -> Child:
        common = {"folder": str(self._folder.path), "limits": asdict(self.limits)}
        return await self._nursery.fork(order | common, descriptor)

    async def close(self) -> None:
        self._is_closing = True
        for seat in self._seats:
            seat.ask_to_leave(CLOSING)
        if self._seats:
            await self._is_empty.wait()
        self._keeping_solvers.cancel()
        if self._solvers:
            await self._solvers.stop()
        self._listener.close()
        (self._folder.path / SOLVERS).unlink(missing_ok=True)

    def _seat_of(self, fingerprint: str) -> _Seat | None:
        return next((seat for seat in self._seats if seat.fingerprint == fingerprint), None)

    async def _keep_solvers(self) -> None:
        """They run while anyone plays. Requests wait at the listener while they start again."""
        while await self._is_busy.wait():
            try:
                self._solvers = await self.start({"job": "solve"}, self._listener.fileno())
            except OSError as error:
                log.warning("the solvers could not start: %s", error)
                await asyncio.sleep(_RESTART_SECONDS)
                continue
            emptied = asyncio.create_task(self._is_empty.wait())
            await asyncio.wait([self._solvers.ended, emptied], return_when=asyncio.FIRST_COMPLETED)
            if emptied.cancel():
                log.warning("the solvers stopped, and will start again")
                await asyncio.sleep(_RESTART_SECONDS)
            await self._solvers.stop()

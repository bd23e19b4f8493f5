"""A download passes a player's backup from the process that made it to their SSH channel.

A game's output cannot wait, so a client that falls behind it is dropped. A backup can, so it goes
only as fast as the client and the link take it.
"""

import asyncio
import socket
from contextlib import closing, suppress
from typing import Any

import asyncssh

from flowertui.hosting.protocol import BACKUP_STALL_SECONDS, BACKUP_TO_TERMINAL
from flowertui.hosting.server.players import Players
from flowertui.hosting.server.throttle import STALLED
from flowertui.model import InputError

_CHUNK_BYTES = 16384
_GUEST = "A guest's games are not kept, so there is nothing to back up. Log in with your key"


class Download:
    """A download sends one backup. The channel's session keeps `has_room` up to date."""

    def __init__(self, channel: asyncssh.SSHServerChannel[bytes], players: Players) -> None:
        self._channel, self._players = channel, players
        channel.set_write_buffer_limits(0)  # pause at the first byte that the client cannot take
        self.has_room = asyncio.Event()
        self.has_room.set()
        self.sent_bytes = 0

    async def run(self, fingerprint: str | None, stop_reason: asyncio.Future[str]) -> None:
        """Send the backup. Raises InputError for a refusal, and OSError if it is cut short."""
        if self._channel.get_terminal_type() is not None:
            raise InputError(BACKUP_TO_TERMINAL)
        if fingerprint is None:
            raise InputError(_GUEST)
        relaying = asyncio.create_task(self._relay(fingerprint))
        either: list[asyncio.Future[Any]] = [relaying, stop_reason]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if relaying.cancel():
            await asyncio.wait([relaying])
            raise ConnectionAbortedError(stop_reason.result())
        relaying.result()

    async def wait_for_client(self) -> None:
        """Wait until the client closes the channel. It may have megabytes still to write out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(60 * self._players.limits.idle_minutes):
                await self._channel.wait_closed()

    async def _relay(self, fingerprint: str) -> None:
        """Fork the backup's process. It writes a line, blank unless it refuses, and the backup."""
        ours, theirs = socket.socketpair()
        with ours, theirs:
            job = {"job": "backup", "player": fingerprint}
            process = await self._players.start(job, theirs.fileno())
            theirs.close()
            try:
                reader, writer = await asyncio.open_connection(sock=ours.dup(), limit=_CHUNK_BYTES)
                with closing(writer):
                    if refusal := (await reader.readline()).decode().strip():
                        raise InputError(refusal)
                    while chunk := await reader.read(_CHUNK_BYTES):
                        await self._send(chunk)
                if await asyncio.shield(process.ended) != 0:
                    raise ChildProcessError("its process failed")
            finally:
                await process.stop()

    async def _send(self, chunk: bytes) -> None:
        try:
            async with asyncio.timeout(BACKUP_STALL_SECONDS):
                self._channel.write(chunk)
                await self.has_room.wait()
                await self._wait_for_link()
        except TimeoutError:
            raise ConnectionAbortedError(STALLED) from None
        self.sent_bytes += len(chunk)

    async def _wait_for_link(self) -> None:
        """Wait until the TCP socket has room, which also gives the players' games their turn.

        A client's SSH window may be far more than its link carries, and asyncssh fills the window
        regardless. The throttle would then take the client for one that has stopped reading.
        """
        if self._channel.is_closing():
            raise ConnectionAbortedError("link closed")
        loop, is_writable = asyncio.get_running_loop(), asyncio.Event()
        # The loop watches a descriptor for one party only, and the transport has the original.
        with self._channel.get_extra_info("socket").dup() as link:
            loop.add_writer(link, is_writable.set)
            try:
                await is_writable.wait()
            finally:
                loop.remove_writer(link)

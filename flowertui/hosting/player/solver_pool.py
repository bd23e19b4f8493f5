"""The solver pool is one process that searches for all of a server's players.

Each request is one connection to the pool, with a pickle each way. Closing the connection withdraws
the request. Pickles are safe here because only the server's own account can reach the socket.
"""

import asyncio
import pickle
import socket
from contextlib import closing, suppress
from dataclasses import replace

from flowertui.hosting.player.solver_queue import SolverQueue
from flowertui.solver import Result
from flowertui.solver.client import ProcessClient, Request, SolverClient
from flowertui.solver.result import unknown
from flowertui.solver.verify import or_known_line

_HEADER_BYTES = 4  # a request's header gives the length of its pickle
# The usual beam takes several times as long as the verdict. On shared solvers that would push most
# hints past their first turn, so a narrow one shortens the lines here.
_SHARED_OPTIONS = ("--beam", "100")


class LimitedClient:
    """This solver client caps each request at the host's limits of time and memory."""

    def __init__(self, client: SolverClient, seconds: float, megabytes: int) -> None:
        self._client, self._seconds, self._megabytes = client, seconds, megabytes

    async def solve(self, request: Request) -> Result:
        limit = replace(
            request.limit,
            seconds=min(request.limit.seconds or self._seconds, self._seconds),
            megabytes=min(request.limit.megabytes, self._megabytes),
        )
        return await self._client.solve(replace(request, limit=limit))

    async def close(self) -> None:
        await self._client.close()


class PoolClient:
    """This solver client sends one player's requests to the solver pool."""

    def __init__(self, address: str, player: str) -> None:
        self._address, self._player = address, player

    async def solve(self, request: Request) -> Result:
        with suppress(OSError, EOFError):
            reader, writer = await asyncio.open_unix_connection(self._address)
            with closing(writer):
                payload = pickle.dumps((self._player, request))
                writer.write(len(payload).to_bytes(_HEADER_BYTES) + payload)
                result: Result = pickle.loads(await reader.read())
                return result
        return or_known_line(request, unknown("the host's solver stopped"))

    async def close(self) -> None:
        """Do nothing, since the pool's processes belong to the server."""


async def serve_solvers(listener: socket.socket, count: int) -> None:
    """Answer requests on `listener` with `count` solvers, until cancelled."""
    queue = SolverQueue([ProcessClient(_SHARED_OPTIONS) for _ in range(count)])

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, asyncio.CancelledError):
            size = int.from_bytes(await reader.readexactly(_HEADER_BYTES))
            search = asyncio.create_task(queue.solve(*pickle.loads(await reader.readexactly(size))))
            withdrawn = asyncio.create_task(_wait_for_eof(reader))
            withdrawn.add_done_callback(lambda _: search.cancel())
            writer.write(pickle.dumps(await search))

    try:
        await asyncio.start_server(answer, sock=listener, backlog=socket.SOMAXCONN)
        await asyncio.Future()
    finally:
        await queue.close()


async def _wait_for_eof(reader: asyncio.StreamReader) -> None:
    with suppress(OSError):
        await reader.read()

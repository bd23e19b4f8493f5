"""The throttle limits what one client's TCP connection can cost the server.

asyncssh parses whatever arrives, however fast, and goes on writing to a socket that is full. So the
throttle stands between the socket and asyncssh.
"""

import asyncio
import time
from collections.abc import Callable
from typing import cast

MAX_UNSENT_BYTES = 1 << 20  # a client that falls further behind is dropped
STALLED = "stopped reading"
_READ_BYTES = 4096  # small, so that one client's packets never hold up another's for long
_BURST_BYTES = 256 * 1024
_BYTES_PER_SECOND = 32 * 1024


class TokenBucket:
    """A token bucket allows `burst` at once, and then `rate` a second."""

    def __init__(self, burst: float, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._tokens = burst
        self._updated_at = time.monotonic()

    def spend(self, amount: float) -> float:
        """Take `amount`, and return the seconds until any debt is repaid, or 0 if there is none."""
        now = time.monotonic()
        self._tokens = (
            min(self._burst, self._tokens + (now - self._updated_at) * self._rate) - amount
        )
        self._updated_at = now
        return max(0, -self._tokens / self._rate)


class ThrottledProtocol(asyncio.BufferedProtocol):
    """This protocol reads a client at a limited rate, and drops one that stops reading."""

    def __init__(self, accept: Callable[[str], asyncio.Protocol | None]) -> None:
        """`accept` takes a client's address, and returns its SSH protocol, or None to drop it."""
        self._accept = accept
        self._ssh = asyncio.Protocol()
        self._buffer = bytearray(_READ_BYTES)
        self._bucket = TokenBucket(_BURST_BYTES, _BYTES_PER_SECOND)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        peer = transport.get_extra_info("peername")  # None if it has gone already
        if ssh := peer and self._accept(peer[0]):
            self._transport.set_write_buffer_limits(MAX_UNSENT_BYTES)
            self._ssh = ssh
            ssh.connection_made(transport)
        else:
            self._transport.abort()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if seconds := self._bucket.spend(nbytes):
            self._transport.pause_reading()
            asyncio.get_running_loop().call_later(seconds, self._transport.resume_reading)
        self._ssh.data_received(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        self._ssh.connection_lost(ConnectionError(STALLED))

    def connection_lost(self, exc: Exception | None) -> None:
        self._ssh.connection_lost(exc)

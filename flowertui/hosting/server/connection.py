"""This module limits SSH connections, logs them in, and decides what they may ask for.

asyncssh's `SSHServer` refuses whatever is not granted here: passwords, certificates, tunnels, and
the forwarding of ports and sockets.
"""

import asyncio
import ipaddress
import logging

import asyncssh

from flowertui.hosting.server.channel import ClientInfo, GameChannel, escaped
from flowertui.hosting.server.keys import AuthorizedKeys
from flowertui.hosting.server.players import Players

log = logging.getLogger(__name__)
_CLOSE_TIMEOUT_SECONDS = 30  # for a client to read the last output, and close or play again
_MAX_REFUSALS = 5  # under way for one address; further connections get no answer
_MAX_LOGINS = 200  # connections allowed beyond the limit on players


class ConnectionLimiter:
    """A connection limiter holds the open connections, and caps them by origin and in all."""

    def __init__(self, players: Players, authorized: AuthorizedKeys | None) -> None:
        self.players, self.authorized = players, authorized
        self.connections: set[Connection] = set()

    def accept(self, address: str) -> "Connection | None":
        """Return a connection for a new client, or None if it must be dropped with no answer."""
        limits = self.players.limits
        origin = origin_of(address)
        count = sum(each.origin == origin for each in self.connections)
        if (
            count >= limits.per_address + _MAX_REFUSALS
            or len(self.connections) >= limits.players + _MAX_LOGINS
        ):
            return None
        connection = Connection(self, address, is_within_limit=count < limits.per_address)
        self.connections.add(connection)
        return connection


def origin_of(address: str) -> str:
    """Return what the limit for one address counts: an IPv4 address, or an IPv6 /64 network.

    Whoever has one IPv6 address has its whole network.
    """
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv4Address):
        return address
    return str(ip.ipv4_mapped or ipaddress.ip_network((int(ip), 64), strict=False))


class Connection(asyncssh.SSHServer):
    """A connection logs one client in, by key or as a guest, and allows it one game at a time.

    One that is not `is_within_limit` lasts only long enough to tell the client so.
    """

    def __init__(self, limiter: ConnectionLimiter, address: str, *, is_within_limit: bool) -> None:
        self._limiter, self._address, self._is_within_limit = limiter, address, is_within_limit
        self.origin = origin_of(address)
        self._offered_key: asyncssh.SSHKey | None = None  # in the latest attempt to log in
        self._client: ClientInfo | None = None
        self._channel: GameChannel | None = None
        self._is_refused = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._timer = asyncio.get_running_loop().call_later(
            self._limiter.players.limits.login_seconds,
            self._refuse,
            asyncssh.DISC_BY_APPLICATION,
            "Sorry, logging in took too long. Please try again",
        )

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._limiter.connections.remove(self)
        if not (self._client or self._is_refused) and self._offered_key:
            who = self._limiter.players.names.describe(self._fingerprint())
            log.info("refused %s %s: the key did not get in", self._address, who)

    def abort(self) -> None:
        self._connection.abort()

    # Logging in. Returning True from begin_auth is what refuses the method "none".

    def begin_auth(self, username: str) -> bool:
        if not self._is_within_limit:
            self._refuse(
                asyncssh.DISC_TOO_MANY_CONNECTIONS,
                "Sorry, there are too many connections from your address. Close one and try again",
            )
        return True

    def public_key_auth_supported(self) -> bool:
        return self._is_within_limit

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Say whether this key may log in, and note it as the latest attempt.

        asyncssh also calls this for a key that is only offered, so the key identifies nobody yet.
        But it checks a signature straight after this call, and drops an attempt when another
        begins. So when it reports success, the latest attempt is the one that succeeded.
        """
        self._offered_key = key
        return self._is_allowed(key)

    def kbdint_auth_supported(self) -> bool:
        return self._is_within_limit and not self._limiter.authorized

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Let a guest in with no question, and forget any key that they offered before."""
        self._offered_key = None
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        info = self._connection.get_extra_info
        about = f"user={escaped(info('username'))} client={escaped(info('client_version'))}"
        self._client = ClientInfo(self._address, self._fingerprint(), about)

    def _fingerprint(self) -> str | None:
        return self._offered_key.get_fingerprint() if self._offered_key else None

    def _is_allowed(self, key: asyncssh.SSHKey) -> bool:
        return not self._limiter.authorized or self._limiter.authorized.allows(key, self._address)

    def is_listed_in(self, keys: asyncssh.SSHAuthorizedKeys) -> bool:
        """Say whether a list would let this client in again."""
        key, address = self._offered_key, self._address
        return key is not None and keys.validate(key, address, address) is not None

    # Playing

    @property
    def is_playing(self) -> bool:
        return self._channel is not None and not self._channel.is_closed

    def end_game(self, reason: str) -> None:
        if self._channel:
            self._channel.end_game(reason)

    async def session_requested(self) -> GameChannel:
        """Open a channel for a game. With ssh's ControlMaster, one connection has many in turn."""
        previous = self._channel
        if not self._client or (previous and not previous.is_closed):
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "Each connection has one game at a time"
            )
        # A connection can outlast the line that let it in.
        if self._offered_key and not self._is_allowed(self._offered_key):
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "This key may no longer play here"
            )
        self._channel = GameChannel(
            self._limiter.players, self._client, self._cancel_timer, self._start_close_timer
        )
        if previous:
            await previous.wait_for_game()
        return self._channel

    def _cancel_timer(self) -> None:
        self._timer.cancel()

    def _start_close_timer(self) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_CLOSE_TIMEOUT_SECONDS, self.abort)

    def _refuse(self, code: int, reason: str) -> None:
        self._is_refused = True
        log.info("refused %s: %s", self._address, reason)
        self._connection.disconnect(code, reason)

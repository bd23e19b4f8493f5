"""One SSH connection, from its first byte to its last: who it is, and what it may ask for.

Whatever is not granted here, asyncssh's `SSHServer` refuses: passwords, certificates, tunnels, and
the forwarding of ports and sockets.
"""

import asyncio
import ipaddress
import logging
from collections import Counter
from collections.abc import Callable

import asyncssh

from flowertui.hosting.server.channel import Visit, Visitor, escaped
from flowertui.hosting.server.keys import AuthorizedKeys
from flowertui.hosting.server.players import House

log = logging.getLogger(__name__)
_PARTING_SECONDS = 30  # for a client to read the last words and close by itself
_MOST_TURNED_AWAY = 5  # from one address at once; the rest are dropped without a word
_MOST_LOGGING_IN = 200


class Door:
    """Counts the connections, by where they come from."""

    def __init__(self, house: House, authorized: AuthorizedKeys | None) -> None:
        self.house, self.authorized = house, authorized
        self.callers: set[Caller] = set()
        self._counts = Counter[str]()

    def greet(self, address: str) -> "Caller | None":
        limits, origin = self.house.limits, origin_of(address)
        if (
            self._counts[origin] >= limits.per_address + _MOST_TURNED_AWAY
            or len(self.callers) >= limits.players + _MOST_LOGGING_IN
        ):
            return None

        def gone() -> None:
            self.callers.remove(caller)
            self._counts -= Counter([origin])

        caller = Caller(self, address, gone, is_welcome=self._counts[origin] < limits.per_address)
        self.callers.add(caller)
        self._counts[origin] += 1
        return caller


def origin_of(address: str) -> str:
    """Whoever has one IPv6 address has its whole network."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv4Address):
        return address
    return str(ip.ipv4_mapped or ipaddress.ip_network((int(ip), 64), strict=False))


class Caller(asyncssh.SSHServer):
    def __init__(self, door: Door, address: str, gone: Callable[[], None], *, is_welcome: bool):
        self._house, self._authorized = door.house, door.authorized
        self._address, self._gone, self._is_welcome = address, gone, is_welcome
        self._candidate: str | None = None  # the key of the attempt under way
        self._visitor: Visitor | None = None
        self._visit: Visit | None = None
        self._is_turned_away = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._timer = asyncio.get_running_loop().call_later(
            self._house.limits.login_seconds, self._time_out
        )

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._gone()
        if not (self._visitor or self._is_turned_away) and self._candidate:
            log.info("refused %s %s: the key did not get in", self._address, self._candidate)

    def hang_up(self) -> None:
        self._connection.abort()

    # Logging in. Returning True from begin_auth is what refuses the method "none".

    def begin_auth(self, username: str) -> bool:
        if not self._is_welcome:
            self._turn_away(
                asyncssh.DISC_TOO_MANY_CONNECTIONS,
                "Sorry, there are too many connections from your address. Close one and try again",
            )
        return True

    def public_key_auth_supported(self) -> bool:
        return self._is_welcome

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only offered, so this names nobody yet.

        asyncssh checks a signature straight after this, and drops an attempt when another begins.
        So when it reports success, the last attempt is the one that succeeded.
        """
        self._candidate = key.get_fingerprint()
        return not self._authorized or self._authorized.allows(key, self._address)

    def kbdint_auth_supported(self) -> bool:
        return self._is_welcome and not self._authorized

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A guest is asked nothing, and is nobody, whatever key they offered before."""
        self._candidate = None
        return self.kbdint_auth_supported()

    def auth_completed(self) -> None:
        user, client = map(self._connection.get_extra_info, ("username", "client_version"))
        about = f"user={escaped(user)} client={escaped(client)}"
        self._visitor = Visitor(self._address, self._candidate, about)

    # Playing

    def session_requested(self) -> Visit:
        if self._visit or not self._visitor:
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "Each connection has one game"
            )
        self._visit = Visit(self._house, self._visitor, self._timer.cancel, self._part)
        return self._visit

    def _part(self) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_PARTING_SECONDS, self.hang_up)

    def _time_out(self) -> None:
        self._turn_away(
            asyncssh.DISC_BY_APPLICATION, "Sorry, logging in took too long. Please try again"
        )

    def _turn_away(self, code: int, reason: str) -> None:
        self._is_turned_away = True
        log.info("refused %s: %s", self._address, reason)
        self._connection.disconnect(code, reason)

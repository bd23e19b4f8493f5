"""This module starts the SSH server, and shuts it down."""

import asyncio
import fcntl
import logging
import os
import resource
import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, cast

import asyncssh

from flowertui.hosting.folder import HostFolder
from flowertui.hosting.forkserver import ForkServer
from flowertui.hosting.limits import Limits
from flowertui.hosting.server.channel import ACCEPTED_VARIABLES
from flowertui.hosting.server.connection import ConnectionLimiter
from flowertui.hosting.server.keys import AuthorizedKeys, host_key
from flowertui.hosting.server.players import Players
from flowertui.hosting.server.revocation import end_revoked_games
from flowertui.hosting.server.throttle import ThrottledProtocol
from flowertui.model import InputError
from flowertui.storage.files import file_errors

log = logging.getLogger(__name__)
_CLOSE_TIMEOUT_SECONDS = 1
_MAX_AUTH_TRIES = 30  # an SSH agent offers every key that it has


class Addresses(NamedTuple):
    """These are the addresses that the server listens on. Port 0 means any that is free."""

    hosts: Sequence[str]
    port: int


def serve(
    addresses: Addresses,
    folder: HostFolder,
    authorized_keys: Path | None,
    limits: Limits,
) -> None:
    """Run the server until SIGTERM, SIGHUP or Ctrl+C."""
    os.umask(0o077)
    _raise_file_limit()
    authorized = AuthorizedKeys(authorized_keys) if authorized_keys else None
    with _lock_folder(folder):
        os.chdir(folder.path)  # for good, since this account may be unable to go back
        _ensure_home(folder)
        key = host_key(folder.host_key)
        with closing(ForkServer(folder.path)) as fork_server:
            asyncio.run(_run(addresses, folder, key, authorized, limits, fork_server))


async def _run(
    addresses: Addresses,
    folder: HostFolder,
    key: asyncssh.SSHKey,
    authorized: AuthorizedKeys | None,
    limits: Limits,
    fork_server: ForkServer,
) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        # A signal that was ignored at the start, as SIGHUP is under nohup, stays ignored.
        if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    players = Players(folder, limits, fork_server)
    limiter = ConnectionLimiter(players, authorized)
    options = _options(key, limits)
    try:
        with ExitStack() as listeners:
            bound: list[tuple[str, int]] = []
            port = addresses.port
            for host in addresses.hosts:
                listener = await _listen(host, port, limiter, options)
                listeners.callback(listener.close)
                bound += [each.getsockname()[:2] for each in listener.sockets]
                port = bound[0][1]  # the one that was free, if it was 0
            if authorized:
                listeners.callback(
                    asyncio.create_task(end_revoked_games(limiter, authorized)).cancel
                )
            _announce(bound, folder, key, authorized)
            await stop.wait()
    finally:
        await players.close()
    await _close_connections(limiter)
    signal.set_wakeup_fd(-1)  # or another signal, as the loop closes, would print a traceback
    log.info("closed")


async def _listen(
    host: str,
    port: int,
    limiter: ConnectionLimiter,
    options: asyncssh.SSHServerConnectionOptions,
) -> asyncio.Server:
    loop = asyncio.get_running_loop()

    def accept(peer: str) -> asyncio.Protocol | None:
        if not (connection := limiter.accept(peer)):
            return None
        own = asyncssh.SSHServerConnectionOptions(options, server_factory=lambda: connection)
        return cast(asyncio.Protocol, asyncssh.SSHServerConnection(loop, own))

    try:
        return await loop.create_server(partial(ThrottledProtocol, accept), host, port, backlog=256)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else getattr(error, "strerror", None) or error
        raise InputError(f"cannot listen on {host}, port {port}: {cause}") from None


def _options(key: asyncssh.SSHKey, limits: Limits) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_host_keys=[key],
        server_version="flowertui",
        # The game has a real terminal, so bytes pass both ways unchanged.
        encoding=None,
        line_editor=False,
        accept_env=ACCEPTED_VARIABLES,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        x509_trusted_certs=None,
        # The throttle counts bytes, so a few bytes must not be able to cause much work.
        kex_algs="*25519*,ecdh-sha2-nistp256",
        compression_algs=None,
        max_auth_tries=_MAX_AUTH_TRIES,
        login_timeout=0,  # Connection has its own, which says why and lasts until a game begins
        keepalive_interval=limits.keepalive_seconds,
        keepalive_count_max=3,
    )


def _announce(
    bound: Sequence[tuple[str, int]],
    folder: HostFolder,
    key: asyncssh.SSHKey,
    authorized: AuthorizedKeys | None,
) -> None:
    lines = [
        f"Host key: {key.get_fingerprint()} ({key.get_algorithm()})",
        f"Folder: {folder.path}",
        f"Open to: {'the authorized keys' if authorized else 'any key, and guests'}",
    ]
    for host, port in bound:
        name = "HOST" if host in ("0.0.0.0", "::") else host
        lines.append(f"Listening on {host}, port {port}. To play: ssh -p {port} {name}")
    print("\n".join(lines), flush=True)


async def _close_connections(limiter: ConnectionLimiter) -> None:
    """Give clients a moment to read why their games ended and close, then abort the rest."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_CLOSE_TIMEOUT_SECONDS):
            while limiter.connections:
                await asyncio.sleep(0.02)
    for connection in list(limiter.connections):
        connection.abort()
    await asyncio.sleep(0)


@contextmanager
def _lock_folder(folder: HostFolder) -> Iterator[None]:
    """Lock the folder, or a second server would take our solvers and delete our guests' games."""
    with file_errors(folder.path):
        folder.create()
        lock = (folder.path / "serve.lock").open("a")
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another flowertui serve is using {folder.path}") from None
        yield


def _ensure_home(folder: HostFolder) -> None:
    """Give an account that has no home the host's folder, since asyncssh always expands ~/.ssh."""
    try:
        Path.home()
    except RuntimeError:
        os.environ["HOME"] = str(folder.path)


def _raise_file_limit() -> None:
    """Allow more open files: a player takes four, and the usual limit is as low as 256."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))

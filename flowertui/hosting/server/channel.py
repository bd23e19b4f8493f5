"""A game channel joins one SSH session to one game's process."""

import asyncio
import logging
import re
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Any, NamedTuple

import asyncssh

from flowertui.hosting.admission import Admission
from flowertui.hosting.forkserver import ForkedProcess, Job
from flowertui.hosting.protocol import (
    BACKUP_FAILED,
    CRASHED,
    ONLY_PLAY,
    REFUSED,
    UNSAVED,
    SshCommand,
    parse_command,
)
from flowertui.hosting.seats import Order, OrderReader
from flowertui.hosting.server.download import Download
from flowertui.hosting.server.players import CLOSING, Players
from flowertui.hosting.server.pty import GameStdio, PtyStdio, SocketStdio
from flowertui.hosting.server.throttle import MAX_UNSENT_BYTES, STALLED, TokenBucket
from flowertui.model import InputError

log = logging.getLogger(__name__)
_LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")
ACCEPTED_VARIABLES = (*_LOCALE_VARIABLES, "COLORTERM", "NO_COLOR")
_SAFE_VALUE = re.compile(r"[\w.@+-]{1,64}", re.ASCII)
_INPUT_BURST_BYTES = 96 * 1024  # enough for the longest paste that the game takes
_INPUT_BYTES_PER_SECOND = 4096  # enough for a mouse that never stops moving
_MAX_LOGGED_CHARACTERS = 60
_NO_TERMINAL = "The game needs a terminal: use ssh -t, or ask for plain"
_FLOOD = "More was sent than anyone could type, so this visit ends"
# A game that was killed cannot restore the terminal, so the server does. This turns off mouse
# reports and bracketed paste, and brings back line wrap, the cursor and the main screen.
_RESTORE_TERMINAL = (
    b"\x1b[m\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
)


class ClientInfo(NamedTuple):
    """This says who is at the other end of a connection that has logged in."""

    address: str
    fingerprint: str | None  # of the key that signed the login; None for a guest
    about: str  # the user name and the client's version, for the log


def escaped(text: object) -> str:
    """Shorten and escape a client's text, so that it is safe in one line of the log."""
    return ascii(str(text)[:_MAX_LOGGED_CHARACTERS])


def game_environment(term: str | None, sent: Mapping[bytes, bytes]) -> dict[str, str]:
    """Return a game's environment: only safe values that describe the client's terminal."""
    values = {name: sent.get(name.encode(), b"").decode("latin-1") for name in ACCEPTED_VARIABLES}
    values["TERM"] = term or ""
    accepted = {name: value for name, value in values.items() if _SAFE_VALUE.fullmatch(value)}
    locales = [accepted.pop(name) for name in _LOCALE_VARIABLES if name in accepted]
    return accepted | {"LANG": locales[0] if locales else "C.UTF-8", "SSH_CONNECTION": "hosted"}


class GameChannel(asyncssh.SSHServerSession[bytes]):
    """A game channel starts a game, relays its input and output, and says why it ended."""

    def __init__(
        self,
        players: Players,
        client: ClientInfo,
        on_start: Callable[[], None],
        on_end: Callable[[], None],
    ) -> None:
        self._players, self._client = players, client
        self._on_start, self._on_end = on_start, on_end
        self._stop_reason = asyncio.Future[str]()  # set when the server has to stop the game
        self._stdio: GameStdio | None = None
        self._download: Download | None = None
        self._input_bucket = TokenBucket(_INPUT_BURST_BYTES, _INPUT_BYTES_PER_SECOND)
        self._typed_ahead = bytearray()  # input that came before the game had started
        self._has_eof = False
        self._last_input_time = time.monotonic()
        self._task: asyncio.Task[None] | None = None
        self._is_game_kept = client.fingerprint is not None
        self.is_closed = False

    def end_game(self, reason: str) -> None:
        """Save the game and end it, and tell the player why."""
        self._stop(reason)

    async def wait_for_game(self) -> None:
        """Wait until the game, if one was started, has ended and given up its seat."""
        if self._task:
            await asyncio.wait([self._task])

    # asyncssh calls these.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(MAX_UNSENT_BYTES)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # a bad command is refused later, because False could not say why

    def subsystem_requested(self, subsystem: str) -> bool:
        return True  # as for a command

    def session_started(self) -> None:
        self._on_start()
        self._task = asyncio.create_task(self._run())
        self._task.add_done_callback(lambda _: self._on_end())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._last_input_time = time.monotonic()
        if self._stop_reason.done():
            return
        backlog = self._stdio.backlog if self._stdio else len(self._typed_ahead)
        if self._input_bucket.spend(len(data)) or backlog > _INPUT_BURST_BYTES:
            self._stop(_FLOOD)
        elif self._stdio:
            self._stdio.write(data)
        else:
            self._typed_ahead += data

    def eof_received(self) -> bool:
        self._has_eof = True
        if self._stdio:
            self._stdio.write_eof()
        return True  # keep the channel open for the game's output

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._stdio:
            self._stdio.resize(width, height)

    def pause_writing(self) -> None:
        if self._download:
            self._download.has_room.clear()
        else:
            self._stop(STALLED)
            asyncio.get_running_loop().call_soon(self._channel.abort)

    def resume_writing(self) -> None:
        if self._download:
            self._download.has_room.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self.is_closed = True
        self._stop(f"link closed: {escaped(exc)}" if exc else "link closed")

    # These run the game.

    async def _run(self) -> None:
        """Admit the player, run their game, and log how it went."""
        client = self._client
        asked = self._channel.get_subsystem() or self._channel.get_command() or ""
        about = f"{client.about} asked={escaped(asked)}"
        try:
            await self._players.names.refresh()
            command = self._parse_command()
            if command.is_backup:
                await self._send_backup()
                return
            async with self._players.admit(
                client.fingerprint, client.address, self._stop
            ) as admission:
                with closing(self._open_stdio(command)) as stdio:
                    game = await self._players.start(
                        self._job(admission, command), stdio.child_end.fileno()
                    )
                    stdio.child_end.close()
                    log.info("join %s %s", self._who(), about)
                    began = time.monotonic()
                    status = await self._obey_until_exit(game, admission.orders)
                await self._players.names.refresh()
            cause = self._report_exit(status, command)
            seconds = time.monotonic() - began
            log.info("leave %s after %.0f s: %s", self._who(), seconds, cause)
        except InputError as error:
            log.info("refused %s %s: %s", self._who(), about, error)
            self._exit(REFUSED, str(error))
        except OSError as error:
            log.warning("refused %s %s: %s", self._who(), about, error)
            self._exit(CRASHED, "Sorry, the host cannot start a game just now")
        finally:
            self._stdio = None
            self._stop("over")

    def _who(self) -> str:
        """Return the client's address, fingerprint and name, for the log."""
        return f"{self._client.address} {self._players.names.describe(self._client.fingerprint)}"

    async def _send_backup(self) -> None:
        """Send the player's backup, and log how it went. A refusal is an InputError."""
        self._download = download = Download(self._channel, self._players)
        try:
            await download.run(self._client.fingerprint, self._stop_reason)
        except OSError as error:
            log.info("backup %s %s: cut short: %s", self._who(), self._client.about, error)
            self._exit(CRASHED, BACKUP_FAILED)
            return
        except asyncio.CancelledError:
            log.info("backup %s %s: cut short: %s", self._who(), self._client.about, CLOSING)
            raise
        log.info("backup %s %s: %d bytes", self._who(), self._client.about, download.sent_bytes)
        self._exit(0)
        await download.wait_for_client()

    def _parse_command(self) -> SshCommand:
        if self._channel.get_subsystem() is not None:
            raise InputError(ONLY_PLAY)
        command = parse_command(self._channel.get_command() or "")
        if command.is_backup:
            return command
        term = self._channel.get_terminal_type()
        if term is None and not command.is_plain:
            raise InputError(_NO_TERMINAL)
        return SshCommand(command.deal, command.is_plain or term == "dumb")

    def _open_stdio(self, command: SshCommand) -> GameStdio:
        channel = self._channel
        if channel.get_terminal_type() is None:
            self._stdio = SocketStdio(self._send)
        else:
            erase = channel.get_terminal_mode(asyncssh.PTY_VERASE)
            self._stdio = PtyStdio(self._send, erase, is_plain=command.is_plain)
        self._stdio.resize(*channel.get_terminal_size()[:2])
        self._stdio.write(bytes(self._typed_ahead))
        if self._has_eof:
            self._stdio.write_eof()
        return self._stdio

    def _job(self, admission: Admission, command: SshCommand) -> Job:
        channel = self._channel
        return {
            "job": "play",
            "home": str(admission.home),
            "notice": admission.notice,
            "player": self._client.fingerprint,
            "deal": command.deal,
            "is_plain": command.is_plain,
            "environment": game_environment(
                channel.get_terminal_type(), channel.get_environment_bytes()
            ),
        }

    async def _obey_until_exit(self, game: ForkedProcess, orders: int | None) -> int | None:
        """Wait for the game's status, and meanwhile carry out the orders that come to its seat."""
        with ExitStack() as readers:
            if orders is not None:
                readers.callback(OrderReader(orders, partial(self._obey, game)).close)
            return await self._wait_for_exit(game)

    def _obey(self, game: ForkedProcess, order: Order) -> None:
        if order.kind == "notice":
            game.send(order.encode())
        else:
            self._is_game_kept &= order.kind != "remove"
            self._stop(order.text)

    async def _wait_for_exit(self, game: ForkedProcess) -> int | None:
        """Wait until the game ends or has to be stopped. Return its status, or None if killed."""
        minutes = self._players.limits.idle_minutes
        while not (game.ended.done() or self._stop_reason.done()):
            if (timeout := self._last_input_time + 60 * minutes - time.monotonic()) <= 0:
                self._stop(f"Nothing was pressed for {minutes:g} min, so your seat is free again")
            either: list[asyncio.Future[Any]] = [game.ended, self._stop_reason]
            await asyncio.wait(either, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        await game.stop()
        return game.ended.result() if game.ended.done() else None

    def _report_exit(self, status: int | None, command: SshCommand) -> str:
        """Tell the client that the game has ended, and return the cause for the log."""
        if status is None and not command.is_plain:
            self._send(_RESTORE_TERMINAL)
        if self._stop_reason.done():
            cause = self._stop_reason.result()
            kept = ". Your game is saved" if self._is_game_kept and status == 0 else ""
            self._exit(0, cause + kept)
            return cause
        if status is None:
            self._exit(CRASHED, "Sorry, the game was stopped. Please come in again")
            return "the game was killed"
        self._exit(0 if status == UNSAVED else status)
        return "the game crashed; see errors.log" if status == CRASHED else "quit"

    def _stop(self, cause: str) -> None:
        if not self._stop_reason.done():
            self._stop_reason.set_result(cause)

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def _exit(self, status: int, message: str = "") -> None:
        if message:
            line_end = "\n" if self._channel.get_terminal_type() is None else "\r\n"
            with suppress(BrokenPipeError):
                self._channel.write_stderr(f"flowertui: {message}.{line_end}".encode())
        self._channel.exit(status)

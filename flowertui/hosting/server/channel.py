"""One game over one SSH channel."""

import asyncio
import logging
import re
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from typing import Any, NamedTuple

import asyncssh

from flowertui.hosting.forkserver import Child
from flowertui.hosting.protocol import CRASHED, ONLY_PLAY, REFUSED, UNSAVED, Wish, parse_wish
from flowertui.hosting.server.players import House
from flowertui.hosting.server.pty import Console, Pipe, Terminal
from flowertui.hosting.server.throttle import MOST_BEHIND, STALLED, Ration
from flowertui.model import InputError

log = logging.getLogger(__name__)
_LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
ACCEPTED_NAMES = (*_LOCALE, "COLORTERM", "NO_COLOR")
_HARMLESS = re.compile(r"[\w.@+-]{1,64}", re.ASCII)
# The longest paste that the game takes fits, and so does a mouse that never rests.
_MOST_TYPED, _TYPED_A_SECOND = 96 * 1024, 4096
_LONGEST_QUOTE = 60
_NO_TERMINAL = "The game needs a terminal: use ssh -t, or ask for plain"
_FLOOD = "More was sent than anyone could type, so this visit ends"
# What a game that was killed could not send: no mouse, no marked pastes, wrap, cursor, main screen.
_RESTORE = b"\x1b[m\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"


class Visitor(NamedTuple):
    address: str
    fingerprint: str | None  # of the key that signed; a guest has none
    about: str  # for the log

    def __str__(self) -> str:
        return f"{self.address} {self.fingerprint or 'guest'}"


def escaped(text: object) -> str:
    """A client's text, fit for one line of the log."""
    return ascii(str(text)[:_LONGEST_QUOTE])


def environment(term: str | None, sent: Mapping[bytes, bytes]) -> dict[str, str]:
    """The little that a client may say about its terminal, and nothing of the server's."""
    said = {name: sent.get(name.encode(), b"").decode("latin-1") for name in ACCEPTED_NAMES}
    said = {n: v for n, v in {**said, "TERM": term or ""}.items() if _HARMLESS.fullmatch(v)}
    locales = [said.pop(name) for name in _LOCALE if name in said]
    return said | {"LANG": locales[0] if locales else "C.UTF-8", "SSH_CONNECTION": "hosted"}


class Visit(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, house: House, visitor: Visitor, begun: Callable[[], None], over: Callable[[], None]
    ) -> None:
        self._house, self._visitor, self._begun, self._over = house, visitor, begun, over
        self._ending = asyncio.Future[str]()  # with the cause, if it is not the game's own
        self._console: Console | None = None
        self._typing = Ration(_MOST_TYPED, _TYPED_A_SECOND)
        self._typed_ahead, self._is_input_over = bytearray(), False
        self._last_key = time.monotonic()

    # What the client does

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(MOST_BEHIND)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # to be refused in words, which a plain no would not carry

    def subsystem_requested(self, subsystem: str) -> bool:
        return True  # likewise

    def session_started(self) -> None:
        self._begun()
        self._task = asyncio.create_task(self._attend())
        self._task.add_done_callback(lambda _: self._over())

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._last_key = time.monotonic()
        if self._ending.done():
            return
        backlog = self._console.backlog if self._console else len(self._typed_ahead)
        if self._typing.spend(len(data)) or backlog > _MOST_TYPED:
            self._end(_FLOOD)
        elif self._console:
            self._console.type(data)
        else:
            self._typed_ahead += data

    def eof_received(self) -> bool:
        self._is_input_over = True
        if self._console:
            self._console.end_input()
        return True  # the answers are still to come

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._console:
            self._console.resize(width, height)

    def pause_writing(self) -> None:
        self._end(STALLED)
        asyncio.get_running_loop().call_soon(self._channel.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._end(f"link closed: {escaped(exc)}" if exc else "link closed")

    # What the server does

    async def _attend(self) -> None:
        channel, visitor = self._channel, self._visitor
        asked = channel.get_subsystem() or channel.get_command() or ""
        about = f"{visitor.about} asked={escaped(asked)}"
        try:
            wish = self._wish()
            async with self._house.seat(visitor.fingerprint, self._end) as home:
                with closing(self._open_console(wish)) as console:
                    game = await self._house.start(self._order(str(home), wish), console.far_end)
                    console.let_go()
                    log.info("join %s %s", visitor, about)
                    began = time.monotonic()
                    status = await self._watch(game)
            cause = self._part(status, wish)
            log.info("leave %s after %.0f s: %s", visitor, time.monotonic() - began, cause)
        except InputError as error:
            log.info("refused %s %s: %s", visitor, about, error)
            self._exit(REFUSED, str(error))
        except OSError as error:
            log.warning("refused %s %s: %s", visitor, about, error)
            self._exit(CRASHED, "Sorry, the host cannot start a game just now")
        finally:
            self._console = None
            self._end("over")

    def _wish(self) -> Wish:
        if self._channel.get_subsystem() is not None:
            raise InputError(ONLY_PLAY)
        wish = parse_wish(self._channel.get_command() or "")
        term = self._channel.get_terminal_type()
        if term is None and not wish.is_plain:
            raise InputError(_NO_TERMINAL)
        return Wish(wish.deal, wish.is_plain or term == "dumb")

    def _open_console(self, wish: Wish) -> Console:
        channel = self._channel
        if channel.get_terminal_type() is None:
            self._console = Pipe(self._show)
        else:
            erase = channel.get_terminal_mode(asyncssh.PTY_VERASE)
            self._console = Terminal(self._show, erase, is_plain=wish.is_plain)
        self._console.resize(*channel.get_terminal_size()[:2])
        self._console.type(bytes(self._typed_ahead))
        if self._is_input_over:
            self._console.end_input()
        return self._console

    def _order(self, home: str, wish: Wish) -> dict[str, object]:
        channel = self._channel
        return {
            "job": "play",
            "home": home,
            "player": self._visitor.fingerprint,
            "deal": wish.deal,
            "is_plain": wish.is_plain,
            "environment": environment(
                channel.get_terminal_type(), channel.get_environment_bytes()
            ),
        }

    async def _watch(self, game: Child) -> int | None:
        """Until the game has ended, by itself or not. Returns its exit status."""
        minutes = self._house.limits.idle_minutes
        while not (game.ended.done() or self._ending.done()):
            if (patience := self._last_key + 60 * minutes - time.monotonic()) <= 0:
                self._end(f"Nothing was pressed for {minutes:g} min, so your seat is free again")
            either: list[asyncio.Future[Any]] = [game.ended, self._ending]
            await asyncio.wait(either, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        await game.stop()
        return game.ended.result() if game.ended.done() else None

    def _part(self, status: int | None, wish: Wish) -> str:
        """Says goodbye, and returns the cause for the log."""
        if status is None and not wish.is_plain:
            self._show(_RESTORE)
        if self._ending.done():
            cause = self._ending.result()
            kept = ". Your game is saved" if self._visitor.fingerprint and status == 0 else ""
            self._exit(0, cause + kept)
            return cause
        if status is None:
            self._exit(CRASHED, "Sorry, the game was stopped. Please come in again")
            return "the game was killed"
        self._exit(0 if status == UNSAVED else status)
        return "the game crashed; see errors.log" if status == CRASHED else "quit"

    def _end(self, cause: str) -> None:
        if not self._ending.done():
            self._ending.set_result(cause)

    def _show(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def _exit(self, status: int, words: str = "") -> None:
        if words:
            line_end = "\n" if self._channel.get_terminal_type() is None else "\r\n"
            with suppress(BrokenPipeError):
                self._channel.write_stderr(f"flowertui: {words}.{line_end}".encode())
        self._channel.exit(status)

"""The server's end of a game's standard input and output."""

import asyncio
import fcntl
import os
import socket
import struct
import termios
from collections.abc import Callable
from contextlib import suppress

_LARGEST = 600, 200  # as much as the game ever draws
_CHUNK = 16384
_IUTF8 = getattr(termios, "IUTF8", 0x4000)  # named only from Python 3.13
_INPUT, _LOCAL, _KEYS = 0, 3, 6  # in what tcgetattr returns


class Console:
    """Nothing here ever blocks. `far_end` is for the game, and is then let go of."""

    def __init__(self, near_end: int, far_end: int, show: Callable[[bytes], None]) -> None:
        self._near_end, self.far_end, self._show = near_end, far_end, show
        self._open = {near_end, far_end}
        self._loop = asyncio.get_running_loop()
        self._unread = bytearray()
        os.set_blocking(near_end, False)
        self._loop.add_reader(near_end, self._read)

    @property
    def backlog(self) -> int:
        """Bytes that were typed, and that the game has not taken."""
        return len(self._unread)

    def type(self, data: bytes) -> None:
        self._unread += data
        self._write()

    def resize(self, columns: int, rows: int) -> None:
        """Only a terminal has a size."""

    def end_input(self) -> None:
        raise NotImplementedError

    def let_go(self) -> None:
        self._close(self.far_end)

    def close(self) -> None:
        """Shows the last of the output first. A game that is still running is hung up on."""
        if self._near_end in self._open:
            while self._read():
                pass
            self._loop.remove_reader(self._near_end)
            self._loop.remove_writer(self._near_end)
        self._close(self._near_end)
        self.let_go()

    def _close(self, end: int) -> None:
        if end in self._open:
            self._open.remove(end)
            os.close(end)

    def _read(self) -> bool:
        try:
            data = os.read(self._near_end, _CHUNK)
        except BlockingIOError:
            return False
        except OSError:  # how a pseudo-terminal says that the game has closed it
            data = b""
        if data:
            self._show(data)
        else:
            self._loop.remove_reader(self._near_end)
        return bool(data)

    def _write(self) -> None:
        try:
            del self._unread[: os.write(self._near_end, self._unread)]
        except BlockingIOError:
            pass
        except OSError:
            self._unread.clear()
        if self._unread:
            self._loop.add_writer(self._near_end, self._write)
        else:
            self._loop.remove_writer(self._near_end)


class Terminal(Console):
    def __init__(self, show: Callable[[bytes], None], erase: int | None, *, is_plain: bool) -> None:
        super().__init__(*os.openpty(), show)
        self._is_plain = is_plain
        modes = termios.tcgetattr(self.far_end)
        modes[_INPUT] |= _IUTF8
        if erase and erase < 128:
            modes[_KEYS][termios.VERASE] = erase
        if not is_plain:  # keys typed ahead of the game are its keys too
            modes[_LOCAL] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
        termios.tcsetattr(self.far_end, termios.TCSANOW, modes)

    def resize(self, columns: int, rows: int) -> None:
        columns, rows = map(min, (columns, rows), _LARGEST)
        fcntl.ioctl(self._near_end, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def end_input(self) -> None:
        if self._is_plain:
            self.type(b"\x04\x04")  # the first may only end a line


class Pipe(Console):
    """For plain mode with no terminal, where the client's own does the echoing."""

    def __init__(self, show: Callable[[bytes], None]) -> None:
        near_end, far_end = socket.socketpair()
        super().__init__(near_end.detach(), far_end.detach(), show)
        self._is_ending = False

    def end_input(self) -> None:
        self._is_ending = True
        self._write()

    def _write(self) -> None:
        super()._write()
        if self._is_ending and not self._unread:
            with suppress(OSError), socket.socket(fileno=os.dup(self._near_end)) as end:
                end.shutdown(socket.SHUT_WR)

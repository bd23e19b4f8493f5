"""The server's end of a game's standard input and output."""

import asyncio
import fcntl
import os
import socket
import struct
import termios
from collections.abc import Callable
from contextlib import suppress

_MAX_SIZE = 600, 200  # as much as the game ever draws
_READ_BYTES = 16384
_IUTF8 = getattr(termios, "IUTF8", 0x4000)  # named only from Python 3.13
_INPUT, _LOCAL, _KEYS = 0, 3, 6  # in what tcgetattr returns


class GameStdio:
    """Nothing here ever blocks. `far_end` is for the game, and is then let go of."""

    def __init__(self, parent_fd: int, child_fd: int, on_output: Callable[[bytes], None]) -> None:
        self._parent_fd, self.child_fd, self._on_output = parent_fd, child_fd, on_output
        self._open = {parent_fd, child_fd}
        self._loop = asyncio.get_running_loop()
        self._pending = bytearray()
        os.set_blocking(parent_fd, False)
        self._loop.add_reader(parent_fd, self._read)

    @property
    def backlog(self) -> int:
        """Bytes that were typed, and that the game has not taken."""
        return len(self._pending)

    def write(self, data: bytes) -> None:
        self._pending += data
        self._flush()

    def resize(self, columns: int, rows: int) -> None:
        """Only a terminal has a size."""

    def write_eof(self) -> None:
        raise NotImplementedError

    def close_child_fd(self) -> None:
        self._close(self.child_fd)

    def close(self) -> None:
        """Shows the last of the output first. A game that is still running is hung up on."""
        if self._parent_fd in self._open:
            while self._read():
                pass
            self._loop.remove_reader(self._parent_fd)
            self._loop.remove_writer(self._parent_fd)
        self._close(self._parent_fd)
        self.close_child_fd()

    def _close(self, end: int) -> None:
        if end in self._open:
            self._open.remove(end)
            os.close(end)

    def _read(self) -> bool:
        try:
            data = os.read(self._parent_fd, _READ_BYTES)
        except BlockingIOError:
            return False
        except OSError:  # how a pseudo-terminal says that the game has closed it
            data = b""
        if data:
            self._on_output(data)
        else:
            self._loop.remove_reader(self._parent_fd)
        return bool(data)

    def _flush(self) -> None:
        try:
            del self._pending[: os.write(self._parent_fd, self._pending)]
        except BlockingIOError:
            pass
        except OSError:
            self._pending.clear()
        if self._pending:
            self._loop.add_writer(self._parent_fd, self._flush)
        else:
            self._loop.remove_writer(self._parent_fd)


class PtyStdio(GameStdio):
    def __init__(
        self, on_output: Callable[[bytes], None], erase: int | None, *, is_plain: bool
    ) -> None:
        super().__init__(*os.openpty(), on_output)
        self._is_plain = is_plain
        modes = termios.tcgetattr(self.child_fd)
        modes[_INPUT] |= _IUTF8
        if erase and erase < 128:
            modes[_KEYS][termios.VERASE] = erase
        if not is_plain:  # keys typed ahead of the game are its keys too
            modes[_LOCAL] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
        termios.tcsetattr(self.child_fd, termios.TCSANOW, modes)

    def resize(self, columns: int, rows: int) -> None:
        columns, rows = map(min, (columns, rows), _MAX_SIZE)
        fcntl.ioctl(self._parent_fd, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def write_eof(self) -> None:
        if self._is_plain:
            self.write(b"\x04\x04")  # the first may only end a line


class SocketStdio(GameStdio):
    """For plain mode with no terminal, where the client's own does the echoing."""

    def __init__(self, on_output: Callable[[bytes], None]) -> None:
        parent_fd, child_fd = socket.socketpair()
        super().__init__(parent_fd.detach(), child_fd.detach(), on_output)
        self._has_eof = False

    def write_eof(self) -> None:
        self._has_eof = True
        self._flush()

    def _flush(self) -> None:
        super()._flush()
        if self._has_eof and not self._pending:
            with suppress(OSError), socket.socket(fileno=os.dup(self._parent_fd)) as end:
                end.shutdown(socket.SHUT_WR)

"""A hosted game's standard input and output are a pseudo-terminal or a socket."""

import asyncio
import os
import socket
import termios
import tty
from collections.abc import Callable
from contextlib import suppress

# The game never draws more than this.
_MAX_COLUMNS = 600
_MAX_ROWS = 200
_READ_BYTES = 16384
_IUTF8 = getattr(termios, "IUTF8", 0x4000)  # named only from Python 3.13


class GameStdio:
    """This is the server's end of a game's standard input and output. It never blocks.

    Give `child_end` to the game's process, and then close it here.
    """

    def __init__(self, parent_fd: int, child_fd: int, on_output: Callable[[bytes], None]) -> None:
        self._parent_fd, self._on_output = parent_fd, on_output
        # A file, unlike a bare descriptor, can safely be closed twice.
        self.child_end = os.fdopen(child_fd, "rb", buffering=0)
        self._loop = asyncio.get_running_loop()
        self._pending = bytearray()
        os.set_blocking(parent_fd, False)
        self._loop.add_reader(parent_fd, self._read)

    @property
    def backlog(self) -> int:
        """The number of bytes that were typed and that the game has not yet taken."""
        return len(self._pending)

    def write(self, data: bytes) -> None:
        self._pending += data
        self._flush()

    def resize(self, columns: int, rows: int) -> None:
        """Set the window's size. This does nothing unless there is a terminal."""

    def write_eof(self) -> None:
        """Tell the game that no more input will come."""
        raise NotImplementedError

    def close(self) -> None:
        """Pass on the last of the output, and close both ends. A running game gets a hang-up."""
        while self._read():
            pass
        self._loop.remove_reader(self._parent_fd)
        self._loop.remove_writer(self._parent_fd)
        os.close(self._parent_fd)
        self.child_end.close()

    def _read(self) -> bool:
        """Pass on one chunk of the game's output, and say whether there was any."""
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
    """This is a pseudo-terminal, for a client that asked for one."""

    def __init__(
        self, on_output: Callable[[bytes], None], erase: int | None, *, is_plain: bool
    ) -> None:
        super().__init__(*os.openpty(), on_output)
        self._is_plain = is_plain
        modes = termios.tcgetattr(self.child_end)
        modes[tty.IFLAG] |= _IUTF8
        if erase and erase < 128:
            modes[tty.CC][termios.VERASE] = erase
        if not is_plain:  # keys typed before the game starts must reach it unchanged
            modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
        termios.tcsetattr(self.child_end, termios.TCSANOW, modes)

    def resize(self, columns: int, rows: int) -> None:
        termios.tcsetwinsize(self._parent_fd, (min(rows, _MAX_ROWS), min(columns, _MAX_COLUMNS)))

    def write_eof(self) -> None:
        if self._is_plain:
            self.write(b"\x04\x04")  # Ctrl+D twice, as the first may only end a line


class SocketStdio(GameStdio):
    """This is a socket, for plain mode with no terminal. The client's side does the echoing."""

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

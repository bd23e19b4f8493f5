"""A seat shows that a game is running, and is how `flowertui host` reaches it.

It is a named pipe in the host's folder, beside a file that says who is playing. Its holder is the
server or, under `ForceCommand`, the game itself. The holder keeps the pipe open for reading, so the
kernel knows whether the game still runs, even after `kill -9`. Orders go down the pipe as lines of
JSON.
"""

import asyncio
import errno
import json
import os
import secrets
import select
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from flowertui.hosting.folder import HostFolder
from flowertui.model import InputError

_END_TIMEOUT_SECONDS = 15  # a game that does not end is killed well before this
_READ_BYTES = 4096


class Order(NamedTuple):
    """An order shows a notice, or ends the game with `text` as the reason.

    A game that is ended to be removed does not tell its player that it is saved.
    """

    kind: Literal["notice", "end", "remove"]
    text: str

    def encode(self) -> bytes:
        return json.dumps(self).encode() + b"\n"


class OrderReader:
    """An order reader calls `obey` with each order that comes on a descriptor. It never blocks."""

    def __init__(self, descriptor: int, obey: Callable[[Order], object]) -> None:
        self._descriptor, self._obey = descriptor, obey
        self._unfinished_line = b""
        self._loop = asyncio.get_running_loop()
        self._loop.add_reader(descriptor, self._read)

    def close(self) -> None:
        self._loop.remove_reader(self._descriptor)

    def _read(self) -> None:
        try:
            data = os.read(self._descriptor, _READ_BYTES)
        except OSError:
            data = b""
        if not data:
            self.close()
        *lines, self._unfinished_line = (self._unfinished_line + data).split(b"\n")
        for line in lines:
            self._obey(Order(*json.loads(line)))


class Seat(NamedTuple):
    """A seat says who is playing one game."""

    pipe: Path
    fingerprint: str | None  # None for a guest
    address: str
    since: float  # seconds since the epoch

    @property
    def label(self) -> str:
        """The player's fingerprint or, for a guest, a word that the host can name them by."""
        return self.fingerprint or f"guest-{self.pipe.stem}"

    def remove(self) -> None:
        for path in (self.pipe, self.pipe.with_suffix(".json")):
            with suppress(OSError):
                path.unlink()


def take_seat(folder: HostFolder, fingerprint: str | None, address: str) -> tuple[Seat, int]:
    """Return a new seat and the descriptor for its orders. It is taken until that is closed."""
    folder.seats.mkdir(0o700, exist_ok=True)
    seat = Seat(folder.seats / f"{secrets.token_hex(4)}.pipe", fingerprint, address, time.time())
    draft = seat.pipe.with_suffix(".new")  # a pipe that is not open yet would look deserted
    os.mkfifo(draft, 0o600)
    descriptor = os.open(draft, os.O_RDWR | os.O_NONBLOCK)  # with a writer, it never reads as ended
    try:
        seat.pipe.with_suffix(".json").write_text(json.dumps(seat[1:]), encoding="ascii")
        draft.rename(seat.pipe)
    except OSError:
        os.close(descriptor)
        draft.unlink()
        seat.remove()
        raise
    return seat, descriptor


def taken_seats(folder: HostFolder) -> list[Seat]:
    """Return the seats of the games that are running, oldest first, and clear away the others."""
    seats = []
    for pipe in folder.seats.glob("*.pipe"):
        if (descriptor := _open_for_orders(pipe)) is None:
            Seat(pipe, None, "", 0).remove()
            continue
        os.close(descriptor)
        with suppress(FileNotFoundError):  # the game has just ended
            seats.append(Seat(pipe, *json.loads(pipe.with_suffix(".json").read_bytes())))
    return sorted(seats, key=lambda seat: seat.since)


def show_notice(seats: Iterable[Seat], text: str) -> None:
    """Send a notice to each game. An empty one takes the last off the screen."""
    for seat in seats:
        if (descriptor := _open_for_orders(seat.pipe)) is not None:
            _send(descriptor, Order("notice", text))
            os.close(descriptor)


def end_games(seats: Iterable[Seat], reason: str, *, is_kept: bool = True) -> None:
    """End the games, and wait until they have saved and gone. Raises InputError if one stays."""
    deadline = time.monotonic() + _END_TIMEOUT_SECONDS
    with ExitStack() as pipes:
        descriptors = []
        for seat in seats:
            if (descriptor := _open_for_orders(seat.pipe)) is not None:
                pipes.callback(os.close, descriptor)
                descriptors.append(descriptor)
                _send(descriptor, Order("end" if is_kept else "remove", reason))
        for descriptor in descriptors:
            poll = select.poll()
            poll.register(descriptor, select.POLLERR)  # which means that the reader has gone
            if not poll.poll(max(0, deadline - time.monotonic()) * 1000):
                raise InputError("the game has been told to end, and has not yet; try again")


def _open_for_orders(pipe: Path) -> int | None:
    """Open a seat's pipe for writing, or return None if nobody holds the seat."""
    try:
        return os.open(pipe, os.O_WRONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
    except OSError as error:
        if error.errno in (errno.ENXIO, errno.ENOENT, errno.ELOOP):
            return None
        raise


def _send(descriptor: int, order: Order) -> None:
    """Write an order. It is shorter than PIPE_BUF, so it arrives whole or not at all."""
    with suppress(BrokenPipeError, BlockingIOError):
        os.write(descriptor, order.encode())

"""Standard input and output for plain mode.

Each has a thread, so that a blocked read or write never delays the handling of a signal.
"""

import asyncio
import io
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from itertools import chain
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from flowertui.model.decoding import decoder_for

LONGEST_LINE = 1 << 16  # characters
_STDIN = 0
_CHUNK_BYTES = 4096
_T = TypeVar("_T")


class StdinReader:
    """A reader of standard input, which may be a terminal, a file or a pipe.

    It reads one line ahead of the game, and calls `hung_up` if a terminal goes away.
    """

    def __init__(self, hung_up: Callable[[], object]) -> None:
        self.is_terminal = os.isatty(_STDIN)
        self._hung_up = hung_up
        self._lines = decode_lines(_stdin_chunks())
        self._executor = _DaemonExecutor()
        self._next_line = self._read_ahead()

    async def line(self) -> str | None:
        """Return the next line, or None at the end. One over `LONGEST_LINE` is cut just past it."""
        line = await self._next_line
        self._next_line = self._read_ahead()
        return line

    def _read_ahead(self) -> asyncio.Future[str | None]:
        future = asyncio.wrap_future(self._executor.submit(lambda: next(self._lines, None)))
        future.add_done_callback(self._check_for_hangup)
        return future

    def _check_for_hangup(self, _: object) -> None:
        if self.is_terminal and not os.isatty(_STDIN):
            self._hung_up()


class StdoutWriter:
    """A writer to standard output. Await `drain` now and then, to bound what is queued."""

    def __init__(self) -> None:
        self._executor = _DaemonExecutor()
        self._pending: list[Future[None]] = []

    def write(self, text: str) -> None:
        if sys.stdout:
            data = text.encode(sys.stdout.encoding, "replace")
            self._pending.append(
                self._executor.submit(partial(_write_all, sys.stdout.fileno(), data))
            )

    async def drain(self) -> None:
        """Wait until everything is written. Raises OSError if the reader has gone."""
        pending, self._pending = self._pending, []
        for write in pending:
            await asyncio.wrap_future(write)


def decode_lines(chunks: Iterator[bytes]) -> Iterator[str]:
    """Yield each line as soon as its bytes have come. The first bytes name the encoding."""
    start = b""
    while len(start) < 4 and not _is_short_line(start) and (chunk := next(chunks, b"")):
        start += chunk
    decoder = io.IncrementalNewlineDecoder(decoder_for(start, "replace"), translate=True)
    line = ""
    is_skipping = False  # through the rest of a line that is too long
    for chunk in chain([start], chunks, [b""]):
        *complete, line = (line + decoder.decode(chunk, final=not chunk)).split("\n")
        yield from map(_strip_markers, complete[1:] if is_skipping else complete)
        is_skipping = is_skipping and not complete
        if len(line) > LONGEST_LINE and not is_skipping:
            yield line
            is_skipping = True
        if is_skipping:
            line = ""
    if line := _strip_markers(line):
        yield line


def _is_short_line(start: bytes) -> bool:
    """Return whether `start` is a whole line of ASCII, so that no more bytes are needed.

    A player who has typed `h` and Enter sends no more until there is an answer.
    """
    return start.endswith(b"\n") and start.isascii() and 0 not in start


def _strip_markers(line: str) -> str:
    """Strip the byte-order mark of a file that was joined on, and the Ctrl+Z that ends one."""
    return line.strip("\ufeff\x1a")


def _stdin_chunks() -> Iterator[bytes]:
    with suppress(OSError):
        while sys.stdin and (chunk := os.read(_STDIN, _CHUNK_BYTES)):
            yield chunk


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


class _DaemonExecutor:
    """An executor with one daemon thread. Python waits at exit for a standard one's threads."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        Thread(target=self._run, daemon=True).start()

    def submit(self, call: Callable[[], _T]) -> Future[_T]:
        future: Future[_T] = Future()
        self._calls.put((call, future))
        return future

    def _run(self) -> None:
        while True:
            call, future = self._calls.get()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(call())
                except Exception as error:
                    future.set_exception(error)

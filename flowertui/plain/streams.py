"""Standard input and output, each on a thread, so that neither can keep a signal waiting."""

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

LONGEST_LINE = 1 << 16
_STDIN, _CHUNK_BYTES = 0, 4096
_T = TypeVar("_T")


class Keyboard:
    """Standard input, which may be a file or a pipe. It reads one line ahead of the game."""

    def __init__(self, hung_up: Callable[[], object]) -> None:
        self.is_terminal, self._hung_up = os.isatty(_STDIN), hung_up
        self._lines, self._executor = decode_lines(_stdin_chunks()), _DaemonExecutor()
        self._next_line = self._read_ahead()

    async def line(self) -> str | None:
        """None at the end. A line over `LONGEST_LINE` is cut off just past that."""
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


class Printer:
    """Standard output. Whoever writes awaits `drain` now and then, which bounds what waits."""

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
        """Raises OSError if the reader has gone."""
        pending, self._pending = self._pending, []
        for write in pending:
            await asyncio.wrap_future(write)


def decode_lines(chunks: Iterator[bytes]) -> Iterator[str]:
    """The first bytes name the encoding, and the rest is decoded as it comes."""
    start = b""
    while len(start) < 4 and not _is_short_line(start) and (chunk := next(chunks, b"")):
        start += chunk
    decoder = io.IncrementalNewlineDecoder(decoder_for(start, "replace"), translate=True)
    line, is_skipping = "", False
    for chunk in chain([start], chunks, [b""]):
        *complete, line = (line + decoder.decode(chunk, final=not chunk)).split("\n")
        yield from map(_strip_markers, complete[1:] if is_skipping else complete)
        is_skipping = is_skipping and not complete
        if len(line) > LONGEST_LINE and not is_skipping:
            yield line
            is_skipping = True
        if is_skipping:
            line = ""
    if _strip_markers(line):
        yield _strip_markers(line)


def _is_short_line(start: bytes) -> bool:
    """A player who has typed `h` and Enter sends no more until there is an answer."""
    return start.endswith(b"\n") and start.isascii() and 0 not in start


def _strip_markers(line: str) -> str:
    """Without the byte-order mark of a file that was joined on, or the Ctrl+Z that ends one."""
    return line.strip("\ufeff\x1a")


def _stdin_chunks() -> Iterator[bytes]:
    with suppress(OSError):
        while sys.stdin and (chunk := os.read(_STDIN, _CHUNK_BYTES)):
            yield chunk


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


class _DaemonExecutor:
    """Makes calls in order on one thread. Python would wait at exit for an executor's threads."""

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

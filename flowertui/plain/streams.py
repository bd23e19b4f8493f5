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
_IN, _CHUNK = 0, 4096
_T = TypeVar("_T")


class Keyboard:
    """Standard input, which may be a file or a pipe. It reads one line ahead of the game."""

    def __init__(self, hung_up: Callable[[], object]) -> None:
        self.is_terminal, self._hung_up = os.isatty(_IN), hung_up
        self._lines, self._executor = lines_of(_chunks()), _DaemonExecutor()
        self._ahead = self._fetch()

    async def line(self) -> str | None:
        """None at the end. A line over `LONGEST_LINE` is cut off just past that."""
        line = await self._ahead
        self._ahead = self._fetch()
        return line

    def _fetch(self) -> asyncio.Future[str | None]:
        ahead = asyncio.wrap_future(self._executor.submit(lambda: next(self._lines, None)))
        ahead.add_done_callback(self._check_link)
        return ahead

    def _check_link(self, _: object) -> None:
        if self.is_terminal and not os.isatty(_IN):
            self._hung_up()


class Printer:
    """Standard output. Whoever writes awaits `drain` now and then, which bounds what waits."""

    def __init__(self) -> None:
        self._executor = _DaemonExecutor()
        self._waiting: list[Future[None]] = []

    def write(self, text: str) -> None:
        if sys.stdout:
            data = text.encode(sys.stdout.encoding, "replace")
            self._waiting.append(self._executor.submit(partial(_send, sys.stdout.fileno(), data)))

    async def drain(self) -> None:
        """Raises OSError if the reader has gone."""
        waiting, self._waiting = self._waiting, []
        for write in waiting:
            await asyncio.wrap_future(write)


def lines_of(chunks: Iterator[bytes]) -> Iterator[str]:
    """The first bytes name the encoding, and the rest is decoded as it comes."""
    start = b""
    while len(start) < 4 and not _is_short_line(start) and (chunk := next(chunks, b"")):
        start += chunk
    decoder = io.IncrementalNewlineDecoder(decoder_for(start, "replace"), translate=True)
    line, is_cut = "", False
    for chunk in chain([start], chunks, [b""]):
        *whole, line = (line + decoder.decode(chunk, final=not chunk)).split("\n")
        yield from map(_bare, whole[1:] if is_cut else whole)
        is_cut = is_cut and not whole
        if len(line) > LONGEST_LINE and not is_cut:
            yield line
            is_cut = True
        if is_cut:
            line = ""
    if _bare(line):
        yield _bare(line)


def _is_short_line(start: bytes) -> bool:
    """A player who has typed `h` and Enter sends no more until there is an answer."""
    return start.endswith(b"\n") and start.isascii() and 0 not in start


def _bare(line: str) -> str:
    """Without the byte-order mark of a file that was joined on, or the Ctrl+Z that ends one."""
    return line.strip("\ufeff\x1a")


def _chunks() -> Iterator[bytes]:
    with suppress(OSError):
        while sys.stdin and (chunk := os.read(_IN, _CHUNK)):
            yield chunk


def _send(descriptor: int, data: bytes) -> None:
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

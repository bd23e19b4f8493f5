"""Type-ahead, which keeps keys and clicks in order however far ahead of the screen they are.

Textual sends each key to whatever has the focus just then, and a dialog takes several messages to
open or close. So input waits here, and one event is released at a time, once the app is calm.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

_MOST_PASSES = 50
_SHORT_QUEUE = 50
LONGEST_QUEUE = 10_000
_SCROLLING_KEYS = ("up", "down", "pageup", "pagedown", "home", "end", "space")
_URGENT_KEYS = ("escape", "ctrl+c", "ctrl+z")
# Long enough for most hints to arrive and be played, short enough to quit within a second.
_QUIT_TIMEOUT_SECONDS = 0.6


@dataclass
class TypeAhead:
    """The queue between the terminal and the app, which releases one event at a time."""

    app: App[Any]
    release: Callable[[events.Event], Awaitable[None]]  # hands an event on to Textual
    must_wait: Callable[[str], bool]  # given a key's name, or "" for any other event
    is_quit: Callable[[events.Event], bool]
    on_overflow: Callable[[], object]  # called once a full queue, which dropped events, has drained

    def __post_init__(self) -> None:
        self.is_at_rest = asyncio.Event()  # set while no event can be released
        self._queue: deque[events.Event] = deque()
        self._woken = asyncio.Event()
        self._burst = ExitStack()  # while it is open, nothing is painted
        self._is_bursting = self._has_overflowed = False

    def put(self, event: events.Event, *, first: bool = False) -> None:
        if first or (_key(event) == "ctrl+c" and len(self._queue) > _SHORT_QUEUE):
            self._queue.appendleft(event)
        elif len(self._queue) < LONGEST_QUEUE:
            self._queue.append(event)
        else:
            self._has_overflowed = True
        self.is_at_rest.clear()
        self.wake()

    def wake(self) -> None:
        """Ask `must_wait` again, since its answer may have changed."""
        self._woken.set()

    async def run(self) -> None:
        while self.app.return_code is None:
            if not self._queue or self._is_held(self._queue[0]):
                await (self._end_burst() if self._is_bursting else self._wait())
                continue
            event = self._queue.popleft()
            if self._needs_layout(event):
                await self._end_burst()
                await self.laid_out()
            elif self._queue and not self._is_bursting:
                self._is_bursting = True
                self._burst.enter_context(self.app.batch_update())
            await self.release(event)
            await self.calm()

    def _is_held(self, event: events.Event) -> bool:
        return _key(event) not in _URGENT_KEYS and self.must_wait(_key(event))

    async def _wait(self) -> None:
        """Wait for more input, or for a held event to be free. An urgent key goes first instead."""
        keys = list(map(_key, self._queue))
        if urgent := next((k for k in keys if k in _URGENT_KEYS), None):
            event = self._queue[keys.index(urgent)]
            self._queue.remove(event)
            if urgent == "escape":  # the keys before it counted on an answer that will never come
                for _ in range(keys.index(urgent)):
                    self._queue.popleft()
            self._queue.appendleft(event)
            return
        if self._has_overflowed and not self._queue:
            self._has_overflowed = False
            self.on_overflow()
        following = next((event for event in self._queue if _key(event) != "enter"), None)
        is_quit = following is not None and self.is_quit(following)
        self._woken.clear()
        self.is_at_rest.set()
        try:
            async with asyncio.timeout(_QUIT_TIMEOUT_SECONDS if is_quit else None):
                await self._woken.wait()
        except TimeoutError:
            self.app.exit()
        self.is_at_rest.clear()
        await self.calm()

    def _needs_layout(self, event: events.Event) -> bool:
        """Whether the event needs the layout: a click does, and so does paging a list."""
        if isinstance(event, events.Key):
            return self.app.screen.is_modal and event.key in _SCROLLING_KEYS
        return isinstance(event, events.MouseEvent) and not isinstance(event, events.MouseMove)

    async def _end_burst(self) -> None:
        """End the batch and paint everything, since Textual drops what a batch would paint."""
        if self._is_bursting:
            for screen in self.app.screen_stack:
                screen.refresh(layout=True)
            await self.calm()
            self._is_bursting = False
            self._burst.close()
            for screen in self.app.screen_stack:  # a table under a dialog may have to move too
                screen.check_idle()

    async def calm(self) -> None:
        """Wait until two passes in a row find every message handled."""
        app, quiet = self.app, 0
        for _ in range(_MOST_PASSES):
            before = app.screen, app.focused
            nodes = [n for screen in app.screen_stack for n in screen.walk_children(with_self=True)]
            busy = [node for node in nodes if node.message_queue_size]
            await self._pass([*busy, *(app.focused or app.screen).ancestors_with_self])
            quiet = quiet + 1 if not busy and before == (app.screen, app.focused) else 0
            if quiet == 2:
                return

    async def laid_out(self) -> None:
        await self._pass([self.app.screen], after_refresh=True)

    async def _pass(self, nodes: list[MessagePump], *, after_refresh: bool = False) -> None:
        """Wait for each node in turn to handle its last message, or to be closed."""
        for node in nodes:
            reached = asyncio.get_running_loop().create_future()
            ask = node.call_after_refresh if after_refresh else node.call_later
            if node.is_running and ask(_reach, reached):
                life = () if node is self.app else (node.task,)  # the app's end cancels this
                await asyncio.wait((reached, *life), return_when=asyncio.FIRST_COMPLETED)


def _reach(future: asyncio.Future[None]) -> None:
    future.set_result(None)


def _key(event: events.Event) -> str:
    return event.key if isinstance(event, events.Key) else ""

"""Keeps keys and clicks in order, however far ahead of the screen they are.

Textual sends each key to whatever has the focus just then, and a dialog takes several messages to
open or close. So input waits here, and one event is released at a time, once the app is calm.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

from flowertui.dealer.dealer import Errand
from flowertui.screens.context import Seat

_MOST_PASSES = 50
_SHORT_QUEUE, _LONGEST_QUEUE = 50, 10_000
_SCROLLING = ("up", "down", "pageup", "pagedown", "home", "end", "space")
# Long enough for most hints to arrive and be played, short enough to quit within a second.
_QUIT_PATIENCE = 0.6


class TypeAhead:
    def __init__(
        self,
        app: App[Any],
        release: Callable[[events.Event], Awaitable[None]],
        seat: Seat,
    ) -> None:
        self.is_at_rest = asyncio.Event()
        self._app, self._release, self._seat, self._session = app, release, seat, seat.session
        self._queue: deque[events.Event] = deque()
        self._stirred = asyncio.Event()
        self._burst = ExitStack()  # while it is open, nothing is painted
        self._is_bursting = self._has_overflowed = False
        seat.session.voice.listen(lambda _: self._stirred.set())

    def put(self, event: events.Event, *, first: bool = False) -> None:
        self._session.clock.wake()
        event.time = self._session.now()
        if first or (_key(event) == "ctrl+c" and len(self._queue) > _SHORT_QUEUE):
            self._queue.appendleft(event)
        elif len(self._queue) < _LONGEST_QUEUE:
            self._queue.append(event)
        else:
            self._has_overflowed = True
        self.is_at_rest.clear()
        self._stirred.set()

    async def run(self) -> None:
        while self._app.return_code is None:
            if not self._queue or self._must_wait(self._queue[0]):
                await (self._end_burst() if self._is_bursting else self._wait())
                continue
            event = self._queue.popleft()
            if self._needs_layout(event):
                await self._end_burst()
                await self.laid_out()
            elif self._queue and not self._is_bursting:
                self._is_bursting = True
                self._burst.enter_context(self._app.batch_update())
            self._session.pressed_at = event.time
            await self._release(self._meant(event))
            await self.calm()

    def _meant(self, event: events.Event) -> events.Event:
        """Text in a prompt is never translated."""
        focused = self._app.focused
        if not isinstance(event, events.Key):
            return event
        is_text = focused and focused.check_consume_key(event.key, event.character)
        return event if is_text else self._seat.keymap.meant(event)

    def _must_wait(self, event: events.Event) -> bool:
        errand, key = self._session.dealer.errand, _key(event)
        if errand is Errand.HINT:
            return key == "enter"
        is_busy = errand in (Errand.RESCUE, Errand.DEALING, Errand.PUZZLE)
        return is_busy and key not in ("escape", "ctrl+c", "ctrl+z")

    async def _wait(self) -> None:
        """For more input, or for the Dealer; but some keys do not wait behind the others."""
        keys = list(map(_key, self._queue))
        if urgent := next((k for k in keys if k in ("escape", "ctrl+c", "ctrl+z")), None):
            event = self._queue[keys.index(urgent)]
            self._queue.remove(event)
            if urgent == "escape":  # the keys before it counted on an answer that will never come
                for _ in range(keys.index(urgent)):
                    self._queue.popleft()
            self._queue.appendleft(event)
            return
        if self._has_overflowed and not self._queue:
            self._has_overflowed = False
            self._session.voice.say(f"Over {_LONGEST_QUEUE:,} keys came at once; some were dropped")
        wish = next((_key(self._meant(e)) for e in self._queue if _key(e) != "enter"), "")
        is_quit = self._seat.keymap.action(wish) == "quit"
        self._stirred.clear()
        self.is_at_rest.set()
        try:
            async with asyncio.timeout(_QUIT_PATIENCE if is_quit else None):
                await self._stirred.wait()
        except TimeoutError:
            self._app.exit()
        self.is_at_rest.clear()
        await self.calm()

    def _needs_layout(self, event: events.Event) -> bool:
        """Where a click lands, and how far a list pages, depends on what is on the screen."""
        if isinstance(event, events.Key):
            return self._app.screen.is_modal and event.key in _SCROLLING
        return isinstance(event, events.MouseEvent) and not isinstance(event, events.MouseMove)

    async def _end_burst(self) -> None:
        """Textual drops what it would have painted in a batch, so everything is painted anew."""
        if self._is_bursting:
            for screen in self._app.screen_stack:
                screen.refresh(layout=True)
            await self.calm()
            self._is_bursting = False
            self._burst.close()
            self._app.screen.check_idle()

    async def calm(self) -> None:
        """Returns when two passes in a row find every message handled."""
        app, quiet = self._app, 0
        for _ in range(_MOST_PASSES):
            before = app.screen, app.focused
            nodes = [n for screen in app.screen_stack for n in screen.walk_children(with_self=True)]
            busy = [node for node in nodes if node.message_queue_size]
            await self._pass([*busy, *(app.focused or app.screen).ancestors_with_self])
            quiet = quiet + 1 if not busy and before == (app.screen, app.focused) else 0
            if quiet == 2:
                return

    async def laid_out(self) -> None:
        await self._pass([self._app.screen], after_refresh=True)

    async def _pass(self, nodes: list[MessagePump], *, after_refresh: bool = False) -> None:
        """Waits for each in turn to reach the end of its messages, or of its life."""
        for node in nodes:
            reached = asyncio.get_running_loop().create_future()
            ask = node.call_after_refresh if after_refresh else node.call_later
            if node.is_running and ask(_reach, reached):
                life = () if node is self._app else (node.task,)  # the app's end cancels this
                await asyncio.wait((reached, *life), return_when=asyncio.FIRST_COMPLETED)


def _reach(future: asyncio.Future[None]) -> None:
    future.set_result(None)


def _key(event: events.Event) -> str:
    return event.key if isinstance(event, events.Key) else ""

"""Stepping through a game with the Dealer's verdict on each move. It changes nothing."""

import asyncio
from collections.abc import Awaitable, Callable

from flowertui.model import Move
from flowertui.model.history import History, State
from flowertui.session.dealer.advisor import PROBE, Advice, Advisor
from flowertui.session.dealer.turning_point import find_turning_point
from flowertui.solver import Verdict

_WORDS = {Verdict.WINNABLE: "winnable", Verdict.LOST: "lost", Verdict.UNKNOWN: "undecided"}


class Review:
    def __init__(self, advisor: Advisor, history: History, changed: Callable[[], None]) -> None:
        self._advisor, self._history, self._changed = advisor, history, changed
        self.last = len(history.steps)
        self.index = 0
        self.comment = ""
        self.better: Move | None = None
        self._task: asyncio.Task[None] | None = None
        # A win is its own proof, as far back as the last change of rules.
        changes = [n for n, step in enumerate(history.steps, 1) if step.rules]
        is_won = history.state_at(self.last).position.is_won
        self._proven_from = max(changes, default=0) if is_won else self.last + 1

    @property
    def state(self) -> State:
        return self._history.state_at(self.index)

    @property
    def moved(self) -> tuple[Move, ...]:
        return self._history.steps[self.index - 1].moves if self.index else ()

    def go(self, index: int) -> None:
        self._arrive(index)
        self._start(self.judge)

    def go_to_mistake(self) -> None:
        self.comment = "The Dealer is looking for the move that lost the game..."
        self._start(self._find_mistake)

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def judge(self) -> None:
        now = await self._advice(self.index)
        words = _WORDS[now.verdict]
        if now.verdict is Verdict.LOST and self.index:
            before = await self._advice(self.index - 1)
            if before.line:
                self.better = before.line[0]
                words = f"lost the game. Better: {self.better.label}"
        self._comment(words)

    def _start(self, work: Callable[[], Awaitable[None]]) -> None:
        async def carry_out() -> None:
            await work()
            self._changed()

        self.close()
        self._task = asyncio.create_task(carry_out())

    def _arrive(self, index: int) -> None:
        self.index, self.better = max(0, min(self.last, index)), None
        self._comment("thinking...")

    def _comment(self, words: str) -> None:
        step = self._history.steps[self.index - 1].label if self.index else "the deal"
        self.comment = f"{self.index}/{self.last} {step}: {words}"

    async def _advice(self, index: int) -> Advice:
        if index >= self._proven_from:
            return Advice(Verdict.WINNABLE)
        return await self._advisor.think(self._history.state_at(index), PROBE)

    async def _find_mistake(self) -> None:
        end = min(self.last, self._proven_from - 1)
        point = await find_turning_point(self._advisor, self._history, end) if end >= 0 else None
        if point is None or point.winnable == end:
            self.comment = "No move lost this game"
            return
        self._arrive(0 if point.winnable is None else point.winnable + 1)
        await self.judge()

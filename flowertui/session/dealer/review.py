"""Stepping through a game with the Dealer's verdict on each move. It changes nothing."""

import asyncio
from collections.abc import Callable, Coroutine
from copy import copy

from flowertui.model import Move
from flowertui.model.broadcast import Broadcaster
from flowertui.model.game import Game
from flowertui.session.dealer.advisor import PROBE, Advice, Advisor
from flowertui.session.dealer.turning_point import find_turning_point
from flowertui.solver import Verdict

_WORDS = {Verdict.WINNABLE: "winnable", Verdict.LOST: "lost", Verdict.UNKNOWN: "undecided"}


class Review(Broadcaster[str]):
    """It broadcasts each comment, and steps through a game of its own."""

    def __init__(self, advisor: Advisor, played: Game) -> None:
        super().__init__()
        self._advisor, self._history = advisor, (history := copy(played.history))
        self.game = Game(history, played.order)
        self.game.laughing_flowers = played.laughing_flowers
        self.last = len(history.steps)
        self.comment = ""
        self.better: Move | None = None
        self._task: asyncio.Task[None] | None = None
        # A win is its own proof, as far back as the last change of rules.
        changes = [n for n, step in enumerate(history.steps, 1) if step.rules]
        is_won = history.state_at(self.last).position.is_won
        self._proven_from = max(changes, default=0) if is_won else self.last + 1

    @property
    def index(self) -> int:
        return self._history.cursor

    @property
    def moved(self) -> tuple[Move, ...]:
        return self._history.steps[self.index - 1].moves if self.index else ()

    def go(self, index: int) -> None:
        self._arrive(index)
        self._start(self.judge)

    def go_to_mistake(self) -> None:
        self._say("The Dealer is looking for the move that lost the game...")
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

    def _start(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        self.close()
        self._task = asyncio.create_task(work())

    def _arrive(self, index: int) -> None:
        self.better = None
        self.game.go(max(0, min(self.last, index)))
        self._comment("thinking...")

    def _comment(self, words: str) -> None:
        step = self._history.steps[self.index - 1].label if self.index else "the deal"
        self._say(f"{self.index}/{self.last} {step}: {words}")

    def _say(self, comment: str) -> None:
        self.comment = comment
        self.broadcast(comment)

    async def _advice(self, index: int) -> Advice:
        if index >= self._proven_from:
            return Advice(Verdict.WINNABLE)
        return await self._advisor.think(self._history.state_at(index), PROBE)

    async def _find_mistake(self) -> None:
        end = min(self.last, self._proven_from - 1)
        point = await find_turning_point(self._advisor, self._history, end) if end >= 0 else None
        if point is None or point.winnable == end:
            self._say("No move lost this game")
            return
        self._arrive(0 if point.winnable is None else point.winnable + 1)
        await self.judge()

"""The review's state and commands, which the full screen and plain mode share."""

import asyncio
from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import takewhile

from flowertui.dealer.analysis import Analyser
from flowertui.dealer.reasons import reason_for
from flowertui.dealer.review.loss import Loss, loss_in_words
from flowertui.dealer.review.replay import Replay, branch
from flowertui.dealer.review.verdicts import StepVerdicts
from flowertui.model import Move
from flowertui.model.broadcast import Broadcaster
from flowertui.model.game import Game
from flowertui.model.history import History, Step
from flowertui.model.wording import plural
from flowertui.solver import Verdict
from flowertui.solver.task import SolverTask, TaskTracker

_VERDICT_WORDS = {Verdict.WINNABLE: "winnable", Verdict.LOST: "lost", Verdict.UNKNOWN: "undecided"}
_UNEXPLAINED = Loss("Every line from here fails, but they are too many to name one cause")


class Review(Broadcaster[str]):
    """Steps through a copy of a played game, and broadcasts the Dealer's comment on each step.

    It shows either the game as it was played or the better line, which is a win that the Dealer
    found. `fork` is the step after which the better line leaves the played game. It is None while
    the played game is shown.
    """

    def __init__(
        self, analyser: Analyser, played: Game, mark_helped: Callable[[], None], tasks: TaskTracker
    ) -> None:
        super().__init__()
        self._played = copy(played.history)
        self._mark_helped = mark_helped
        self._verdicts = StepVerdicts(analyser, self._played)
        self.game = Replay(self._played, played)
        self.comment = ""
        self.better: Move | None = None  # a winning move, if the current step lost the game
        self.loss: Loss | None = None  # why the current position is lost
        self.fork: int | None = None
        self._better_line: tuple[Move, ...] = ()  # all of it, even if only a part is shown
        self._task = SolverTask(tasks)

    @property
    def steps(self) -> list[Step]:
        return self.game.history.steps

    @property
    def index(self) -> int:
        """The number of the current step. Step 0 is the deal."""
        return self.game.history.cursor

    @property
    def last(self) -> int:
        """The number of the last step."""
        return len(self.steps)

    @property
    def moved(self) -> tuple[Move, ...]:
        """The moves of the current step."""
        return self.steps[self.index - 1].moves if self.index else ()

    @property
    def losing_step(self) -> int | None:
        """The step that lost the game, if it is known and the played game is shown."""
        return self._verdicts.losing_step if self.fork is None else None

    def verdict(self, index: int) -> Verdict | None:
        """Return the verdict on a step, or None if the solver has not been asked yet."""
        is_better = self.fork is not None and index > self.fork
        return Verdict.WINNABLE if is_better else self._verdicts.cached(index)

    def is_fatal(self, index: int) -> bool:
        """Return whether a step is proven to have lost a game that could be won."""
        return (self.fork is None or index <= self.fork) and self._verdicts.is_fatal(index)

    def go(self, index: int, *, explain: bool = True) -> None:
        """Show a step, and start to analyse it. With `explain`, also find why it is lost."""
        self._move_to(index)
        self._task.start(partial(self._analyse_step, explain=explain))

    def go_to_mistake(self) -> None:
        """Start to look for the move that lost the game, and show it when it is found."""
        self._say("The Dealer is looking for the move that lost the game...")
        self._task.start(self._find_mistake)

    def play_better(self, pause: float | None) -> None:
        """Play the better line, with `pause` seconds between moves. With None, go to its start."""

        async def play() -> None:
            if self.fork is None and not await self._load_better_line():
                return
            while pause is not None and self.index < self.last:
                await asyncio.sleep(pause)
                self.game.play_on()
                self._comment_on_better_line()

        if self.fork is None:
            self._say("The Dealer is looking for a better line...")
        elif self.index < self.fork:
            self._move_to(self.fork)
        self._task.start(play)

    def leave_better_line(self) -> None:
        """Return to the played game, at the step that the better line replaced."""
        if (fork := self.fork) is not None:
            self._load(self._played, None)
            self.go(fork + 1)

    def close(self) -> None:
        """Stop whatever analysis or playback is running."""
        self._task.stop()

    async def wait(self) -> None:
        """Wait for the analysis or playback that is running to end."""
        await self._task.wait()

    def _load(self, history: History, fork: int | None) -> None:
        self.fork = fork
        self.game.load(history)

    def _move_to(self, index: int) -> None:
        self.better = None
        self.loss = None
        self.game.go(max(0, min(self.last, index)))
        self._comment_on_step("thinking...")

    def _comment_on_step(self, words: str) -> None:
        step = self.steps[self.index - 1].label if self.index else "the deal"
        self._say(f"{self.index}/{self.last} {step}: {words}")

    def _say(self, comment: str) -> None:
        self.comment = comment
        self.broadcast(comment)

    # The game as it was played

    async def _analyse_step(self, *, explain: bool) -> None:
        """Comment on the current step. Then find the losing move, for the list to mark."""
        if self.fork is not None and self.index >= self.fork:
            self._comment_on_better_line()
            return
        await self._comment_on_verdict(explain=explain)
        if self.fork is None:
            await self._verdicts.mistake()
            self.broadcast(self.comment)

    async def _comment_on_verdict(self, *, explain: bool = True) -> None:
        verdicts, index = self._verdicts, self.index
        verdict = await verdicts.verdict(index)
        words = _VERDICT_WORDS[verdict]
        line: tuple[Move, ...] = ()
        if verdict is Verdict.LOST and index:  # the step before decides whether this one is fatal
            await verdicts.verdict(index - 1)
        if verdicts.is_fatal(index):
            words = "lost the game"
            if line := (await verdicts.analyse(index - 1)).line:
                self.better = line[0]
                words += f". Better: {self.better.label}"
        self._comment_on_step(words)
        if explain and verdict is Verdict.LOST:
            self.loss = await self._why_lost(line)
            self.broadcast(self.comment)

    async def _why_lost(self, better: tuple[Move, ...]) -> Loss:
        state = self.game.history.state
        found = await self._verdicts.reachable(self.index)
        if found is None:
            return _UNEXPLAINED
        before = (self._played.state_at(self.index - 1).position, better) if better else None
        return loss_in_words(state.position, state.rules, found, self.game.face_down, before)

    async def _find_mistake(self) -> None:
        if (mistake := await self._verdicts.mistake()) is None:
            self._say("No move lost this game")
            return
        if self.fork is not None:
            self._load(self._played, None)
        self._move_to(mistake)
        await self._comment_on_verdict()

    # The better line

    async def _load_better_line(self) -> bool:
        """Find the better line, and show its start. Return whether there is one.

        It starts just before the losing move. In a game with none, it starts at the current step.
        """
        verdicts = self._verdicts
        mistake = self.index if verdicts.is_fatal(self.index) else await verdicts.mistake()
        fork = self.index if mistake is None else mistake - 1
        if fork < 0:
            is_lost = verdicts.cached(0) is Verdict.LOST
            why = "this deal was lost from the start" if is_lost else "no step is proven winnable"
            self._say(f"There is no better line: {why}")
            return False
        self._better_line = (await verdicts.analyse(fork)).line
        if not self._better_line:
            is_won = self._played.state_at(fork).position.is_won
            self._say("The game is won here" if is_won else "The Dealer finds no line from here")
            return False
        self._mark_helped()
        # The line is shown only as far as the first card that the player has never seen.
        shown = takewhile(lambda move: move.card not in self.game.unseen, self._better_line)
        steps = [*self._played.steps[:fork], *(Step((move,)) for move in shown)]
        self._load(branch(self._played, steps), fork)
        self._move_to(fork)
        self._comment_on_better_line()
        return True

    def _comment_on_better_line(self) -> None:
        assert self.fork is not None
        if not (made := self.index - self.fork):
            self._say(
                f"The better line starts here, and wins in {plural(len(self._better_line), 'move')}"
            )
            return
        before = self.game.history.state_at(self.index - 1)
        rest = self._better_line[made - 1 :]
        hidden = self.game.face_down_in(before)
        words = f"Better line {made}/{len(self._better_line)}: {rest[0].label}"
        if why := reason_for(before.position, before.rules, rest, hidden):
            words += f", {why.as_reason(hidden)}"
        if self.index == self.last:
            is_won = self.game.position.is_won
            words += ". That wins" if is_won else ". The rest needs cards that are still face down"
        self._say(words)

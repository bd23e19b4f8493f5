"""The review's state and commands, which the full screen and plain mode share."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import takewhile

from flowertui.dealer.analysis import Analyser
from flowertui.dealer.dealer import DISCLOSURE
from flowertui.dealer.prices import Price, Pricer
from flowertui.dealer.reasons import reason_for
from flowertui.dealer.review.comparison import better_in_words, better_moves, why_better
from flowertui.dealer.review.loss import Loss, loss_in_words
from flowertui.dealer.review.replay import Replay, branch
from flowertui.dealer.review.step_prices import Moment, StepPrices
from flowertui.dealer.review.summary import price_in_words
from flowertui.dealer.review.verdicts import StepVerdicts
from flowertui.model import InputError, Move
from flowertui.model.broadcast import Broadcaster
from flowertui.model.game import Game
from flowertui.model.history import History, Step
from flowertui.model.wording import plural
from flowertui.solver import Verdict
from flowertui.solver.task import SolverTask, TaskTracker

# Plain mode waits for the prices, and a host's solvers are shared, so pricing must end.
PRICING_SECONDS = 30
_FLAWLESS = "Every move was a best move"
_NOTHING_PROVEN = "No move lost this game, and none is proven to be wasted"
_COSTLIEST_SHOWN = 3
_VERDICT_WORDS = {Verdict.WINNABLE: "winnable", Verdict.LOST: "lost", Verdict.UNKNOWN: "undecided"}
_UNEXPLAINED = Loss("Every line from here fails, but they are too many to name one cause")


class Review(Broadcaster[str]):
    """A review steps through a copy of a played game, and broadcasts its comment on each step.

    It shows either the game as it was played or the better line, which is a win that the Dealer
    found. `fork` is the step after which the better line leaves the played game. It is None while
    the played game is shown.

    The better move for a costly step is kept back until `tell`, so that the player can try first.
    """

    def __init__(
        self,
        analyser: Analyser,
        pricer: Pricer,
        played: Game,
        mark_helped: Callable[[], None],
        tasks: TaskTracker,
    ) -> None:
        super().__init__()
        self._played = copy(played.history)
        self._mark_helped = mark_helped
        self.prices = StepPrices(pricer, self._played)
        self._verdicts = StepVerdicts(analyser, self._played, self.prices)
        self.game = Replay(self._played, played)
        self.loss: Loss | None = None  # why the current position is lost
        self.fork: int | None = None
        self.is_pricing = False
        self._remark = ""  # said in place of the comment on the current step
        self._told: set[int] = set()  # the steps whose better move has been given
        self._better_line: tuple[Move, ...] = ()  # all of it, even if only a part is shown
        self._task = SolverTask(tasks)
        self._pricing = SolverTask(tasks)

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

    @property
    def costliest(self) -> list[int]:
        """The worst few steps, worst first. A change of rules that lost the game is among them."""
        losing = [step for step in [self._verdicts.losing_step] if step]
        return list(dict.fromkeys([*losing, *self.prices.costly()]))[:_COSTLIEST_SHOWN]

    def verdict(self, index: int) -> Verdict | None:
        """Return the verdict on a step, or None if the solver has not been asked yet."""
        return self._verdicts.cached(index) if self._is_played(index) else Verdict.WINNABLE

    def price(self, index: int) -> Price | None:
        """Return the price of a step. The deal, a change of rules and the better line have none."""
        return self.prices.price(index) if self._is_played(index) else None

    def is_fatal(self, index: int) -> bool:
        """Return whether a step is proven to have lost a game that could be won."""
        return self._is_played(index) and self._verdicts.is_fatal(index)

    def is_costly(self, index: int) -> bool:
        """Return whether a step is proven to have lost the game, or to have wasted a move."""
        price = self.price(index)
        return self.is_fatal(index) or bool(price and price.at_least)

    def _is_played(self, index: int) -> bool:
        return self.fork is None or index <= self.fork

    # What there is to say of the current step

    @property
    def comment(self) -> str:
        """The verdict and the price, with the better move once that is told."""
        if self._remark:
            return self._remark
        index, verdict = self.index, self.verdict(self.index)
        words = _VERDICT_WORDS[verdict] if verdict else "thinking..."
        if self.is_fatal(index):
            words = "lost the game"
        elif verdict is Verdict.WINNABLE and (price := self.price(index)):
            words += f", {price_in_words(price)}"
        if better := self.better:
            hidden = self.game.face_down_in(self.prices.states[index - 1])
            words += f". Better: {better_in_words(better, hidden)}"
        if not index and self.game.face_down:
            words += f". {DISCLOSURE}"
        step = self.steps[index - 1].label if index else "the deal"
        return f"{index}/{self.last} {step}: {words}"

    @property
    def better(self) -> tuple[Move, ...]:
        """What to play in place of the current step, if that is costly and this has been told."""
        if self.index not in self._told or not self.is_costly(self.index):
            return ()
        before = self.prices.states[self.index - 1]
        line = self.prices.distances[self.index - 1].line
        return better_moves(before.position, before.rules, self.moved, line)

    @property
    def why(self) -> str:
        """Why the position is lost, or why the better move is better."""
        if self.loss or not self.better or self.is_fatal(self.index):
            return self.loss.words if self.loss else ""
        state = self.prices.states[self.index - 1]
        before, after = self.prices.distances[self.index - 1 : self.index + 1]
        worse = (*self.moved, *after.line)
        hidden = self.game.face_down_in(state)
        return why_better(state.position, state.rules, worse, before.line, hidden)

    @property
    def is_keeping_back(self) -> bool:
        """Whether the current step has a better move that has not been told."""
        return self.fork is None and self.is_costly(self.index) and self.index not in self._told

    @property
    def can_try(self) -> bool:
        return self.fork is None and self.prices.moment(self.index) is not None

    # Commands

    def start_pricing(self, step: int | None = None) -> None:
        """Find the losing move, and then price every step, or only `step`."""

        async def price(only: Sequence[int]) -> None:
            await self._verdicts.mistake()
            self._changed()
            with suppress(TimeoutError):
                async with asyncio.timeout(PRICING_SECONDS):
                    await self.prices.fill(self._changed, only=only)
            self.is_pricing = False
            self._changed()

        self.is_pricing = True
        self._pricing.start(partial(price, (step - 1, step) if step else ()))

    def go(self, index: int, *, explain: bool = True) -> None:
        """Show a step, and start to analyse it. With `explain`, also find why it is lost."""
        self._move_to(index)
        self._task.start(partial(self._analyse_step, explain=explain))

    async def go_to_costly(self) -> None:
        """Show the next of the costliest steps, once there is one. The losing move is first."""
        self._task.stop()
        self.say("The Dealer is looking for the costliest move...  (Esc cancels)")
        mistake = await self._verdicts.mistake()
        if mistake is None and not self.costliest:
            await self._pricing.wait()
        steps = self.costliest
        if mistake is not None and mistake not in steps:  # it is suspect, though not proven lost
            steps = [mistake, *steps]
        if not steps:
            self.say(_FLAWLESS if self.prices.is_flawless else _NOTHING_PROVEN)
            return
        is_on_one = self.fork is None and self.index in steps
        following = steps[(steps.index(self.index) + 1) % len(steps) if is_on_one else 0]
        if self.fork is not None:
            self._load(self._played, None)
        self.go(following)

    def tell(self) -> None:
        """Give the better move for the current step."""
        self._mark_helped()
        self._told.add(self.index)
        self.go(self.index)

    def take_moment(self) -> Moment:
        """Return the current step's moment, to be tried. Raises InputError if it has none."""
        moment = self.prices.moment(self.index, self.game.unseen) if self.fork is None else None
        if moment is None:
            why = self._why_no_moment()
            raise InputError(f"There is no better move to try for step {self.index}: {why}")
        self._mark_helped()
        return moment

    def _why_no_moment(self) -> str:
        if self.fork is not None:
            return "this is the better line"
        price = self.price(self.index)
        if price is not None and price.is_best:
            return "it is a best move"
        return "its price is not exact" if self.is_costly(self.index) else "none is proven"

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
            self.say("The Dealer is looking for a better line...")
        elif self.index < self.fork:
            self._move_to(self.fork)
        self._task.start(play)

    def leave_better_line(self) -> None:
        """Return to the played game, at the step that the better line replaced."""
        if (fork := self.fork) is not None:
            self._load(self._played, None)
            self.go(fork + 1)

    def close(self) -> None:
        """Stop whatever analysis, pricing or playback is running."""
        self._task.stop()
        self._pricing.stop()

    async def wait(self) -> None:
        """Wait for the analysis, pricing or playback that is running to end."""
        await self._pricing.wait()
        await self._task.wait()

    def _load(self, history: History, fork: int | None) -> None:
        self.fork = fork
        self.game.load(history)

    def _move_to(self, index: int) -> None:
        self.loss = None
        self.game.go(max(0, min(self.last, index)))
        self.say("")

    def say(self, remark: str) -> None:
        """Show a remark in place of the comment, until another step is shown."""
        self._remark = remark
        self._changed()

    def _changed(self) -> None:
        self.broadcast(self.comment)

    # The game as it was played

    async def _analyse_step(self, *, explain: bool = True) -> None:
        index = self.index
        if self.fork is not None and index >= self.fork:
            self._comment_on_better_line()
            return
        is_lost = await self._verdicts.verdict(index) is Verdict.LOST
        if is_lost and index:  # the step before decides whether this one is fatal
            await self._verdicts.verdict(index - 1)
        self._changed()
        if is_lost and explain:
            self.loss = await self._why_lost()
            self._changed()

    async def _why_lost(self) -> Loss:
        state = self.game.history.state
        found = await self._verdicts.reachable(self.index)
        if found is None:
            return _UNEXPLAINED
        better = None
        if self.better:
            before = self.index - 1
            better = self.prices.states[before].position, self.prices.distances[before].line
        return loss_in_words(state.position, state.rules, found, self.game.face_down, better)

    # The better line

    async def _load_better_line(self) -> bool:
        """Find the better line, and show its start. Return whether there is one.

        It replaces the current step if that is costly, and otherwise the losing move. In a game
        with no losing move, it starts at the current step.
        """
        verdicts = self._verdicts
        mistake = self.index if self.is_costly(self.index) else await verdicts.mistake()
        fork = self.index if mistake is None else mistake - 1
        if fork < 0:
            is_lost = verdicts.cached(0) is Verdict.LOST
            why = "this deal was lost from the start" if is_lost else "no step is proven winnable"
            self.say(f"There is no better line: {why}")
            return False
        await verdicts.verdict(fork)
        self._better_line = self.prices.distances[fork].line
        if not self._better_line:
            is_won = self._played.state_at(fork).position.is_won
            self.say("The game is won here" if is_won else "The Dealer finds no line from here")
            return False
        self._mark_helped()
        self._told.add(fork + 1)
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
            self.say(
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
        self.say(words)

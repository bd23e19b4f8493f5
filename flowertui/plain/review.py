"""The review in plain mode, with its better moves, and trying or playing on from a step."""

from collections.abc import Callable
from copy import copy

from flowertui.dealer.review.review import Review
from flowertui.dealer.review.step_prices import Moment
from flowertui.dealer.review.summary import headlines, price_tag
from flowertui.model.errors import InputError, quote
from flowertui.model.history import History
from flowertui.plain.table import piles
from flowertui.session.commands import start_review
from flowertui.session.session import Session
from flowertui.solver import Verdict
from flowertui.solver.task import SolverTask

_PARTS_IN_CHART = 4


class PlainReview:
    """This carries out the review's commands. Each one that needs the solver runs in `task`."""

    def __init__(
        self,
        session: Session,
        task: SolverTask,
        write: Callable[..., None],
        try_moment: Callable[[Moment], None],
    ) -> None:
        self._session, self._task = session, task
        self._write, self._try_moment = write, try_moment

    def read_out(self) -> None:
        """Write the summary, a line for every step, and the reason wherever a loss begins.

        Someone else's game starts with its cards, which the player has not seen.
        """
        review = start_review(self._session)

        async def read() -> None:
            if visit := self._session.shared.visit:
                self._write(f"{visit.title}, {visit.game.history.start.rules.name}")
                review.go(0, explain=False)
                self._write(*piles(review.game, in_words=self._session.settings.words))
            await _price(review)
            self._write(*_summary(review))
            was_lost = False
            for index in range(review.last + 1):
                review.go(index, explain=not was_lost)
                await review.wait()
                await self._read_step(review, tell=review.is_fatal(index))
                was_lost = review.verdict(index) is Verdict.LOST
            if review.prices.costly():
                self._write("'try STEP' lets you find the better move, and 'better STEP' tells it.")
            if review.losing_step:
                self._write("'better' gives the better line, and 'from STEP' plays on from a step.")
            if visit:
                self._write("Those cards now count as helped. 'show' gives your own game.")

        self._task.start(read)

    def better(self, text: str) -> None:
        """Write a step's better move and line. With no step, those for the whole game."""
        step = self._step_in(text, "better") if text else None
        review = start_review(self._session)

        async def read() -> None:
            if step is not None or review.game.position.is_won:
                await _price(review, step)
            if step is not None:
                review.go(step)
                await review.wait()
                await self._read_step(review, tell=True)
                if review.better:
                    await self._read_better_line(review)
            elif review.game.position.is_won and review.costliest and not review.losing_step:
                for index in sorted(review.prices.costly()):
                    review.go(index)
                    await self._read_step(review, tell=True)
            else:
                await self._read_better_line(review)

        self._task.start(read)

    def try_again(self, text: str) -> None:
        """Set the moment before a step as an exercise. With no step, the costliest."""
        step = self._step_in(text, "try") if text else None
        review = start_review(self._session)

        async def set_exercise() -> None:
            await _price(review, step)
            steps = review.prices.costly() if step is None else [step]
            if not steps:
                self._write("No move of this game is proven to be wasted")
                return
            review.go(next(filter(review.prices.moment, steps), steps[0]), explain=False)
            await review.wait()
            try:
                self._try_moment(review.take_moment())
            except InputError as error:
                self._write(str(error))

        self._task.start(set_exercise)

    def play_from(self, text: str) -> None:
        """Start a helped game from the step that the player has typed."""
        history = copy(self._history)
        history.go(self._step_in(text, "from"))
        self._session.shared.play_from(history)

    @property
    def _history(self) -> History:
        visit = self._session.shared.visit
        return (visit.game if visit else self._session.game).history

    def _step_in(self, text: str, command: str) -> int:
        last = len(self._history.steps)
        if text not in map(str, range(last + 1)):
            given = f", not {quote(text)}" if text else ""
            raise InputError(f"{command} needs a step of the review, 0 to {last}{given}")
        return int(text)

    async def _read_step(self, review: Review, *, tell: bool) -> None:
        if tell and review.is_keeping_back:
            review.tell()
            await review.wait()
        self._write(review.comment)
        if review.why:
            self._write(f"Why: {review.why}")

    async def _read_better_line(self, review: Review) -> None:
        review.play_better(pause=None)
        await review.wait()
        if review.fork is None:
            self._write(review.comment)
            return
        self._write(f"After step {review.fork}:")
        for index in range(review.fork + 1, review.last + 1):
            review.go(index)
            await review.wait()
            self._write(review.comment)


async def _price(review: Review, step: int | None = None) -> None:
    review.start_pricing(step)
    await review.wait()


def _summary(review: Review) -> list[str]:
    """The summary, with figures in place of the chart, which a screen reader could not read."""
    lines = [f"Review: {'. '.join(headline)}" for headline in headlines(review.prices)]
    waste = [0] * _PARTS_IN_CHART
    for index in review.prices.costly():
        if (price := review.price(index)) and price.at_least:
            waste[(index - 1) * _PARTS_IN_CHART // review.last] += price.at_least
    if any(waste):
        lines.append(f"Proven waste in each quarter of the game: {', '.join(map(str, waste))}")
    worst = [
        f"step {index} ({price_tag(review.price(index)) or 'lost the game'})"
        for index in review.costliest
    ]
    return [*lines, f"Costliest: {', '.join(worst)}"] if worst else lines

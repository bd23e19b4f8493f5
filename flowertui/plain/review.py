"""The review in plain mode, with its better line and playing on from a step."""

from collections.abc import Callable

from flowertui.dealer.review.review import Review
from flowertui.model.errors import InputError, quote
from flowertui.session.switcher import Switcher
from flowertui.solver import Verdict

Write = Callable[[str], None]


async def read_out(review: Review, write: Write) -> None:
    """Write a line for every step, and the reason wherever a loss begins."""
    was_lost = has_mistake = False
    for index in range(review.last + 1):
        review.go(index, explain=not was_lost)
        await review.wait()
        write(review.comment)
        if review.loss:
            write(f"Why: {review.loss.words}")
        was_lost = review.verdict(index) is Verdict.LOST
        has_mistake |= review.better is not None
    if has_mistake:
        write("'better' gives the better line, and 'from STEP' plays on from a step.")


async def read_better_line(review: Review, write: Write) -> None:
    """Write the line that wins from before the losing move, a move to a line."""
    review.play_better(pause=None)
    await review.wait()
    if review.fork is None:
        write(review.comment)
        return
    write(f"After step {review.fork}:")
    for index in range(review.fork + 1, review.last + 1):
        review.go(index)
        await review.wait()
        write(review.comment)


def play_from(switcher: Switcher, step: str) -> None:
    """Start a helped game from the step that the player has typed."""
    last = len(switcher.game.history.steps)
    if step not in map(str, range(last + 1)):
        given = f", not {quote(step)}" if step else ""
        raise InputError(f"from needs a step of the review, 0 to {last}{given}")
    switcher.play_from(switcher.game.history.steps[: int(step)])

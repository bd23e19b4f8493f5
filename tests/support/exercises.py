"""A small ending with a known best move, and a pupil who types at a tutor with no screen."""

from flowertui.dealer.review.step_prices import Moment
from flowertui.learning.assignment import Wording
from flowertui.learning.best_move_puzzles import best_move_puzzle
from flowertui.learning.tutor import Tutor
from flowertui.model import VENUS
from flowertui.model.history import Step
from tests.support.cards import moves

ENDING = best_move_puzzle(VENUS, 1).position
BEST, WORSE = "JH-6", "TH-2"
MOMENT = Moment(ENDING, VENUS, Step(moves(WORSE)), 2, "Deal 600027, step 48")


async def play_carelessly(player):
    """Make the worse move in the ending, and then win in the fewest moves that it leaves."""
    await player.ask(WORSE)
    for move in (await player.session.pricer.distance(player.game.state)).line:
        assert player.game.play(move)
    await player.session.wait_idle()


class Pupil:
    """A `HeadlessPlayer` at a new tutor's table."""

    def __init__(self, player):
        self._session = player.session
        self.tutor = Tutor(self._session, Wording(lambda _, move: str(move), "Enter", "Esc", False))
        self._command_line = self.tutor.command_line({})

    async def ask(self, *lines):
        """Type each line and wait. Return all the words on show after the last."""
        tutor, messages = self.tutor, self._session.messages
        for line in lines:
            messages.clear()
            if line:
                self._command_line.run_line(line)
            else:
                tutor.proceed()
            await self._session.wait_idle()
        shown = [tutor.assignment.conclusion, tutor.remark] if tutor.is_open else []
        return " ".join([*messages.lines, *shown])

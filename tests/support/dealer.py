"""A position and a solver that put the Dealer in difficulty."""

from flowertui.solver import Result, Verdict
from tests.support.cards import table
from tests.support.sessions import CachingSolver

# Under Original rules the one empty bed is needed: putting the 9♥ there loses the game.
KNIFE_EDGE = table(
    ["JS 7H 9S TD", "JD TH 8S KS", "7D 8H KH 9D", "JH TS QH QS 9H", "7S 8D KD QD"], "QC KC"
)
LOSING_MOVE = "9h-6"


class Undecided(CachingSolver):
    """A solver that runs out of time on every position for which `beyond` is true."""

    def __init__(self, beyond):
        super().__init__()
        self.beyond = beyond

    def answer(self, request):
        if not self.beyond(request.position):
            return super().answer(request)
        guess = next(request.rules.moves(request.position))
        return Result(verdict=Verdict.UNKNOWN, reason="out of time", guess=guess)

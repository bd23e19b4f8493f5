"""This module draws deals at random."""

import random

from flowertui.dealer.analysis import Analyser, Effort
from flowertui.model import Deal, Rules, parse_deal
from flowertui.model.deals import EASY
from flowertui.model.history import History
from flowertui.solver import Limit, Verdict
from flowertui.solver.request import Priority

_MAX_DEAL_NUMBER = 999_999  # short enough to read out to a friend
_EFFORT_PER_DEAL = Effort(Limit(seconds=1), Priority.ASKED)
_MAX_DEALS_TRIED = 12


class Shuffler(random.Random):
    """A random number generator that can also draw deals."""

    def deal(self, prefix: str = "") -> Deal:
        """Return a deal with a random number. `prefix` begins its ID, as in `easy-`."""
        return parse_deal(f"{prefix}{self.randint(1, _MAX_DEAL_NUMBER)}")

    async def winnable_deal(self, rules: Rules, analyser: Analyser) -> Deal:
        """Return a random deal that the solver quickly proves winnable under `rules`."""
        for _ in range(_MAX_DEALS_TRIED):
            deal = self.deal()
            analysis = await analyser.analyse(History(deal, rules).start, _EFFORT_PER_DEAL)
            if analysis.verdict is Verdict.WINNABLE:
                return deal
        # So many failures suggest that the solver is not working. An easy deal needs no proof.
        return self.deal(EASY)

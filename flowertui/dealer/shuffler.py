"""Deals drawn at random, and of those, ones that can be won."""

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
    def deal(self, prefix: str = "") -> Deal:
        return parse_deal(f"{prefix}{self.randint(1, _MAX_DEAL_NUMBER)}")

    async def winnable_deal(self, rules: Rules, analyser: Analyser) -> Deal:
        for _ in range(_MAX_DEALS_TRIED):
            deal = self.deal()
            analysis = await analyser.analyse(History(deal, rules).start, _EFFORT_PER_DEAL)
            if analysis.verdict is Verdict.WINNABLE:
                return deal
        return self.deal(EASY)  # the solver is out of order, and these need none

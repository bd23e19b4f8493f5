"""This module supplies deals of a chosen grade without a wait.

They come from a table that ships with the game. When the player has used that up, random deals are
graded in the background, one ahead of need.
"""

from functools import cache, partial
from pathlib import Path

from flowertui.dealer.shuffler import Shuffler
from flowertui.model import Deal, Rules, parse_deal
from flowertui.model.grades import GRADES, Grade, Rating
from flowertui.solver.client import Priority, Request, SolverClient
from flowertui.solver.request import Question
from flowertui.solver.result import Limit, rating_in
from flowertui.solver.task import SolverTask, TaskTracker
from flowertui.storage.games import GameStore

_RATINGS_FILE = Path(__file__).with_name("graded_deals.tsv")
_LIMIT_PER_DEAL = Limit(states=100_000)
_MAX_DEALS_TRIED = 40


@cache
def shipped_ratings(rules: str) -> dict[str, Rating]:
    """Return the shipped ratings for a rule set, by deal ID.

    `scripts/grade_deals.py` writes the file that holds them.
    """
    heading, *rows = (line.split("\t") for line in _RATINGS_FILE.read_text("ascii").splitlines())
    column = heading.index(rules)
    cells = ((row[0], *row[column].split()) for row in rows if row[column] != "-")
    return {deal: Rating(GRADES[grade], int(par)) for deal, grade, par in cells}


class GradedDeals:
    """Draws deals of a chosen grade, and avoids those that the player has already had."""

    def __init__(
        self, store: GameStore, client: SolverClient, shuffler: Shuffler, tasks: TaskTracker
    ) -> None:
        self._store, self._client, self._shuffler = store, client, shuffler
        self._drawn: set[str] = set()
        self._graded_ahead: dict[tuple[str, Grade], tuple[Deal, Rating]] = {}
        self.task = SolverTask(tasks)

    def draw(self, rules: Rules, grade: Grade) -> tuple[Deal, Rating]:
        """Return a deal of `grade` with its rating. A deal repeats only if no new one is ready."""
        ratings = {d: r for d, r in shipped_ratings(rules.id).items() if r.grade is grade}
        seen = self._drawn | {record.deal for record in self._store.played_of(ratings)}
        fresh = [deal for deal in ratings if deal not in seen]
        name = self._shuffler.choice(fresh or list(ratings))
        self._drawn.add(name)
        drawn = self._graded_ahead.pop((rules.id, grade), None) or (parse_deal(name), ratings[name])
        if len(fresh) <= 1:
            self.task.start(partial(self._grade_ahead, rules, grade))
        return drawn

    async def _grade_ahead(self, rules: Rules, grade: Grade) -> None:
        """Grade random deals until one has `grade`, and keep that one for the next draw."""
        for _ in range(_MAX_DEALS_TRIED):
            deal = self._shuffler.deal()
            request = Request(
                deal.position, rules, _LIMIT_PER_DEAL, Priority.IDLE, question=Question.GRADE
            )
            rating = rating_in(await self._client.solve(request))
            if rating and rating.grade is grade:
                self._graded_ahead[rules.id, grade] = deal, rating
                return

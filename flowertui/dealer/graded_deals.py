"""Deals of a chosen grade, at once: from a shipped table, and then from grading ahead."""

from functools import cache, partial
from pathlib import Path

from flowertui.dealer.shuffler import Shuffler
from flowertui.model import Deal, Rules, parse_deal
from flowertui.model.grades import GRADES, Grade, Rating
from flowertui.solver import Limit
from flowertui.solver.client import Priority, Request, SolverClient
from flowertui.solver.request import Question
from flowertui.solver.result import rating_in
from flowertui.solver.task import SolverTask, TaskTracker
from flowertui.storage.games import GameStore

_RATINGS_FILE = Path(__file__).with_name("graded_deals.tsv")
_LIMIT_PER_DEAL = Limit(states=100_000)
_MAX_DEALS_TRIED = 40


@cache
def shipped_ratings(rules: str) -> dict[str, Rating]:
    """By deal. `scripts/grade_deals.py` writes the table."""
    heading, *rows = (line.split("\t") for line in _RATINGS_FILE.read_text("ascii").splitlines())
    column = heading.index(rules)
    cells = ((row[0], *row[column].split()) for row in rows if row[column] != "-")
    return {deal: Rating(GRADES[grade], int(par)) for deal, grade, par in cells}


class GradedDeals:
    def __init__(
        self, store: GameStore, client: SolverClient, shuffler: Shuffler, tasks: TaskTracker
    ) -> None:
        self._store, self._client, self._shuffler = store, client, shuffler
        self._drawn: set[str] = set()
        self._graded_ahead: dict[tuple[str, Grade], tuple[Deal, Rating]] = {}
        self.task = SolverTask(tasks)

    def draw(self, rules: Rules, grade: Grade) -> tuple[Deal, Rating]:
        """One that the player has not played. Only if none is ready does an old one come again."""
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
        for _ in range(_MAX_DEALS_TRIED):
            deal = self._shuffler.deal()
            request = Request(
                deal.position, rules, _LIMIT_PER_DEAL, Priority.IDLE, question=Question.GRADE
            )
            rating = rating_in(await self._client.solve(request))
            if rating and rating.grade is grade:
                self._graded_ahead[rules.id, grade] = deal, rating
                return

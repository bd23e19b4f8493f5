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

TABLE = Path(__file__).with_name("graded_deals.tsv")
_SCREENING, _MOST_SCREENED = Limit(states=100_000), 40


@cache
def shipped_ratings(rules: str) -> dict[str, Rating]:
    """By deal. `scripts/grade_deals.py` writes the table."""
    heading, *rows = (line.split("\t") for line in TABLE.read_text(encoding="ascii").splitlines())
    column = heading.index(rules)
    cells = ((row[0], *row[column].split()) for row in rows if row[column] != "-")
    return {deal: Rating(GRADES[grade], int(par)) for deal, grade, par in cells}


class GradedDeals:
    def __init__(
        self, store: GameStore, client: SolverClient, shuffler: Shuffler, tasks: TaskTracker
    ) -> None:
        self._store, self._client, self._shuffler = store, client, shuffler
        self._drawn: set[str] = set()
        self._ahead: dict[tuple[str, Grade], tuple[Deal, Rating]] = {}
        self.task = SolverTask(tasks)

    def draw(self, rules: Rules, grade: Grade) -> tuple[Deal, Rating]:
        """One that the player has not played. Only if none is ready does an old one come again."""
        table = {d: r for d, r in shipped_ratings(rules.id).items() if r.grade is grade}
        met = self._drawn | {record.deal for record in self._store.played_of(table)}
        fresh = [deal for deal in table if deal not in met]
        name = self._shuffler.choice(fresh or list(table))
        self._drawn.add(name)
        drawn = self._ahead.pop((rules.id, grade), None) or (parse_deal(name), table[name])
        if len(fresh) <= 1:
            self.task.start(partial(self._grade_ahead, rules, grade))
        return drawn

    async def _grade_ahead(self, rules: Rules, grade: Grade) -> None:
        for _ in range(_MOST_SCREENED):
            deal = self._shuffler.deal()
            asked = Request(
                deal.position, rules, _SCREENING, Priority.IDLE, question=Question.GRADE
            )
            rating = rating_in(await self._client.solve(asked))
            if rating and rating.grade is grade:
                self._ahead[rules.id, grade] = deal, rating
                return

"""Grades and par: dealing by grade, telling a deal's grade, and grading a win."""

from collections.abc import Callable
from functools import partial

from flowertui.dealer.graded_deals import GradedDeals
from flowertui.dealer.shuffler import Shuffler
from flowertui.model import Deal, InputError, Position, Rules
from flowertui.model.errors import quote
from flowertui.model.events import Dealt, Event, Won
from flowertui.model.game import Game
from flowertui.model.grades import GRADES, Rating
from flowertui.model.messages import MessageLog, StatusChanged
from flowertui.model.wording import plural
from flowertui.solver.client import Priority, Request, SolverClient
from flowertui.solver.request import Question
from flowertui.solver.result import Limit, Result, Verdict, rating_in
from flowertui.solver.task import SolverTask, TaskTracker
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

ANY = "any"
_LIMIT_WHEN_ASKED = Limit(seconds=15)


class Grader:
    """The grader knows the grade and par of the deal on the table.

    A grade tells that a deal can be won, so it is kept back until the player asks or wins.
    """

    def __init__(
        self,
        game: Game,
        record: Callable[[], Record],
        store: GameStore,
        client: SolverClient,
        messages: MessageLog,
        shuffler: Shuffler,
        tasks: TaskTracker,
    ) -> None:
        self._game, self._record, self._store = game, record, store
        self._client, self._messages = client, messages
        self.deals = GradedDeals(store, client, shuffler, tasks)
        self._known: dict[tuple[Position, Rules], Rating] = {}
        self.task = SolverTask(tasks)  # grading the game that has just been won
        game.listen(self._on_game_event)

    def draw(self, rules: Rules, asked: str, usual: str) -> Deal | None:
        """A deal of the grade `asked`, or else of the `usual` one. None if any deal will do."""
        word = asked.strip().lower() or usual
        if word not in (ANY, *GRADES):
            raise InputError(f"{quote(asked)} is no grade; choose from {', '.join(GRADES)}, {ANY}")
        if word == ANY or not (rules.has_grades or asked):
            return None
        if not rules.has_grades:
            raise InputError(_no_grades(rules))
        deal, rating = self.deals.draw(rules, GRADES[word])
        self._known[deal.position, rules] = rating
        self._messages.say(_in_words(deal, rules, rating))
        return deal

    async def tell(self) -> None:
        """Say the grade and par of the deal on the table, or why it has none."""
        deal, rules = self._game.history.deal, self._game.rules
        if not rules.has_grades:
            self._messages.say(_no_grades(rules))
            return
        if (deal.position, rules) not in self._known:
            result = await self._ask(deal, rules, _LIMIT_WHEN_ASKED, Priority.ASKED)
            if result.verdict is Verdict.LOST:
                lost = f"it is lost from the start under {rules.short_name} rules"
                self._messages.say(f"{deal.title} has no grade: {lost}")
                return
            if not rating_in(result):
                why = result.reason or "the solver is out of order"
                self._messages.say(f"The Dealer gave up, and has no grade: {why}")
                return
        self._messages.say(_in_words(deal, rules, self._known[deal.position, rules]))

    @property
    def against_par(self) -> str | None:
        """How the win on the table compares with par; None if there is no such win, or no par."""
        game = self._game
        rating = self._known.get((game.history.deal.position, game.rules))
        if not (rating and self._is_fair_win):
            return None
        over = game.history.state.moves - rating.par
        margin = f"{abs(over)} {'over' if over > 0 else 'under'}"
        return f"{margin if over else 'Level with'} par {rating.par} on a {rating.grade.value} deal"

    @property
    def _is_fair_win(self) -> bool:
        """Whether the game is won under one rule set throughout, as par requires."""
        game = self._game
        return game.rules.has_grades and self._record().is_won_under_one_rule_set(game.history)

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, Won | Dealt) and self._is_fair_win:
            deal, rules, record = self._game.history.deal, self._game.rules, self._record()
            if rating := self._known.get((deal.position, rules)) or record.rating:
                self._known[deal.position, rules] = rating
                self._store.set_rating(record, rating)
            else:
                self.task.start(partial(self._grade_win, deal, rules, record))

    async def _grade_win(self, deal: Deal, rules: Rules, record: Record) -> None:
        if rating := rating_in(await self._ask(deal, rules, Limit(), Priority.BACKGROUND)):
            self._store.set_rating(record, rating)
            self._messages.broadcast(StatusChanged())

    async def _ask(self, deal: Deal, rules: Rules, limit: Limit, priority: Priority) -> Result:
        result = await self._client.solve(
            Request(
                deal.position, rules, limit, priority, known_line=deal.line, question=Question.GRADE
            )
        )
        if rating := rating_in(result):
            self._known[deal.position, rules] = rating
        return result


def _no_grades(rules: Rules) -> str:
    why = ": every deal can be won" if rules.is_always_winnable else ""
    return f"{rules.name} has no grades and no par{why}"


def _in_words(deal: Deal, rules: Rules, rating: Rating) -> str:
    graded = f"{deal.title} is {rating.grade.value} under {rules.short_name} rules"
    return f"{graded}. Par is {plural(rating.par, 'move')}"

"""The daily deal on the table, and the goal that replaces a win if it cannot be won."""

from collections.abc import Callable
from datetime import date
from functools import partial

from flowertui.model import Position, Rules
from flowertui.model.events import Dealt, Event, MoveRefused
from flowertui.model.game import Game
from flowertui.model.messages import DayLost, MessageLog, StatusChanged, Topic
from flowertui.model.rules import RULE_SETS
from flowertui.model.wording import plural
from flowertui.results.backfill import solve_daily, solve_missed_days
from flowertui.results.streaks import daily_heading, day_of
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority, Request, SolverClient
from flowertui.solver.request import Question
from flowertui.solver.task import SolverTask, TaskTracker
from flowertui.storage.day_record import DayRecord
from flowertui.storage.games import GameStore

_LIMIT_FOR_VERDICT = Limit(states=1_000_000, seconds=15)
_LIMIT_FOR_GOAL = Limit(states=30_000)


class Daily:
    """This finds out whether the daily deal on the table can be won.

    If it cannot, the player is told, and plays for the most cards home instead.
    """

    def __init__(
        self,
        game: Game,
        store: GameStore,
        client: SolverClient,
        messages: MessageLog,
        today: Callable[[], date],
        tasks: TaskTracker,
    ) -> None:
        # The deal on the table, once proven lost under its rules.
        self.lost: DayRecord | None = None
        self.task = SolverTask(tasks)  # finds that out
        self.missed_days_task = SolverTask(tasks)  # finds out the same of missed days
        self._game, self._store, self._client, self._messages = game, store, client, messages
        self._today = today
        self._start: tuple[date, Rules] | None = None
        game.listen(self._on_game_event)

    def heading_lines(self) -> list[str]:
        """The day and the progress, as plain mode's line above the table; none for other deals."""
        title = daily_heading(self._game.history.deal, self._today())
        return [", ".join(filter(None, (title, self.progress)))] if title else []

    @property
    def progress(self) -> str | None:
        """How many cards are home, out of the goal. None unless the deal is lost."""
        if not self.lost:
            return None
        home = _cards_home(self._game.position)
        return f"Home {home} of {self.lost.goal}" if self.lost.goal else f"Home {home}"

    def take_announcement(self) -> str | None:
        """Withdraw the message that the deal is lost, for an interface that shows a dialog instead.

        It returns the dialog's text, or None if the player has moved or pressed a key since.
        """
        if not self.lost or self._game.history.state.moves:
            return None
        if not self._messages.withdraw(Topic.LOST_DAY):
            return None
        return _bad_news(self.lost, self._today())

    def solve_missed_days(self) -> None:
        """Start finding out whether the days that would end a streak could have been won."""

        async def work() -> None:
            async for _ in solve_missed_days(self._store, self._client, self._today()):
                pass

        if not self.missed_days_task.is_running:
            self.missed_days_task.start(work)

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, MoveRefused):
            return
        day = day_of(self._game.history.deal.id, self._today())
        start = (day, rules) if day and (rules := self._rules_throughout()) else None
        if start != self._start or isinstance(event, Dealt):
            self.task.stop()
            self._start, self.lost = start, None
            if start:
                self.task.start(partial(self._solve_start, *start))
        self._record_best()

    def _rules_throughout(self) -> Rules | None:
        """The rules of every move so far; None if they differ, so that no verdict applies."""
        history = self._game.history
        rules = history.state.rules
        return rules if history.rules_moved_under(history.cursor) <= {rules} else None

    async def _solve_start(self, day: date, rules: Rules) -> None:
        known = self._store.days.find(day, rules.id)
        if not known or known.verdict == Verdict.UNKNOWN.value:
            known = await solve_daily(self._store, self._client, day, rules, _LIMIT_FOR_VERDICT)
        if known.is_lost:
            self.lost = known if known.goal else await self._with_goal(known, rules)
            self._messages.say(self._offer(self.lost, rules), Topic.LOST_DAY)
            self._messages.broadcast(DayLost())
            self._record_best()
        self.solve_missed_days()

    async def _with_goal(self, day: DayRecord, rules: Rules) -> DayRecord:
        position = self._game.history.deal.position
        result = await self._client.solve(
            Request(
                position, rules, _LIMIT_FOR_GOAL, Priority.BACKGROUND, question=Question.MOST_HOME
            )
        )
        day = day._replace(goal=_cards_home(rules.play(position, result.moves)))
        self._store.days.save(day)
        return day

    def _offer(self, day: DayRecord, rules: Rules) -> str:
        offer = f"{goal_in_words(day)}, or change to {gentler_than(rules)[0].short_name} rules"
        return f"{_bad_news(day, self._today())}\n{offer} with {self._messages.how('rules')}"

    def _record_best(self) -> None:
        home = _cards_home(self._game.position)
        if not self.lost or home <= self.lost.home:
            return
        was_short = self.lost.home < self.lost.goal
        self.lost = self.lost._replace(home=home)
        self._store.days.save(self.lost)
        if was_short and home >= self.lost.goal:
            self._messages.say(f"Goal reached: {plural(home, 'card')} home")
        self._messages.broadcast(StatusChanged())


def gentler_than(rules: Rules) -> list[Rules]:
    """The rule sets that are gentler than `rules`, the nearest first."""
    all_rules = list(RULE_SETS.values())
    return all_rules[all_rules.index(rules) + 1 :]


def goal_in_words(day: DayRecord) -> str:
    return "Play for the most cards home" + (f" (goal: {day.goal})" if day.goal else "")


def _bad_news(day: DayRecord, today: date) -> str:
    whose = "Today's deal" if day.day == today else "This daily deal"
    rules = RULE_SETS[day.rules].short_name
    return f"{whose} cannot be won under {rules} rules. It breaks no streak."


def _cards_home(position: Position) -> int:
    return sum(map(len, position.foundations))

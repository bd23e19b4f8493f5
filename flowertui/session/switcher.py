"""Starting, resuming and restarting games, and the undo that returns to the game before."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import islice

from flowertui.dealer.activity import Activity, ActivityRunner
from flowertui.dealer.analysis import Analyser
from flowertui.dealer.grader import ANY, Grader
from flowertui.dealer.shuffler import Shuffler
from flowertui.model import Deal, InputError, Rules, format_board, parse_deal, parse_rules
from flowertui.model.deals import EASY, daily_id
from flowertui.model.events import Event, MoveDone, MoveRefused
from flowertui.model.game import Game
from flowertui.model.grades import GRADES, Grade
from flowertui.model.history import History
from flowertui.model.messages import MessageLog
from flowertui.model.wording import plural
from flowertui.results.streaks import day_of
from flowertui.session.autosave import Autosave
from flowertui.session.preferences import Preferences
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

# A kind of deal is one of these, `any`, or a grade.
WINNABLE_KIND = "winnable"
EASY_KIND = "easy"
_MOST_RECENT_GAMES = 500  # an older game still resumes by its deal or its board
# A held key first repeats after up to 0.7 s, and a slow link adds a little.
_HELD_KEY_SECONDS = 0.9


@dataclass
class Switcher:
    """The switcher decides which game is on the table. The one that it replaces is kept."""

    game: Game
    autosave: Autosave
    store: GameStore
    preferences: Preferences
    messages: MessageLog
    activity: ActivityRunner
    analyser: Analyser
    grader: Grader
    shuffler: Shuffler
    today: Callable[[], date]
    # When the key being acted on arrived. An interface whose keys cannot repeat leaves it None.
    pressed_at: float | None = None
    _just_left: Record | None = None  # the game that an undo would return to
    _returned_at: float | None = None  # when the undo that did so was pressed, or last repeated

    # New games

    async def open_first(self, deal: Deal | None, rules: Rules | None, *, new: bool) -> None:
        """Resume the latest game that matches, or else start one."""
        if new or not self.resume(deal, rules):
            deal = deal or self._graded_deal() or self._newcomers_deal(rules or self._default_rules)
            self.start(deal or await self._random_deal(), rules)

    def start(self, deal: Deal, rules: Rules | None = None) -> None:
        """Start a game of `deal`, and say what became of the one that was under way."""
        self.finish_before_leaving()
        fate = "is kept" if self.game.is_under_way and self.autosave.try_save() else None
        if self.game.is_under_way and self.store.has_pending:
            fate = "is not saved yet"
        left = self.autosave.record
        history = History(deal, rules or self._default_rules)
        self.autosave.switch(Record.new(history, self.today()), history)
        if fate:
            self._just_left = left
            how = self.messages.how
            self.messages.say(
                f"{left.title} {fate}: {how('undo')} now, or {how('recent')}, reopens it"
            )

    def restart(self) -> None:
        """Start this deal again. The first try is kept."""
        self.start(self.game.history.deal, self.game.rules)

    def start_named(self, deal: Deal, rules: Rules | None = None) -> None:
        """Start a deal that the player has named, unless it is a daily deal that they have won."""
        rules = rules or self._default_rules
        tries = self._daily_tries(deal, rules)
        if not (any(record.is_won for record in tries) and self.resume(deal, rules)):
            self.start(deal, rules)

    def start_daily(self, day: date | None = None) -> None:
        """Open the player's latest game of a day's deal, or else start one."""
        deal = parse_deal(daily_id(day or self.today()))
        if not self.resume(deal):
            self.start(deal)

    def start_random(self, grade: str = "") -> None:
        """Start a random deal, of `grade` or of the kind that the settings ask for."""
        if deal := self._graded_deal(grade):
            self.start(deal)
        else:
            self.start_kind(self._ungraded_kind, self._default_rules)

    def start_easy(self) -> None:
        self.start_kind(EASY_KIND, self._default_rules)

    def start_kind(self, kind: str, rules: Rules) -> None:
        """Start a random deal of that kind, whatever the settings ask for."""

        async def start_winnable() -> None:
            self.start(await self.shuffler.winnable_deal(rules, self.analyser), rules)

        if kind == WINNABLE_KIND:
            self.activity.run(Activity.DEALING, start_winnable)
        elif kind == EASY_KIND:
            self.start(self.shuffler.deal(EASY), rules)
        else:
            self.start(self.grader.draw(rules, kind, ANY) or self.shuffler.deal(), rules)

    def usual_kind(self) -> str:
        """The kind of deal that the settings ask for."""
        grade = self.preferences.settings.difficulty
        return grade if grade != ANY and self._default_rules.has_grades else self._ungraded_kind

    def make_default(self, rules: Rules, kind: str | None = None) -> None:
        """Store the rules of new deals, and their kind if one is given. It cannot be `easy`."""
        self.preferences.change("rules", rules.id)
        if kind in GRADES:
            self.preferences.change("difficulty", kind)
        elif kind:
            self.preferences.change("winnable_only", kind == WINNABLE_KIND)
            if rules.has_grades:
                self.preferences.change("difficulty", ANY)
        which = f"{kind}, and " if kind and kind != ANY else ""
        self.messages.say(f"New deals will be {which}played under {rules.short_name} rules")

    def play_from(self, reviewed: History, *, is_shared: bool = False) -> None:
        """Start a helped game that stands where `reviewed` does. The present game is kept.

        A game that begins with someone else's moves is borrowed, and never has a result.
        """
        from flowertui.dealer.review.replay import branch  # the first screen does not need it

        history = branch(reviewed, reviewed.done)
        if history.state.position.is_won:
            raise InputError("The game is won here: go back a step to play on")
        self.finish_before_leaving()
        seconds = 0 if is_shared else self.autosave.clock.seconds
        is_borrowed = bool((is_shared or self.autosave.record.borrowed) and history.state.moves)
        fresh = replace(Record.new(history, self.today()), helped=True, seconds=seconds)
        self._just_left = None
        self.autosave.mark_helped(fresh.board)
        self.autosave.switch(replace(fresh, borrowed=is_borrowed), history)
        standing = "outside your results" if is_borrowed else "with help"
        self.messages.say(
            f"Playing on from move {history.state.moves}, {standing}."
            f" {self.messages.how('recent')} has the first game"
        )

    @property
    def _default_rules(self) -> Rules:
        return parse_rules(self.preferences.settings.rules)

    @property
    def _ungraded_kind(self) -> str:
        return WINNABLE_KIND if self.preferences.settings.winnable_only else ANY

    def _graded_deal(self, grade: str = "") -> Deal | None:
        return self.grader.draw(self._default_rules, grade, self.preferences.settings.difficulty)

    def _newcomers_deal(self, rules: Rules) -> Deal | None:
        """A gentle deal if no game is stored, or else None. Its grade is not announced."""
        if not rules.has_grades or self.store.has_played() or self.store.unfinished(None, None):
            return None
        deal, _ = self.grader.deals.draw(rules, Grade.GENTLE)
        return deal

    async def _random_deal(self) -> Deal:
        if not self.preferences.settings.winnable_only:
            return self.shuffler.deal()
        return await self.shuffler.winnable_deal(self._default_rules, self.analyser)

    # Saved games

    def resume(self, deal: Deal | None, rules: Rules | None = None) -> bool:
        """Reopen the latest unfinished game that matches, and say whether there was one.

        Of a daily deal it is the latest game with a step, even if that is won.
        """
        board = format_board(deal.position) if deal else None
        games = self._daily_tries(deal, rules) if deal else []
        games += self.store.unfinished(board, rules.id if rules else None)
        reopened = next(filter(self.reopen, games), None)  # a damaged one is passed over
        if reopened and reopened.finished:
            whose = "today's" if reopened.deal == daily_id(self.today()) else "that day's"
            share = self.messages.how("share")
            self.messages.say(f"You have won {whose} deal. {share} gives the result")
        return reopened is not None

    def _daily_tries(self, deal: Deal, rules: Rules | None) -> list[Record]:
        """The games with a step of `deal`, latest first; none unless it has been a daily deal."""
        if not (deal.id and day_of(deal.id, self.today())):
            return []
        return [
            record
            for record in self.store.tries_of(deal.id)
            if record.steps and (not rules or rules.id in (record.rules, record.first_rules))
        ]

    def finish_before_leaving(self) -> None:
        """Collect the last cards if that is all that is left to do, so that the win counts."""
        if self.game.is_under_way and self.game.can_finish and not self.autosave.is_taken_over:
            self.game.collect()
            won = self.autosave.record
            self.messages.say(
                f"{won.title} is finished for you: won in {plural(won.moves, 'move')}"
            )

    def other_games(self) -> Iterator[Record]:
        """The recent games. The one on the table is among them only if it has been taken over."""
        current = None if self.autosave.is_taken_over else self.autosave.record.id
        return (record for record in self.store.recent() if record.id != current)

    def recent_games(self) -> list[Record]:
        """The list that the player chooses from. Raises InputError if it would be empty."""
        if games := list(islice(self.other_games(), _MOST_RECENT_GAMES)):
            return games
        raise InputError("There are no other recent games")

    def reopen_recent(self, number: str) -> None:
        games = {str(n): record for n, record in enumerate(self.recent_games(), 1)}
        if number not in games:
            raise InputError(f"choose a recent game from 1 to {len(games)}")
        self.reopen(games[number])

    def reopen(self, record: Record) -> bool:
        """Put a saved game on the table, and take it over. Returns False if it is damaged."""
        if record.id == self.autosave.record.id:
            self.autosave.save_clock()
        else:
            self.finish_before_leaving()
        try:
            history = record.replay()
            if (latest := self.store.take_over(record)) != record:
                record, history = latest, latest.replay()
        except InputError as error:
            self.messages.say(f"The saved {record.title} is damaged, and is left as it is: {error}")
            return False
        self._just_left = None
        self.autosave.switch(record, history)
        if history.cursor and not record.finished:
            self.messages.say(f"Resumed. The last move was {history.done[-1].label}")
        return True

    # Undo, which can cross from one game to another

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo or bool(self._just_left and not self.game.history.steps)

    def undo(self) -> None:
        """Undo a step. In a new game with no moves yet, return to the previous game.

        Undos that follow such a return without a pause are a held key, and are dropped.
        """
        if self._is_undo_held:
            self._returned_at = self.pressed_at
            undo = self.messages.how("undo")
            self.messages.say(f"Back in the game you left. After a pause, {undo} goes on")
        elif self._just_left and not self.game.history.steps:
            self.reopen(self._just_left)
            self._returned_at = self.pressed_at
        else:
            self.game.undo()

    def on_game_event(self, event: Event) -> None:
        if not isinstance(event, MoveRefused):
            self._returned_at = None
        if isinstance(event, MoveDone):
            self._just_left = None

    @property
    def _is_undo_held(self) -> bool:
        if self.pressed_at is None or self._returned_at is None:
            return False
        return self.pressed_at - self._returned_at < _HELD_KEY_SECONDS

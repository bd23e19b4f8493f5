"""The ranking decides which wins go on a host's leaderboard, and formats the standings."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import TYPE_CHECKING, Any, Protocol

from flowertui.model import InputError
from flowertui.model.deals import daily_id
from flowertui.model.events import Dealt, Event
from flowertui.model.messages import MessageLog
from flowertui.model.rules import RULE_SETS
from flowertui.model.wording import minutes, stopwatch
from flowertui.results.streaks import ONE_DAY, day_of
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import Leaderboard, Standing

NO_NAME = "-"
_RETRY_SECONDS = 2
_ROWS_FOR_A_DAY = 20
_ROWS_FOR_YESTERDAY = 3
_GUESTS = "Guests are not ranked. Come with an SSH key to be on the day's board"


class CurrentRecord(Protocol):
    """This is what keeps the record of the game on the table, as the autosave does."""

    record: Record

    def amend(self, **fields: Any) -> None: ...


@dataclass
class Ranking:
    """A ranking enters one player's wins on the leaderboard, and reads the board out.

    Only a hosted game has a board. Without one, whatever needs it raises InputError. A win that
    belongs on the board is marked so in the player's own store, so its entry can be tried again.
    """

    board: "Leaderboard | None"
    current: CurrentRecord
    store: GameStore
    messages: MessageLog
    today: Callable[[], date]
    wall_clock: Callable[[], datetime] = datetime.now
    _was_won: bool = False  # the game on the table had been won before the last event
    _retry: asyncio.TimerHandle | None = None

    def on_game_event(self, event: Event) -> None:
        """At the first win of a daily deal, put it on the board or say why not."""
        win = self.current.record
        is_first_win = win.is_won and not self._was_won and not isinstance(event, Dealt)
        self._was_won = win.is_won
        if not (is_first_win and self.board and (day := day_of(win.deal, self.today()))):
            return
        others = [each for each in self.store.tries_of(daily_id(day)) if each.id != win.id]
        why_not = _why_unranked(win, others, day, self.today()) if self.board.player else _GUESTS
        if why_not:
            self.messages.say(f"You won! {why_not}")
            return
        seconds = (win.won_seconds or 0) + sum(each.seconds for each in others)
        self.current.amend(ranked_seconds=seconds)
        try:
            self._enter(self.current.record)
            self.messages.say(f"You won! {self._placing(win.rules)}")
        except InputError as error:
            self.messages.say(f"You won! {error}. Your win will be entered when it can be")
            self._retry_soon()

    def enter_wins(self) -> None:
        """Enter the ranked wins of today and yesterday. One that is there already stands."""
        if not self.can_be_named:
            return
        days = (self.today() - ONE_DAY, self.today())
        games = [*self.store.played_of([daily_id(day) for day in days]), self.current.record]
        try:
            for win in games:
                if win.ranked_seconds is not None and win.day in map(str, days):
                    self._enter(win)
        except InputError:
            self._retry_soon()

    def close(self) -> None:
        """Make a last try at any entry that is waiting."""
        if self._retry:
            self.enter_wins()
            self._retry.cancel()

    def _enter(self, win: Record) -> None:
        day, rules = date.fromisoformat(win.day), win.played_rules or win.rules
        self.hosts_board().enter(day, rules, win.won_moves or 0, win.ranked_seconds or 0)

    def _retry_soon(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self.enter_wins)

    def choose_name(self, text: str) -> None:
        board = self.hosts_board()
        if not board.player:
            raise InputError(_GUESTS)
        if not text:
            self.messages.say(self.own_line())
        elif text.strip() == NO_NAME:
            board.drop_name()
            self.messages.say("You are no longer on the day's board")
        else:
            self.messages.say(f"On the day's board you are {board.take_name(text)}")

    @property
    def can_be_named(self) -> bool:
        return bool(self.board and self.board.player)

    def own_line(self, key: str = "") -> str:
        """The player's name on the board, or how to get one: by `key`, or else by the command."""
        board = self.hosts_board()
        if not board.player:
            return _GUESTS
        if name := board.name():
            return f"On the day's board you are {name}"
        return f"To be ranked, choose a name with {key or self.messages.how('name')}"

    def board_lines(self) -> list[str]:
        """Today's standings and yesterday's. Only the headings start at the margin."""
        self.enter_wins()
        return self.lines_of(self.today())

    def lines_of(self, day: date) -> list[str]:
        """A day's standings. Today's are followed by yesterday's best, and by when the day ends."""
        board, today = self.hosts_board(), self.today()
        if day != today:
            is_yesterday = day == today - ONE_DAY
            heading = "Yesterday" if is_yesterday else str(day)
            why = "Nobody won it." if is_yesterday else "The board keeps only two days."
            lines = list(_day_lines(heading, board.standings(day), _ROWS_FOR_A_DAY))
            return lines or [heading, f" {why}"]
        lines = list(_day_lines("Today", board.standings(today), _ROWS_FOR_A_DAY))
        lines = lines or ["Today", " Nobody has won the daily deal yet.", ""]
        lines += _day_lines("Yesterday", board.standings(today - ONE_DAY), _ROWS_FOR_YESTERDAY)
        return [*lines, f" {self._end_of_day()}"]

    def _end_of_day(self) -> str:
        now = self.wall_clock().astimezone()
        midnight = datetime.combine(now.date() + ONE_DAY, time()).astimezone()
        return f"Today ends in {minutes((midnight - now).total_seconds())}, at 00:00 {midnight:%Z}"

    def _placing(self, rules: str) -> str:
        how = self.messages.how
        rivals = [row for row in self.hosts_board().standings(self.today()) if row.rules == rules]
        for place, standing in enumerate(rivals, 1):
            if standing.is_own:
                return f"That is place {place} of {len(rivals)} today: {how('board')} shows them"
        return f"{how('name')} puts you on the day's board"

    def hosts_board(self) -> "Leaderboard":
        """The host's leaderboard. Raises InputError if there is no host."""
        if not self.board:
            raise InputError("Only a host keeps a day's board: see flowertui serve --help")
        return self.board


def _why_unranked(win: Record, others: Sequence[Record], day: date, today: date) -> str | None:
    """Why a win of that day's deal is not ranked, given the player's other games of it."""
    played = [each for each in (win, *others) if each.played_rules]
    if day != today:
        why = "that day ended before you won" if win.day == str(day) else "its day is over"
    elif any(each.day < str(day) for each in played):
        why = "you played this deal before its day"
    elif win.helped:
        why = "you have had help with these cards"
    elif win.rules_changed:
        why = "the rules changed during the game"
    elif any(each.is_won and each.played_rules == win.rules for each in others):
        why = "only your first win under these rules counts"
    else:
        return None
    return f"Not ranked on the day's board: {why}"


def _day_lines(day: str, standings: Sequence["Standing"], most: int) -> Iterator[str]:
    for rules in RULE_SETS.values():
        rivals = [standing for standing in standings if standing.rules == rules.id]
        if rivals:
            yield f"{day}, {rules.short_name}"
            for place, standing in enumerate(rivals, 1):
                if place <= most or standing.is_own:
                    yield _row(place, standing)
            yield ""


def _row(place: int, standing: "Standing") -> str:
    """One row of the board. The name is last, so its width or direction can move no figure."""
    place_or_you = f"{'>' if standing.is_own else ''}{place}."
    time = stopwatch(standing.seconds)
    return f" {place_or_you:>4} {standing.moves:>3} moves {time:>6}  {standing.name}"

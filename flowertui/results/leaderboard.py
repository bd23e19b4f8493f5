"""The ranking decides which wins go on a host's leaderboard, and keeps the player's name there."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, time
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from flowertui.model import InputError
from flowertui.model.deals import daily_id
from flowertui.model.errors import quote
from flowertui.model.events import Dealt, Event, Won
from flowertui.model.game import Game
from flowertui.model.messages import MessageLog
from flowertui.model.shared_game import SharedGame
from flowertui.model.wording import minutes
from flowertui.results.streaks import ONE_DAY, day_of
from flowertui.solver.task import TaskTracker
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import Entry, Leaderboard

NO_NAME = "-"
_RETRY_SECONDS = 2
_ON_OR_OFF = {"on": True, "yes": True, "off": False, "no": False}
_GUESTS = "Guests are not ranked. Come with an SSH key to be on the day's board"


class CurrentRecord(Protocol):
    """This is what keeps the record of the game on the table, as the autosave does."""

    record: Record

    def amend(self, **fields: Any) -> None: ...


@dataclass
class Ranking:
    """A ranking enters one player's wins on the leaderboard, under the name that they choose.

    Only a hosted game has a board. Without one, whatever needs it raises InputError. A win that
    belongs on the board is marked so in the player's own store, so its entry can be tried again.
    """

    board: "Leaderboard | None"
    game: Game
    current: CurrentRecord
    store: GameStore
    messages: MessageLog
    today: Callable[[], date]
    tasks: TaskTracker
    until_measured: Callable[[], Awaitable[None]]  # waits for the search that follows a win
    wall_clock: Callable[[], datetime] = datetime.now
    _was_won: bool = False  # the game on the table had been won before the last event
    _retry: asyncio.TimerHandle | None = None
    # The moves of this session's ranked wins, by day and rules. A saved game cannot supply them
    # later, since the player may have undone the win and played on.
    _codes: dict[tuple[str, str | None], str] = field(default_factory=dict)

    def on_game_event(self, event: Event) -> None:
        """At the first win of a daily deal, put it on the board or say why not."""
        win = self.current.record
        is_first_win = win.is_won and not self._was_won and not isinstance(event, Dealt)
        self._was_won = win.is_won
        if not (self.board and (day := day_of(win.deal, self.today()))):
            return
        if win.is_won and isinstance(event, Won | Dealt):
            self.tasks.spawn(partial(self._share_shortest_win, day, win))
        if not is_first_win:
            return
        others = [each for each in self.store.tries_of(daily_id(day)) if each.id != win.id]
        why_not = _why_unranked(win, others, day, self.today()) if self.board.player else _GUESTS
        if why_not:
            self.messages.say(f"You won! {why_not}")
            return
        seconds = (win.won_seconds or 0) + sum(each.seconds for each in others)
        self.current.amend(ranked_seconds=seconds)
        self._keep_moves(win)
        try:
            self.board.enter_all(self.entries_of([self.current.record]))
            self.messages.say(f"You won! {self._placing(win.rules)}")
        except InputError as error:
            self.messages.say(f"You won! {error}. Your win will be entered when it can be")
            self._retry_soon()

    def _keep_moves(self, win: Record) -> None:
        from flowertui.model.game_code import write_code  # the first screen does not need it

        is_face_down = not self.game.options.laughing_flowers
        with suppress(InputError):  # a game that is too long for a code is ranked without its moves
            code = write_code(SharedGame.of(self.game.history, is_face_down=is_face_down))
            self._codes[win.day, win.played_rules] = code

    async def _share_shortest_win(self, day: date, win: Record) -> None:
        """Give the board what the search after a win has found, even if the win is not ranked."""
        await self.until_measured()
        shortest = self.store.with_findings(win).shortest_win
        if shortest and win.played_rules and not win.rules_changed:
            with suppress(InputError):  # whoever next looks at that day searches instead
                self.hosts_board().add_shortest_win(day, win.played_rules, shortest)

    def enter_wins(self) -> None:
        """Enter the ranked wins of today and yesterday. One that is there already stands."""
        if not self.can_be_named:
            return
        days = (self.today() - ONE_DAY, self.today())
        games = [*self.store.played_of([daily_id(day) for day in days]), self.current.record]
        try:
            if wins := self.entries_of(win for win in games if win.day in map(str, days)):
                self.hosts_board().enter_all(wins)
        except InputError:
            self._retry_soon()

    def close(self) -> None:
        """Make a last try at any entry that is waiting."""
        if self._retry:
            self.enter_wins()
            self._retry.cancel()

    def entries_of(self, games: Iterable[Record]) -> list["Entry"]:
        """Return an entry for each of the games that is a ranked win."""
        from flowertui.storage.leaderboard import Entry  # only a hosted game loads the board

        return [
            Entry(
                date.fromisoformat(win.day),
                win.played_rules or win.rules,
                win.won_moves or 0,
                win.ranked_seconds,
                self._codes.get((win.day, win.played_rules)),
            )
            for win in games
            if win.ranked_seconds is not None
        ]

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
            is_joining = not board.name()
            self.messages.say(f"On the day's board you are {board.take_name(text)}")
            if is_joining:
                if board.shares_wins() is None:
                    board.set_shares_wins(True)
                self.messages.say(self.sharing_line())

    def choose_sharing(self, text: str) -> None:
        """Let others open the player's wins, or stop them. With no text, say which is so."""
        board, word = self.hosts_board(), text.strip().lower()
        if not board.player:
            raise InputError(_GUESTS)
        if word in _ON_OR_OFF:
            board.set_shares_wins(_ON_OR_OFF[word])
        elif word:
            raise InputError(f"{quote(text)} is not on or off")
        self.messages.say(self.sharing_line())

    @property
    def must_ask(self) -> bool:
        """Whether the player has a name, but was never told or asked that wins can be opened."""
        board = self.board
        return bool(board and board.player and board.name() and board.shares_wins() is None)

    @property
    def is_sharing(self) -> bool:
        """Whether others can open the player's wins, or will be able to once they join."""
        return not self.must_ask and self.hosts_board().shares_wins() is not False

    def sharing_line(self, key: str = "") -> str:
        """Whether others can open the player's wins, and what changes that. Empty for a guest."""
        board = self.hosts_board()
        if not board.player:
            return ""
        if not self.is_sharing:
            state, change = "Nobody can open your wins", "on"
        elif board.name():
            state, change = "Others can open your wins", "off"
        else:
            state, change = "Joining shows your wins", "off"
        command = self.messages.how(f"show-wins {change}")
        return f"{state}: {key} changes" if key else f"{state} ({command})"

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

    def end_of_day(self) -> str:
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

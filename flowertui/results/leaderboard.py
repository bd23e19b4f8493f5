"""The day's board as a player meets it: who is ranked, where, and in what words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from flowertui.model import InputError
from flowertui.model.deals import daily_id
from flowertui.model.events import Event, Won
from flowertui.model.messages import MessageLog
from flowertui.model.rules import RULE_SETS
from flowertui.model.wording import stopwatch
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import Leaderboard, Standing

NO_NAME = "-"
_ROWS_FOR_TODAY = 20
_ROWS_FOR_YESTERDAY = 3
_GUESTS = "Guests are not ranked. Come with an SSH key to be on the day's board"


@dataclass
class Ranking:
    """A ranking enters one player's wins on the leaderboard, and reads the board out.

    Only a hosted game has a board. Without one, whatever needs it raises InputError.
    """

    board: "Leaderboard | None"
    current_record: Callable[[], Record]
    store: GameStore
    messages: MessageLog
    today: Callable[[], date]

    def on_game_event(self, event: Event) -> None:
        """Put a win on the board, if it belongs there."""
        if not (isinstance(event, Won) and self.board and self.board.player):
            return
        win, today = self.current_record(), self.today()
        if win.deal == daily_id(today) and _is_ranked(win, self.store.played(), today):
            try:
                self.board.enter(today, win.rules, win.won_moves or 0, win.won_seconds or 0)
                self.messages.say(f"You won! {self._placing(win.rules)}")
            except InputError as error:
                self.messages.say(f"You won! {error}")

    def choose_name(self, text: str) -> None:
        board = self._hosts_board()
        if not board.player:
            raise InputError(_GUESTS)
        if not text:
            self.messages.say(self.own_line())
        elif text.strip() == NO_NAME:
            board.drop_name()
            self.messages.say("You are no longer on the day's board")
        else:
            self.messages.say(f"On the day's board you are {board.take_name(text)}")

    def own_line(self) -> str:
        """The player's name on the board, or how to get one."""
        board = self._hosts_board()
        if not board.player:
            return _GUESTS
        if name := board.name():
            return f"On the day's board you are {name}"
        return f"To be ranked, choose a name with {self.messages.how('name')}"

    def board_lines(self) -> list[str]:
        """Today's standings and yesterday's. Only the headings start at the margin."""
        board, today = self._hosts_board(), self.today()
        lines = list(_day_lines("Today", board.standings(today), _ROWS_FOR_TODAY))
        lines = lines or ["Today", " Nobody has won the daily deal yet.", ""]
        lines += _day_lines("Yesterday", board.standings(today - timedelta(1)), _ROWS_FOR_YESTERDAY)
        return lines[:-1]

    def _placing(self, rules: str) -> str:
        how = self.messages.how
        rivals = [row for row in self._hosts_board().standings(self.today()) if row.rules == rules]
        for place, standing in enumerate(rivals, 1):
            if standing.is_own:
                return f"That is place {place} of {len(rivals)} today: {how('board')} shows them"
        return f"{how('name')} puts you on the day's board"

    def _hosts_board(self) -> "Leaderboard":
        if not self.board:
            raise InputError("Only a host keeps a day's board: see flowertui serve --help")
        return self.board


def _is_ranked(win: Record, played: Sequence[Record], today: date) -> bool:
    """Whether this is an unaided first win, on its day. Help in an earlier try counts too."""
    tries = [
        record
        for record in played
        if (record.deal, record.played_rules) == (win.deal, win.rules) and record.id != win.id
    ]
    is_alone = not (win.helped or win.rules_changed) and win.played_rules == win.rules
    is_first = not any(record.helped or record.is_won for record in tries)
    return is_alone and is_first and win.day == today.isoformat()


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

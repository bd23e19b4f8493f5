"""Who stands where on the day's board, which only a hosted game has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from flowertui.model import InputError
from flowertui.model.deals import daily_id
from flowertui.model.events import Event, Won
from flowertui.model.rules import RULE_SETS
from flowertui.model.wording import stopwatch
from flowertui.session.session import Session
from flowertui.storage.record import Record

if TYPE_CHECKING:
    from flowertui.storage.leaderboard import Leaderboard, Standing

NO_NAME = "-"
_MOST_TODAY, _MOST_YESTERDAY = 20, 3
_GUESTS = "Guests are not ranked. Come with an SSH key to be on the day's board"


def hear(session: Session, event: Event) -> None:
    """Puts a win on the board, if it belongs there."""
    board, record, today = session.leaderboard, session.autosave.record, session.today()
    is_todays_win = isinstance(event, Won) and record.deal == daily_id(today)
    if not (is_todays_win and board and board.player):
        return
    if _is_ranked(record, session.store.played(), today):
        try:
            board.enter(today, record.rules, record.won_moves or 0, record.won_seconds or 0)
            session.messages.say(f"You won! {_placing(session, board, record.rules)}")
        except InputError as error:
            session.messages.say(f"You won! {error}")


def _is_ranked(win: Record, played: Sequence[Record], today: date) -> bool:
    """Help in any try at this deal under these rules counts, since the cards are the same."""
    tries = [
        record
        for record in played
        if (record.deal, record.played_rules) == (win.deal, win.rules) and record.id != win.id
    ]
    is_alone = not (win.helped or win.rules_changed) and win.played_rules == win.rules
    is_first = not any(record.helped or record.is_won for record in tries)
    return is_alone and is_first and win.day == today.isoformat()


def _placing(session: Session, board: Leaderboard, rules: str) -> str:
    how = session.messages.how
    rivals = [each for each in board.standings(session.today()) if each.rules == rules]
    for place, standing in enumerate(rivals, 1):
        if standing.is_own:
            return f"That is place {place} of {len(rivals)} today: {how('board')} shows them"
    return f"{how('name')} puts you on the day's board"


def choose_name(session: Session, text: str) -> None:
    board = _board(session)
    if not board.player:
        raise InputError(_GUESTS)
    if not text:
        session.messages.say(own_line(session))
    elif text.strip() == NO_NAME:
        board.drop_name()
        session.messages.say("You are no longer on the day's board")
    else:
        session.messages.say(f"On the day's board you are {board.take_name(text)}")


def own_line(session: Session) -> str:
    board = _board(session)
    if not board.player:
        return _GUESTS
    if name := board.name():
        return f"On the day's board you are {name}"
    return f"To be ranked, choose a name with {session.messages.how('name')}"


def board_lines(session: Session) -> list[str]:
    """Headings start at the margin, and everything else is indented."""
    board, today = _board(session), session.today()
    lines = list(_day_lines("Today", board.standings(today), _MOST_TODAY)) or [
        "Today",
        " Nobody has won the daily deal yet.",
        "",
    ]
    lines += _day_lines("Yesterday", board.standings(today - timedelta(1)), _MOST_YESTERDAY)
    return lines[:-1]


def _day_lines(day: str, standings: Sequence[Standing], most: int) -> Iterator[str]:
    for rules in RULE_SETS.values():
        rivals = [standing for standing in standings if standing.rules == rules.id]
        if rivals:
            yield f"{day}, {rules.short_name}"
            for place, standing in enumerate(rivals, 1):
                if place <= most or standing.is_own:
                    yield _row(place, standing)
            yield ""


def _row(place: int, standing: Standing) -> str:
    """The name comes last, so that whatever its width or direction it moves no figure."""
    place_or_you = f"{'>' if standing.is_own else ''}{place}."
    time = stopwatch(standing.seconds)
    return f" {place_or_you:>4} {standing.moves:>3} moves {time:>6}  {standing.name}"


def _board(session: Session) -> Leaderboard:
    if not session.leaderboard:
        raise InputError("Only a host keeps a day's board: see flowertui serve --help")
    return session.leaderboard

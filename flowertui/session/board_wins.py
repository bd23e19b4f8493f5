"""Opening a win from a host's leaderboard in review: when it may be done, and what it costs."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from typing import NamedTuple

from flowertui.model import InputError, Rules, format_board, parse_deal, parse_rules
from flowertui.model.deals import daily_id
from flowertui.model.errors import quote
from flowertui.model.game_code import parse_code
from flowertui.model.history import History
from flowertui.model.messages import ReviewWanted
from flowertui.model.rules import RULE_SETS
from flowertui.model.shared_game import SharedGame
from flowertui.results.standings import day_in_words
from flowertui.results.streaks import parse_day
from flowertui.session.session import Session
from flowertui.storage.leaderboard import Standing
from flowertui.storage.names import folded
from flowertui.storage.record import Record

_ANYWAY = "anyway"


class BoardWin(NamedTuple):
    """A board win is one that the player may open. `cost` is what to warn of first, if anything."""

    open: Callable[[], None]
    cost: str | None = None


def board_win(session: Session, day: date, standing: Standing) -> BoardWin:
    """Return a win of that day. Raises InputError, with a line that fits the board, if not now."""
    board, rules = session.ranking.hosts_board(), parse_rules(standing.rules)
    code, is_shown = board.moves_of(day, rules.id, standing.name)
    if standing.is_own and (record := _saved_win(session, day, standing, code)):
        return BoardWin(partial(_review_own, session, record))
    if not code:
        raise InputError("This win's moves were not kept")
    tries = session.store.played_of([daily_id(day)])
    rules_won = {each.played_rules for each in tries if each.is_won and not each.rules_changed}
    rules_won |= {each.rules for each in board.standings(day) if each.is_own}
    if not standing.is_own:
        if not is_shown:
            raise InputError("That player has not agreed to show wins")
        if day >= session.today() and rules.id not in rules_won:
            raise InputError(f"Win under {rules.short_name} first, or wait a day")
    title = "Your win" if standing.is_own else f"{standing.name}'s win"
    open_it = partial(session.shared.open, _game_in(code, day), title)
    return BoardWin(open_it, _cost(session, day, tries, rules_won))


def _saved_win(session: Session, day: date, standing: Standing, code: str | None) -> Record | None:
    """Return the player's own game of a win on the board, unless they have since changed it."""
    for record in session.store.tries_of(daily_id(day)):
        if record.ranked_seconds is not None and record.played_rules == standing.rules:
            with suppress(InputError):
                history = record.replay()
                end = history.state_at(len(history.steps))
                is_same = not code or _moves(history) == _moves(_game_in(code, day).history())
                if is_same and end.position.is_won and end.moves == standing.moves:
                    return record
    return None


def _moves(history: History) -> list[str]:
    return [str(move) for step in history.steps for move in step.moves]


def _review_own(session: Session, record: Record) -> None:
    """Put the player's own game on the table and review it, which is no help."""
    session.shared.end_visit()
    if record.id == session.autosave.record.id or session.switcher.reopen(record):
        session.messages.broadcast(ReviewWanted())


def is_helped(session: Session, day: date) -> bool:
    """Return whether the player has had help with that day's cards already."""
    return format_board(parse_deal(daily_id(day)).position) in session.store.helped_boards


def _game_in(code: str, day: date) -> SharedGame:
    damaged = InputError("This win's moves are damaged")
    try:
        game = parse_code(code)
    except InputError:
        raise damaged from None
    if game.deal.id != daily_id(day) or not game.has_moves:
        raise damaged
    return game


def _cost(
    session: Session, day: date, tries: list[Record], rules_won: set[str | None]
) -> str | None:
    """Return what help with that day's cards would take from the player, if anything."""
    if is_helped(session, day):
        return None
    is_still_ranked = session.ranking.can_be_named and day >= session.today()
    if is_still_ranked and not RULE_SETS.keys() <= rules_won:
        return "A later win of today's deal, under other rules, will not be ranked"
    if not all(each.is_won for each in tries):
        return "Your unfinished game of this deal will then count as helped"
    return None


def watch(session: Session, text: str) -> None:
    """Open the win that `NAME [DAY] [RULES] [anyway]` stands for."""
    board, today = session.ranking.hosts_board(), session.today()
    name, words = _split_name(text, list(board.names().values()))
    is_sure = _ANYWAY in words
    named_rules = [RULE_SETS[word] for word in words if word in RULE_SETS]
    day = parse_day(" ".join(w for w in words if w not in (*RULE_SETS, _ANYWAY)), today)
    session.ranking.enter_wins()
    wins = [standing for standing in board.standings(day) if standing.name == name]
    win = board_win(session, day, _one_of(wins, named_rules, day_in_words(day, today)))
    if win.cost and not is_sure:
        raise InputError(f"That counts as help. {win.cost}. Add '{_ANYWAY}' to open it")
    win.open()


def _split_name(text: str, names: list[str]) -> tuple[str, list[str]]:
    """Return the longest of `names` that starts `text`, and the other words in small letters."""
    if not (words := text.split()):
        raise InputError("Say whose win to open, with its day unless that is today")
    known = {folded(name): name for name in names}
    most_words = max((len(name.split()) for name in names), default=0)
    for count in range(min(most_words, len(words)), 0, -1):
        if name := known.get(folded(" ".join(words[:count]))):
            return name, [word.lower() for word in words[count:]]
    raise InputError(f"{quote(text)} does not start with a name on the board")


def _one_of(wins: list[Standing], named_rules: list[Rules], when: str) -> Standing:
    if named_rules:
        wins = [win for win in wins if parse_rules(win.rules) in named_rules]
    if not wins:
        raise InputError(f"{when} has no such win on the board")
    if len(wins) > 1:
        raise InputError(f"Add the rules: {' or '.join(win.rules for win in wins)}")
    return wins[0]

"""Other players' wins, for a host's leaderboard."""

from datetime import timedelta

from flowertui.model import MASTER, format_board, parse_deal, parse_move
from flowertui.model.game_code import write_code
from flowertui.model.history import Step
from flowertui.model.shared_game import SharedGame
from flowertui.storage.leaderboard import Leaderboard
from tests.support.sessions import TODAY, daily_win

YESTERDAY = TODAY - timedelta(1)


def add_win(home, name, day=TODAY, moves=52, *, rules="master", shares_wins=True, code=None):
    """Enter a win under a new name, and return that player's board. An empty code keeps none."""
    board = Leaderboard(home / "board.sqlite3", name)
    board.take_name(name)
    if shares_wins is not None:
        board.set_shares_wins(shares_wins)
    if code is None:
        steps = tuple(Step((parse_move(move),)) for move in daily_win(day))
        code = write_code(SharedGame(parse_deal("daily", day), MASTER, steps))
    board.enter(day, rules, moves, 300, code or None)
    return board


def is_helped(session, day):
    return format_board(parse_deal("daily", day).position) in session.store.helped_boards

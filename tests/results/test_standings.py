"""A host's board in plain mode, how far its wins were from perfect, and the line on arrival."""

from datetime import timedelta
from functools import partial

import pytest

from flowertui.model import MASTER
from flowertui.model.waste import ShortestWin
from flowertui.results.arrival import todays_deal_in_words
from flowertui.results.shortest_wins import measure_days
from flowertui.results.standings import day_tables
from flowertui.solver.result import Result, Verdict
from flowertui.storage.leaderboard import Leaderboard
from tests.results.test_leaderboard import WIN, join
from tests.support import plain
from tests.support.boards import YESTERDAY, add_win
from tests.support.sessions import TODAY, HeadlessPlayer, new_session


@pytest.fixture
def hosted(home, monkeypatch):
    """Type at plain mode as the hosted player `Rose`, and return all that it printed."""
    board = Leaderboard(home / "board.sqlite3", "Rose")
    monkeypatch.setattr(plain, "new_session", partial(new_session, leaderboard=board))
    return partial(plain.transcript, home)


async def test_each_row_is_followed_by_its_distance_from_perfect(home, hosted):
    add_win(home, "Rose", moves=60, code="")
    iris = add_win(home, "[b]Iris", YESTERDAY, 90, rules="venus", code="")
    iris.add_shortest_win(YESTERDAY, "venus", ShortestWin(80, 74))
    assert (
        "Today, Master's\n"
        "  >1.  60 moves   5:00  Rose\n"
        "      8 over a perfect 52\n\n"
        "Yesterday, Venus\n"
        "   1.  90 moves   5:00  [b]Iris\n"
        "      at least 10 over perfect (not proven: perfect is 74 to 80)\n"
    ) in await hosted("board")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("", "Today\n Nobody has won the daily deal yet."),
        ("2026-11-15", "2026-11-15, Master's\n   1.  52 moves   5:00  Iris\n      perfect"),
        ("11", "2026-12-11\n Nobody won it."),
        ("yesterday", "Yesterday\n Won by 1 player with no name."),
        ("NOV", "November 2026, Master's\n   1. 1 day won, 0 moves over the best  Iris"),
        ("2026-11", "November 2026, Master's"),
        ("month", "December 2026\n Nobody won a daily deal."),
        ("2027-01-01", "has no daily deal"),
        ("2026-13", "is not a month"),
        ("?", "is not a day"),
    ],
)
async def test_the_board_takes_a_day_or_a_month(home, hosted, typed, answer):
    add_win(home, "Iris", TODAY - timedelta(40), code="")
    add_win(home, "Nameless", YESTERDAY, code="").drop_name()
    assert answer in await hosted(f"board {typed}")


async def test_plain_mode_asks_an_earlier_member_once_and_no_piped_line_answers(home, hosted):
    rose = add_win(home, "Rose", shares_wins=None, code="")
    assert "May others open your wins?" in await hosted("y\nyes\n\nundo")
    assert rose.shares_wins() is False
    assert "May others" not in await hosted("show-wins on")
    assert rose.shares_wins() is True


@pytest.mark.slow
async def test_plain_mode_reads_out_a_win(home, hosted):
    add_win(home, "Iris", YESTERDAY)
    printed = await hosted("watch Iris yesterday")
    assert "Iris's win" in printed and "52/52" in printed


async def test_a_day_is_searched_once_unless_the_solver_never_ran(home):
    class Solver:
        states = asked = 0

        async def solve(self, request):
            self.asked += 1
            return Result(verdict=Verdict.UNKNOWN, states=self.states)

    board, solver = add_win(home, "Iris", moves=90, code=""), Solver()
    assert [day async for day in measure_days(board, solver, [TODAY])] == []
    solver.states = 5
    assert [day async for day in measure_days(board, solver, [TODAY, TODAY])] == [TODAY]
    assert solver.asked == 2
    assert day_tables(board, TODAY)[0].perfect == "52 to 90"


def test_a_bound_that_a_win_contradicts_proves_nothing(home):
    board = add_win(home, "Iris", moves=70, code="")
    board.add_shortest_win(TODAY, "master", ShortestWin(80, 80))
    assert day_tables(board, TODAY)[0].perfect == "52 to 70"


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        (0, "Today's deal is waiting. 1 has won it"),
        (1, "Today's deal is begun. 1 has won it"),
        (52, "You and 1 other have won today's deal"),
    ],
)
async def test_arrival_speaks_last_and_counts_each_winner_once(home, moves, line):
    for rules in ("master", "moon"):
        add_win(home, "Iris", rules=rules, code="")
    add_win(home, "Weed", code="").set_banned(True)
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        join(seat.session, home)
        seat.type(*WIN[:moves], "deal 2", "AC-f")
    later = HeadlessPlayer(home)
    join(later.session, home)
    async with later:
        assert later.said.startswith("Resumed") and later.said.split("\n")[1:] == [line]
        await later.session.wait_idle()
        assert later.said.split("\n")[1:] == [line]


@pytest.mark.parametrize("others", [0, 1, 1000])
@pytest.mark.parametrize(("is_begun", "is_won"), [(False, False), (True, False), (True, True)])
def test_the_arrival_line_fits_a_phone(others, is_begun, is_won):
    assert len(todays_deal_in_words(others, is_begun=is_begun, is_won=is_won)) <= 44

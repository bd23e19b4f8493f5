"""Perfect games and the trend of waste in the statistics."""

import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from flowertui.model import VENUS
from flowertui.results.backfill import backfill_verdicts
from flowertui.results.report import statistics_lines
from flowertui.results.statistics import tallies
from flowertui.results.trend import Trend, chart, trend_in_words, trend_of
from flowertui.solver.result import unknown
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record
from flowertui.terminal.charset import Charset
from tests.support.cards import DATA, winning_line
from tests.support.sessions import TODAY, CachingSolver


def win(waste, **changes):
    record = Record("2", "", "venus", "venus", "2026-01-01", played_rules="venus")
    result = {"won_moves": 62 + waste, "shortest_known": 62, "shortest_at_least": 62}
    return replace(record, **result | changes)


def test_only_proven_wins_of_numbered_deals_without_help_count():
    apart = [win(0, helped=1), win(0, rules_changed=1), win(0, deal=None), win(0, deal="easy-1")]
    unproven = [win(0, shortest_at_least=61), win(0, shortest_known=None)]
    venus = tallies([win(7), *apart, *unproven, win(0)])["venus"].as_json()
    assert venus["perfect"] == 1
    assert venus["waste"] == {"proven": 2, "unproven": 2, "recent": [7, 0], "trend": None}


@pytest.mark.parametrize(
    ("wastes", "said"),
    [
        ([9] * 4 + [0] * 5, "Too few to tell if your waste is falling: that takes 1 more win."),
        ([9, 8, 12, 9, 10, 2, 4, 3, 0, 1], "is falling: 2.0 moves a win in the last 5, 9.6 in"),
        ([0] * 5 + [3] * 5, "is rising"),
        ([20, 1, 9, 2, 14, 3, 18, 0, 11, 6], "No clear change"),
        ([0] * 10, "No clear change"),
    ],
)
def test_the_trend_claims_no_more_than_the_wins_show(wastes, said):
    assert said in trend_in_words(wastes)


def test_the_trend_looks_back_twenty_wins():
    assert trend_of([99] * 5 + [8] * 10 + [2] * 10) == Trend(10, 2, 8, "falling")


def test_the_chart_keeps_its_shape_in_ascii():
    assert [Charset.ASCII.convert(line) for line in chart([12, 6, 1, 0], 40)] == [
        "12 |#",
        "   |# .",
        "   |# # .",
        " 0 +------*",
    ]
    assert chart([0, 0], 40) == ["0 └✿─✿"]


def test_the_report_fits_a_phone():
    lines = statistics_lines([win(waste) for waste in range(120, -1, -4)], TODAY, width=41)
    assert max(map(len, lines)) <= 41
    assert " 1 perfect game in 31 wins alone" in lines


@pytest.mark.slow
async def test_a_win_from_an_earlier_format_is_measured_once_the_solver_runs(home):
    shutil.copy(DATA / "format-2" / "games.sqlite3", home)
    broken, solver = CachingSolver(), CachingSolver()
    broken.answer = lambda _: unknown("the solver stopped")
    with closing(GameStore(home / "games.sqlite3")) as store:
        await backfill_verdicts(store, broken, seconds=None)
        assert not any(record.shortest_win for record in store.played())
        for _ in range(2):
            await backfill_verdicts(store, solver, seconds=None)
        (record,) = [record for record in store.played() if record.waste]
        shortest = len(winning_line(record.deal, VENUS))
        assert tallies(store.played())["venus"].waste.recent == [record.won_moves - shortest]
    assert sum(request.shortest for request in solver.requests) == 1

"""The leaderboard's file: the names that it takes, and the order of its standings."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from threading import Barrier

import pytest

from flowertui.model import InputError
from flowertui.model.game_code import parse_code
from flowertui.model.waste import ShortestWin
from flowertui.storage import leaderboard_file
from flowertui.storage.leaderboard import Leaderboard
from flowertui.storage.names import checked_name
from tests.support.cards import DATA
from tests.support.sessions import TODAY

SAMPLE = DATA / "board-1.sqlite3"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Rose   B ", "Rose B"),
        ("Zoe\u0308", "Zoë"),
        ("[b]x[/]';--", "[b]x[/]';--"),
        ("花子", "花子"),
        *((name, name) for name in ("ကျော်", "မြို့", "علی\u200cرضا", "Rose ❤\ufe0f")),
    ],
)
def test_names(typed, name):
    assert checked_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        "x" * 17,
        "\x1b[2Ja",
        "a\x9b",
        "a\u202eb",
        "a\u200b",
        "\u3164",
        "x" + "\u0301" * 5,
        "?!",
        "\udc80a",
    ],
)
def test_what_is_no_name(typed):
    with pytest.raises(InputError, match="A name"):
        checked_name(typed)


@pytest.mark.parametrize(
    ("name", "lookalike"),
    [
        ("Rose", "R\u043ese"),
        ("Rose", "R\u041eSE"),
        ("Rose", "R0se"),
        ("Rose", "\u13a1ose"),
        ("R\u043ese", "Rose"),
        ("coco", "\u0441\u043e\u0441\u043e"),
        ("Tom", "\u0422\u041e\u041c"),
        ("Tom", "Torn"),
        ("Bill", "BiII"),
        ("Ivy", "lvy"),
        ("Zoë", "Zo\u0451"),
        ("O'Neil", "O\u2019Neil"),
        ("Пётр", "\u03a0ётр"),
        ("力", "カ"),
        ("علي", "عل\u06cc"),
    ],
)
def test_a_name_that_looks_like_another_players_is_refused(home, name, lookalike):
    first, second = (Leaderboard(home / "board.sqlite3", player) for player in "ab")
    first.take_name(name)
    with pytest.raises(InputError, match=f"Another player is called {name}"):
        second.take_name(lookalike)
    assert second.name() is None
    assert first.take_name(lookalike) == lookalike


def test_names_that_look_different_are_taken_in_any_script(home):
    names = "Rose Rosa Zoe Zoë Ian Lan Ali All Роза Рома Ρόδο 花子 はなこ ハナコ 장미 ورد ורד गुलाब"
    for name in (*names.split(), "山田はなこ", "Rose 花子", "花" * 16):
        assert Leaderboard(home / "board.sqlite3", name).take_name(name) == name


def test_the_order_is_moves_then_time_for_each_rule_set_and_only_a_first_win_stands(home):
    wins = {
        "a": ("venus", 90, 50),
        "b": ("venus", 80, 500),
        "c": ("venus", 80, 61),
        "d": ("moon", 99, 9),
    }
    for player, result in wins.items():
        board = Leaderboard(home / "board.sqlite3", player)
        board.take_name(player.upper())
        board.enter(TODAY, *result)
        board.enter(TODAY, result[0], 52, 1)
    Leaderboard(home / "board.sqlite3", "nameless").enter(TODAY, "venus", 52, 1)
    assert [(s.name, s.moves) for s in board.standings(TODAY) if s.rules == "venus"] == [
        ("C", 80),
        ("B", 80),
        ("A", 90),
    ]
    assert [s.name for s in board.standings(TODAY) if s.is_own] == ["D"]
    for twin in ("ａ", "a\U000e0100", "a \u200d"):
        with pytest.raises(InputError, match="Another player is called a"):
            board.take_name(twin)


def test_the_first_format_keeps_opening(home):
    board = Leaderboard(Path(shutil.copy(SAMPLE, home)), "SHA256:rose")
    assert board.name() == "Rose"
    assert board.standings(TODAY) == [("venus", "Rose", 87, 372.5, True)]
    assert board.shares_wins() is None


def rows_of(path, query):
    with closing(sqlite3.connect(path)) as file:
        return file.execute(query).fetchall()


def test_players_who_open_the_first_format_at_once_all_find_it_whole(home, monkeypatch):
    path = Path(shutil.copy(SAMPLE, home))
    queries = ("SELECT * FROM names", "SELECT rowid, day, rules, player, moves, seconds FROM wins")
    before = [rows_of(path, query) for query in queries]
    all_have_seen_format_1, migrate = Barrier(6), leaderboard_file._migrate

    def migrate_together(board):
        all_have_seen_format_1.wait()
        migrate(board)

    monkeypatch.setattr(leaderboard_file, "_migrate", migrate_together)
    monkeypatch.setattr(leaderboard_file, "_LOCK_TIMEOUT_SECONDS", 60)
    with ThreadPoolExecutor(6) as pool:
        names = list(pool.map(lambda _: Leaderboard(path, "SHA256:rose").name(), range(6)))
    assert names == ["Rose"] * 6
    assert [rows_of(path, query) for query in queries] == before
    assert rows_of(path, "PRAGMA user_version") == [(2,)]


def test_a_migration_that_fails_leaves_the_first_format(home):
    path = Path(shutil.copy(SAMPLE, home))
    rows_of(path, "CREATE TABLE bans (in_the_way)")
    before = path.read_bytes()
    with pytest.raises(InputError, match="cannot be reached"):
        Leaderboard(path, None).names()
    assert path.read_bytes() == before


def member(home, player, shares_wins=True):
    """Return the board of a player who has a name and has won today."""
    board = Leaderboard(home / "board.sqlite3", player)
    board.take_name(player.title())
    board.set_shares_wins(shares_wins)
    board.enter(TODAY, "venus", 80, 60, f"code-of-{player}")
    return board


def test_every_day_is_kept(home):
    rose = member(home, "rose")
    rose.enter(TODAY + timedelta(400), "venus", 70, 60)
    assert [row.moves for row in rose.standings(TODAY)] == [80]


def test_a_banned_player_is_off_the_board_with_their_name_reserved_until_unbanned(home):
    rose, ivy = member(home, "rose"), member(home, "ivy")
    for _ in range(2):
        rose.set_banned(True)
    assert (rose.is_banned(), ivy.is_banned(), ivy.banned()) == (True, False, {"rose"})
    assert [row.name for row in ivy.standings(TODAY)] == ["Ivy"]
    assert ivy.names() == {"rose": "Rose", "ivy": "Ivy"}
    with pytest.raises(InputError, match="Another player"):
        ivy.take_name("Rose")
    rose.set_banned(False)
    assert [row.name for row in ivy.standings(TODAY)] == ["Rose", "Ivy"]


def test_forgetting_a_player_leaves_only_their_ban(home):
    rose, ivy = member(home, "rose"), member(home, "ivy")
    rose.set_banned(True)
    rose.forget()
    assert (ivy.names(), rose.shares_wins(), rose.is_banned()) == ({"ivy": "Ivy"}, None, True)
    assert rows_of(home / "board.sqlite3", "SELECT player FROM wins") == [("ivy",)]


def test_a_new_key_gets_everything(home):
    old, new = member(home, "rose"), Leaderboard(home / "board.sqlite3", "new")
    old.set_banned(True)
    old.rekey("rose")
    old.rekey("new")
    assert (new.names(), new.shares_wins(), new.banned()) == ({"new": "Rose"}, True, {"new"})
    assert old.shares_wins() is None
    wins = rows_of(home / "board.sqlite3", "SELECT player, code FROM wins")
    assert wins == [("new", "code-of-rose")]


def test_two_keys_of_one_player_become_one_row_and_a_refusal_stands(home):
    old, new = member(home, "rose", shares_wins=False), member(home, "ivy")
    old.rekey("ivy")
    assert [row.name for row in new.standings(TODAY)] == ["Ivy"]
    assert (new.names(), new.shares_wins()) == ({"ivy": "Ivy"}, False)


def test_the_second_format_keeps_opening(home):
    board = Leaderboard(Path(shutil.copy(DATA / "board-2.sqlite3", home)), "SHA256:iris")
    assert board.standings(TODAY) == [
        ("master", "Iris", 52, 61.5, True),
        ("venus", "Rose", 87, 372.5, False),
    ]
    assert (board.shares_wins(), board.banned()) == (True, {"SHA256:weed"})
    code, is_shown = board.moves_of(TODAY, "master", "Iris")
    assert is_shown and parse_code(code).history().state.position.is_won
    assert board.shortest_wins(TODAY)["venus"] == ShortestWin(70, 64)


def test_the_best_of_each_bound_is_kept_and_any_win_is_one(home):
    rose = member(home, "rose")
    for found in (ShortestWin(75, 60), ShortestWin(78, 66), ShortestWin(79, 55)):
        rose.add_shortest_win(TODAY, "venus", found)
    assert rose.shortest_wins(TODAY) == {"venus": ShortestWin(75, 66)}
    nameless = Leaderboard(home / "board.sqlite3", "nameless")
    nameless.enter(TODAY, "venus", 70, 9)
    assert rose.shortest_wins(TODAY) == {"venus": ShortestWin(70, 66)}
    assert rose.winners(TODAY) == {"rose", "nameless"}
    nameless.set_banned(True)
    assert rose.shortest_wins(TODAY) == {"venus": ShortestWin(75, 66)}
    assert rose.winners(TODAY) == {"rose"}


def test_a_month_goes_by_days_won_and_then_by_moves_over_each_days_best(home):
    first, last = TODAY.replace(day=1), TODAY.replace(day=31)
    wins = {
        "long": [(first, "venus", 99), (last, "venus", 130), (last, "moon", 60)],
        "close": [(first, "venus", 90), (last, "venus", 121)],
        "once": [(first, "venus", 80), (first - timedelta(1), "venus", 70)],
        "other": [(last, "venus", 120), (last + timedelta(1), "venus", 70)],
        "banned": [(first, "venus", 60)],
        "nameless": [(last, "venus", 60)],
    }
    for player, its_wins in wins.items():
        board = Leaderboard(home / "board.sqlite3", player)
        if player != "nameless":
            board.take_name(player)
        board.set_banned(player == "banned")
        for day, rules, moves in its_wins:
            board.enter(day, rules, moves, moves)
    assert [row[:4] for row in board.month_standings(TODAY)] == [
        ("venus", "close", 2, 11),
        ("venus", "long", 2, 29),
        ("moon", "long", 1, 0),
        ("venus", "once", 1, 0),
        ("venus", "other", 1, 0),
    ]

"""The leaderboard's file: the names that it takes, and the order of its standings."""

import shutil
from pathlib import Path

import pytest

from flowertui.model import InputError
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

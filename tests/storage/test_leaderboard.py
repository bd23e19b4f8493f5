"""The leaderboard's file: the names that it takes, and the order of its standings."""

import shutil
from pathlib import Path

import pytest

from flowertui.model import InputError
from flowertui.storage.leaderboard import Leaderboard, checked_name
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

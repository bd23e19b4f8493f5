"""What the player did not type, sent to the installed game."""

import time

import pytest


def moves_made(game, home):
    game.send(":export moves list\r")
    game.expect("Saved as")
    start, *moves = (home / "list").read_text().splitlines()
    assert "--deal 2 " in start
    return moves


@pytest.mark.parametrize(
    "noise",
    ["\x1b]4;1;rgb:cdcd/0000/0000\x1b\\", "\x1b]11;rgb:1f1f/1f1f/1f1f\a", "\x1bP3f\x1b\\", "\x1bn"],
)
def test_replies_and_alt_chords_do_nothing(launch, home, noise):
    game = launch("--deal 2 --rules master")
    game.send(f"{noise}1f")
    assert moves_made(game, home) == ["AC-f"]


def test_a_paste_that_stalls_is_still_a_paste(launch, home):
    game = launch("--deal 2")
    game.send("\x1b[200~half")
    time.sleep(2)  # the stall itself
    game.send("3f\x1b[201~1f")
    assert moves_made(game, home) == ["AC-f"]


def test_the_keypad_in_application_mode_gives_digits(launch, home):
    game = launch("--deal 2")
    game.send("\x1bOqf")
    assert moves_made(game, home) == ["AC-f"]

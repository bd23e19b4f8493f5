"""What the player did not type, sent to the installed game."""

import pytest

pytestmark = pytest.mark.slow

REPLIES = ["\x1b]4;1;rgb:cdcd/0000/0000\x1b\\", "\x1b]11;rgb:1f1f/1f1f/1f1f\a", "\x1bP3f\x1b\\"]
ALT_N = "\x1bn"


def moves_made(game, home):
    """The game's moves, once it has acted on all that was sent before."""
    game.send(":export moves list\r")
    game.expect("Saved as")
    return [line for line in (home / "list").read_text().splitlines() if not line.startswith("#")]


def test_replies_and_alt_chords_do_nothing(launch, home):
    game = launch("--deal 2 --rules master")
    for noise, keys in zip([*REPLIES, ALT_N], ["1f", "12", "14", "15"], strict=True):
        game.send(noise + keys)
    assert moves_made(game, home) == ["AC-f", "7S-2", "8C-4", "QS-5"]
    assert "--deal 2 " in (home / "list").read_text()


def test_a_paste_that_comes_in_two_parts_is_still_a_paste(launch, home):
    """The decoder's own tests make the stall last up to a minute."""
    game = launch("--deal 2")
    game.send("1f\x1b[200~half")
    game.expect("Moves 1")
    game.send("3f\x1b[201~if")
    assert moves_made(game, home) == ["AC-f", "AD-f"]


def test_the_keypad_in_application_mode_gives_digits(launch, home):
    game = launch("--deal 2")
    game.send("\x1bOqf")
    assert moves_made(game, home) == ["AC-f"]

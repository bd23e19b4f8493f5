"""The commands that the full screen carries out in its own way."""

import pytest

from flowertui.model import ORIGINAL, VENUS, parse_board
from flowertui.session.export import exported
from flowertui.terminal.capabilities import Capabilities

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("key", "nE")
async def test_a_new_deal_asks_first_in_mid_game_and_restores_the_default_rules(start_app, key):
    player = await start_app()
    await player.press(f":rules moon\r1f{key}n")
    assert "Deal 2" in player.status
    await player.press(f"{key}y")
    assert "Deal 2 is kept" in player.screen
    assert (player.game.rules, player.game.history.deal.is_easy) == (VENUS, key == "E")
    await player.press(":recent\r\r")
    assert (player.game.history.deal.id, player.moves, player.game.rules.id) == ("2", 1, "moon")


async def test_the_bound_capitals_do_no_harm(start_app):
    player = await start_app()
    await player.type("E")
    assert "New game" in player.screen
    await player.type("NR")
    assert "count as helped" in player.screen
    await player.type("тU")
    assert "Caps Lock" in player.screen
    assert (player.game.history.deal.id, player.session.autosave.record.helped) == ("2", False)
    await player.type("RYR")
    assert "No rescue is needed" in player.screen


async def test_the_rules_dialog_changes_the_rules_and_offers_make_default(start_app):
    player = await start_app()
    await player.press(":rules\r1:rules\rdn")
    assert player.game.history.start.rules == ORIGINAL


async def test_the_position_is_exported_to_a_file_and_the_clipboard(start_app, home):
    player, path = await start_app(), home / "my [board].txt"
    await player.press(f"1f:export solvitaire {path}\r")
    assert parse_board(path.read_bytes()) == player.game.position
    for format in ("text", "fc-solve", "solvitaire"):
        await player.press(f":copy {format}\r")
        assert player.clipboard == exported(player.game, format)
        assert parse_board(player.clipboard) == player.game.position


async def test_in_gnu_screen_what_is_copied_is_shown(start_app):
    player = await start_app(capabilities=Capabilities(in_screen=True))
    await player.press(":copy text\r")
    assert (player.clipboard, "Sent" in player.screen) == (None, False)
    assert "QD KD QS 8C 7S AC" in player.screen


async def test_a_refused_command_gets_an_answer_and_play_goes_on(start_app):
    player = await start_app()
    for line, answer in (
        ("deal [/x]", "'[/x]' is not a deal"),
        ("recent", "There are no other recent games"),
        ("review", "no moves to review"),
        ("copy pdf", "choose what to export from"),
    ):
        await player.press(f":{line}\r")
        assert answer in player.screen
    await player.press("1f")
    assert player.moves == 1

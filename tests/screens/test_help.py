"""Help: its first page for each moment, and the pages behind it."""

import re

import pytest

from flowertui.model.rules import RULE_SETS
from flowertui.screens.dialogs.help import HelpScreen
from flowertui.screens.dialogs.help_pages import for_game
from flowertui.session.commands import COMMANDS
from tests.support.cards import table
from tests.support.sessions import play
from tests.support.terminal import LEFT, RIGHT

pytestmark = pytest.mark.slow

SMALLEST = [(46, 19), (100, 18)]


def words_of(player):
    """The words in the box, as one line."""
    return " ".join(" ".join(re.findall(r"│ (.*) │", player.screen)).split())


async def check_help(player, words):
    """Open help, see that all of its first page is in view, and close it."""
    await player.press("?")
    assert words in words_of(player)
    assert player.app.screen.query_one("VerticalScroll").max_scroll_y == 0
    assert "╰" in player.screen
    await player.press("?")


@pytest.mark.parametrize("size", SMALLEST)
@pytest.mark.parametrize("rules", RULE_SETS)
async def test_the_first_page_fits_before_and_after_the_first_move(start_app, rules, size):
    player = await start_app("2", rules, size=size)
    await check_help(player, "1 then f Takes A♣ to the foundation")
    await player.press("1f")
    await check_help(player, "To move a run")


@pytest.mark.parametrize("size", SMALLEST)
async def test_the_first_page_fits_a_win_a_review_and_a_lesson(start_app, size):
    player = await start_app(table(["KS"]), size=size)
    await player.type("1f")
    await check_help(player, "You won. The review")
    await player.type(":review\r")
    await check_help(player, "The next costly move")
    await player.type("\x1b", ":learn\r")
    await check_help(player, "Start this table again")


@pytest.mark.parametrize("size", SMALLEST)
async def test_a_stuck_game_is_shown_the_ways_out(start_app, size):
    beds = ["9S TS QS KS", "9H TH QH KH", "9D TD QD KD", "JS", "JH", "JD"]
    player = await start_app(table(beds), "original", size=size)
    assert player.game.is_stuck
    await check_help(player, "No card can move. R")


async def test_a_proof_of_a_loss_is_kept_from_a_player_who_has_not_asked(start_app):
    player = await start_app(size=SMALLEST[0])
    play(player.session, "AC-f")
    player.session.analyser.mark_lost(player.game.history.state)
    await check_help(player, "To move a run")
    assert not player.session.autosave.record.helped
    await player.type("h")
    await check_help(player, "cannot be won from here")


@pytest.mark.parametrize(
    ("rules", "yeses"), [("venus", 1), ("moon", 2), ("original", 3), ("master", 4)]
)
async def test_the_rules_in_force_are_one_key_away(start_app, rules, yeses):
    player = await start_app("2", rules, size=SMALLEST[0])
    await player.press("?", RIGHT)
    assert player.game.rules.name in player.screen
    assert player.screen.count(" yes") == yeses


async def test_every_command_that_can_work_here_has_a_row(start_app):
    player = await start_app()
    pages = {page.tab: page for page in for_game(player.app.ui)}
    without_a_host = set(COMMANDS) - {"board", "name", "watch", "show-wins"}
    assert {row.key for row in pages["Commands"].rows} == {f":{name}" for name in without_a_host}
    with_keys = {name for name, command in COMMANDS.items() if command.key}
    assert {row.action for row in pages["Keys"].rows if row.action} == with_keys


async def test_the_example_and_the_gestures_follow_the_settings(start_app):
    player = await start_app(keys={"bed1": "!", "foundation": "+"}, obvious_move=False)
    await player.press("?")
    assert "! then +" in player.screen
    assert "obvious" not in player.screen
    await player.click("Mouse")
    assert "Right click" in player.screen
    assert "obvious" not in player.screen


async def test_a_long_page_scrolls_and_the_next_starts_at_its_top(start_app):
    player = await start_app(size=SMALLEST[0])
    await player.press("?", LEFT, LEFT)
    assert "↑↓ scroll" in player.screen
    await player.press(" " * 3)
    last_with_a_key = [command for command in COMMANDS.values() if command.key][-1]
    assert last_with_a_key.title in player.screen
    assert "A bed" not in player.screen
    await player.press(RIGHT)
    assert "Type a command" in player.screen


async def test_the_released_keys_close_any_page(start_app):
    player = await start_app()
    for key in "\x1b\r\x7fq?":
        await player.press("?", LEFT)
        assert isinstance(player.app.screen, HelpScreen)
        await player.press(key)
        assert player.app.screen is player.app.game_screen


async def test_a_click_on_a_row_does_what_it_says(start_app):
    player = await start_app()
    await player.press("1f3f?")
    await player.click("Undo")
    assert (player.moves, player.app.screen) == (1, player.app.game_screen)
    await player.type(":review\r", "?")
    await player.click("Back to your game")
    assert player.app.screen is player.app.game_screen


async def test_a_lesson_starts_again_by_a_click_or_by_its_released_key(start_app):
    player = await start_app()
    await player.type(":learn 2\r")
    game = player.app.screen.game
    for restart in (lambda: player.click("Start this table"), lambda: player.press("2")):
        game.play(next(game.rules.moves(game.position)))
        await player.type("?", "1")
        assert game.can_undo
        await player.press("?")
        await restart()
        assert not game.can_undo

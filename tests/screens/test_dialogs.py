"""The dialogs: the menu, the prompts, help, the colour picker and the pause."""

import pytest

from tests.support.sessions import play
from tests.support.terminal import LEFT

pytestmark = pytest.mark.slow


OPENERS = {
    "MenuScreen": "m",
    "HelpScreen": "?",
    "CommandPrompt": ":",
    "FindPrompt": "/",
    "ChoiceScreen": ":rules\r",
    "NewGameScreen": "n",
    "DailyScreen": ":calendar\r",
    "ShareScreen": ":send\r",
    "PickerScreen": ":flower\r",
    "SettingsScreen": ":settings\r",
    "StatisticsScreen": ":stats\r",
    "ReviewScreen": ":review\r",
}


@pytest.mark.parametrize("name", OPENERS)
async def test_a_pilot_opens_every_dialog_and_a_click_or_escape_closes_it(start_app, name):
    player = await start_app()
    play(player.session, "AC-f")
    await player.pilot.press(OPENERS[name][0])
    await player.press(OPENERS[name][1:])
    assert (type(player.app.screen).__name__, player.app.screen.is_modal) == (name, True)
    await player.pilot.click(offset=player.locate("Esc"))
    await player.settle()
    assert player.app.screen is player.app.game_screen
    await player.press(OPENERS[name], "\x1b", "3f")
    assert player.moves == 2


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (":rul\tor\t", ":rules original"),
        (":ac\t", ":ac-f"),
        (":re\t\t", ":restart"),
        (":layout 77\r:\x1b[A", ":layout 77"),
        (":deal 67\x1b[D1", ":deal 617"),
        (":\x1b[200~7h-3\n\x1b[201~", ":7h-3"),
    ],
)
async def test_the_prompt_completes_recalls_and_edits(start_app, keys, line):
    player = await start_app()
    await player.press(keys)
    assert player.app.screen.line.value.strip() == line[1:]
    assert player.screen.split("\n")[-2].startswith(f" {line}")


async def test_a_click_takes_one_of_the_prompts_offers(start_app):
    player = await start_app()
    await player.press(":rules m")
    await player.click("master")
    await player.click("do it")
    assert player.game.rules.id == "master"


async def test_the_wheel_moves_through_lists_pages_and_a_review(start_app):
    player = await start_app()
    await player.press("1f:rules\r")
    await player.mouse("wheel-down", player.locate("Master's"))
    await player.click("choose")
    assert player.game.rules.id == "moon"
    await player.press("?", LEFT)
    assert "Type a command" in player.screen
    await player.mouse("wheel-down", (40, 10))
    assert "Type a command" not in player.screen
    await player.press("\r:review\r")
    await player.mouse("wheel-down", (40, 10))
    assert "1/2 A♣" in player.screen


async def test_find_marks_a_card_and_says_where_it_is(start_app):
    player = await start_app()
    await player.press("/2d")
    assert "* 2♦" in player.screen
    await player.press("\x1b")
    assert "* 2♦" not in player.screen
    await player.press("/2d\r")
    assert "* 2♦" in player.screen
    assert "2♦ is in bed 3, under 3 cards" in player.screen
    await player.press("/\r")
    assert "A♣ in bed 1, A♦ in the bouquet, A♥ in bed 3, A♠ in the bouquet" in player.screen


async def test_a_pause_hides_the_table_and_stops_the_clock(start_app):
    player = await start_app(clock=False)
    assert "min" not in player.status
    await player.press(":pause\r")
    assert ("Paused" in player.screen, "♥" in player.screen) == (True, False)
    player.time += 200
    await player.press("1", "3f")
    assert (player.moves, player.session.clock.seconds) == (1, 0)


@pytest.mark.parametrize(
    "keys",
    [
        *("2f", "m", "?", "n", ":review\r", ":learn 1\rh", ":puzzle\rh", ":stats\r"),
        *(":calendar\r", ":settings\r", ":flower\r", ":send\r"),
    ],
)
async def test_any_screen_outlives_a_window_of_a_column_or_two(start_app, keys):
    player = await start_app()
    await player.type("1f", keys)
    before = player.screen
    for columns in (3, 2, 1):
        await player.resize(columns, 24)
    await player.resize(80, 24)
    assert player.screen.split("\n")[-1] == before.split("\n")[-1]

"""The New game dialog."""

import pytest

from flowertui.storage.settings_file import SettingsFile
from flowertui.terminal.decoder import Paste
from tests.support.terminal import DOWN, LEFT, RIGHT, UP

pytestmark = pytest.mark.slow


def defaults(home):
    settings = SettingsFile(home / "config.toml").load()[0]
    return settings.rules, settings.difficulty, settings.winnable_only


@pytest.mark.parametrize(
    ("keys", "is_dealt"),
    [
        ("n", True),
        *((f"1fn{answer}", True) for answer in ("y", "Y", "н", "\r", " ")),
        *((f"1fn{answer}", False) for answer in ("n", "N", "т", "q", "\x7f", "\x1b")),
        ("En", False),
    ],
)
async def test_the_keys_that_answered_a_question_still_do(start_app, keys, is_dealt):
    player = await start_app()
    await player.type(keys)
    assert player.app.screen is player.app.game_screen
    assert (player.game.history.deal.id != "2") == is_dealt


@pytest.mark.parametrize(
    ("typed", "deal"),
    [("617", "617"), ("Easy 5", "easy-5"), ("daily", "20261225"), (f"67{LEFT}1", "617")],
)
async def test_a_number_typed_ahead_is_dealt_under_the_chosen_rules(start_app, typed, deal):
    player = await start_app()
    await player.type(f":deal\r{DOWN}{typed}\r")
    assert (player.game.history.deal.id, player.game.rules.id) == (deal, "moon")


async def test_a_wrong_number_is_refused_in_the_dialog_and_stores_nothing(start_app, home):
    player = await start_app(size=(46, 19))
    await player.type(f":game\r{UP}\t")
    await player.send(Paste("[/x]"))
    await player.type("\r")
    assert "'[/x]' is not a deal" in player.screen
    assert defaults(home) == ("venus", "any", False)
    await player.type("\x7f" * 4 + "3\r")
    assert (player.game.history.deal.id, defaults(home)[0]) == ("3", "original")


async def test_a_choice_holds_for_one_game_unless_it_is_made_the_default(start_app, home):
    player = await start_app()
    await player.type(f":game\r{DOWN}{LEFT}\r")
    assert "is fierce under Moon rules" in player.screen
    assert defaults(home) == ("venus", "any", False)
    await player.type(f":game\r{DOWN}{LEFT}\t")
    assert "[x] Make default: Moon, fierce" in player.screen
    await player.type("\r:game\r")
    assert "Your default: Moon, fierce" in player.screen
    assert defaults(home) == ("moon", "fierce", False)
    await player.type(f"{RIGHT}{RIGHT}\t\r")
    assert defaults(home) == ("moon", "any", True)
    await player.type(f":game\r{UP}{RIGHT}\t\r")
    assert (player.game.history.deal.is_easy, defaults(home)) == (True, ("venus", "any", True))


async def test_any_deal_overrides_the_default_grade_and_the_search_for_a_win(start_app):
    player = await start_app(difficulty="fierce", winnable_only=True)
    player.solver.gate.clear()
    await player.type(f":game\r{RIGHT}\r")
    assert player.game.history.deal.id != "2"
    assert "fierce" not in player.screen


async def test_masters_garden_has_no_grades_and_leaves_the_default_grade_alone(start_app, home):
    player = await start_app()
    await player.type(f":difficulty hard\r:game\r{DOWN}{DOWN}\t")
    assert "none under Master's rules" in player.screen
    await player.type("\r")
    assert (player.game.rules.id, defaults(home)) == ("master", ("master", "hard", False))


@pytest.mark.parametrize("size", [(46, 19), (100, 18)])
async def test_by_mouse(start_app, home, size):
    player = await start_app(size=size)
    await player.type("1fn12")
    assert "Recent games keeps it" in player.screen
    for words in ("Original", "gentle", "Make default", "[ Deal ]"):
        await player.click(words)
    assert (player.game.rules.id, defaults(home)) == ("original", ("original", "gentle", False))
    assert int(player.game.history.deal.id) > 500_000
    await player.type("E")
    await player.click("[ Play on ]")
    assert player.app.screen is player.app.game_screen

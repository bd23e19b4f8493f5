"""Which key does what, by default and as `[keys]` and the keyboard setting change it."""

import pytest

from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.model.moves import Area
from flowertui.screens.game import GameScreen
from flowertui.screens.keymap import PILES, SLOT_KEYS, Keymap
from flowertui.session.commands import COMMANDS
from flowertui.storage.settings import SETTINGS


@pytest.mark.slow
async def test_keys_follow_the_config_and_so_do_the_table_the_footer_and_help(start_app, home):
    (home / "config.toml").write_text('[keys]\nundo = ["ctrl+u", "Z"]\nbed1 = "!"\nhint = "H"\n')
    player = await start_app()
    await player.press("!f3fuZ")
    assert player.moves == 1
    assert player.screen.split("\n")[2].split()[:3] == ["f", "home", "!"]
    assert "H hint  Ctrl+U undo" in player.screen
    await player.press("?")
    assert "Ctrl+U  Undo" in player.screen


async def test_keys_can_be_swapped_taken_away_and_be_any_sign(start_app):
    keys = {"bed1": "3", "bed3": "1", "undo": ",", "collect": [], "redo": ["space"], "select": "é"}
    player = await start_app(keys=keys)
    await player.press("3f")
    assert player.game.history.done[-1].label == "A♣ to the foundation"
    await player.press("cu,")
    assert player.moves == 0
    await player.press(" éé")
    assert (player.moves, player.app.game_screen.interactor.held.label) == (1, "7♠")


@pytest.mark.parametrize("keyboard", SLOT_KEYS)
def test_no_two_actions_have_the_same_key_by_default(keyboard):
    keymap, owners = Keymap({}, keyboard), {}
    for action in {binding.id for binding in GameScreen.BINDINGS if binding.id}:
        for key in keymap.keys_of(action):
            assert owners.setdefault(key, action) == action, f"{key} is {owners[key]} and {action}"


def test_the_settings_offer_just_the_keyboards_and_layouts_that_there_are():
    assert list(SETTINGS["keyboard"].choices) == list(SLOT_KEYS)
    assert list(SETTINGS["layout"].choices) == list(ARRANGEMENTS)


def test_every_action_is_a_binding_with_an_id():
    assert {*PILES, *COMMANDS} < {binding.id for binding in GameScreen.BINDINGS}


@pytest.mark.parametrize(
    ("overrides", "problem"),
    [
        ({"redo": "Z", "undo": "Z"}, "conflict: 'Z' is both redo and undo; redo has it"),
        ({"hint": "ctrl+c"}, "always quit"),
        ({"hint": "shift+f13"}, "hint cannot be 'shift+f13'; choose one character"),
        ({"slot1": "tab"}, "a pile's key is one character"),
        ({"hint": {"a": 1}}, "hint cannot be"),
        ({"hnit": "H"}, "there is no action 'hnit'; the nearest are hint"),
    ],
)
def test_a_problem_is_reported_and_the_defaults_stand(overrides, problem):
    keymap = Keymap(overrides)
    assert problem in keymap.problems[0]
    assert list(map(keymap.action, "hwuq")) == ["hint", "slot1", "undo", "quit"]


async def test_a_conflict_shows_on_screen(start_app, home):
    (home / "config.toml").write_text('[keys]\nhint = "w"\nundo = "w"\n')
    assert "conflict: 'w' is both hint and undo" in (await start_app()).screen


@pytest.mark.slow
async def test_hjkl_for_the_cursor_is_four_lines_and_the_displaced_take_capitals(start_app):
    player = await start_app(keys={"left": "h", "down": "j", "up": "k", "right": "l"})
    assert (player.session.messages.lines, "H hint" in player.screen) == ([], True)
    assert "g J K L z" in " ".join(player.screen.split())
    await player.press("lllhlf", "Jf")
    assert [step.moves[0].card.label for step in player.game.history.done] == ["A♥", "A♠"]


def test_a_binding_of_a_key_that_has_since_become_a_default_keeps_its_meaning():
    keymap = Keymap({"hint": "x", "undo": ".", "review": "V", "collect": "v"})
    assert (keymap.problems, keymap.label("verdict")) == ([], "")
    assert [keymap.action(key) for key in ("x", "full_stop", "X")] == ["hint", "undo", "sweep"]


@pytest.mark.parametrize(
    ("keyboard", "slots"),
    [
        ("qwerty", "wertyiopasdgjklz"),
        ("azerty", "azertyiopsdgjklw"),
        ("qwertz", "wertziopasdgjkly"),
        ("dvorak", "pygrlaoeidtsjkwz"),
        ("colemak", "wpgjlyarstdeiozk"),
    ],
)
def test_the_bouquets_keys_lie_along_the_keyboards_rows(keyboard, slots):
    keymap = Keymap({}, keyboard)
    assert keymap.keys_of_row(Area.BOUQUET) == slots
    assert list(map(keymap.action, slots)) == [f"slot{number}" for number in range(1, 17)]


@pytest.mark.slow
async def test_a_change_of_keyboard_relabels_and_rebinds_the_bouquet_at_once(start_app):
    player = await start_app()
    await player.press(":keyboard dvorak\raf")
    assert "p y g r l" in " ".join(player.screen.split())
    assert player.game.history.done[-1].label == "A♦ to the foundation"


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["1F3FIF", '&f"fif', "1а3ашА", "1φ3φιΦ"])
async def test_capitals_and_other_keyboards_act_by_what_they_stand_for(start_app, keys):
    player = await start_app()
    await player.press(keys)
    assert player.moves == 3
    await player.press(":" + keys)
    assert player.app.screen.line.value == keys

import pytest

from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.model.moves import Area
from flowertui.screens.game import GameScreen
from flowertui.screens.keymap import PILES, SLOT_KEYS, Keymap
from flowertui.session.commands import COMMANDS
from flowertui.storage.settings import SETTINGS


async def test_keys_follow_the_config_and_so_do_the_table_the_footer_and_help(sit, home):
    (home / "config.toml").write_text('[keys]\nundo = ["ctrl+u", "Z"]\nbed1 = "!"\nhint = "H"\n')
    player = await sit()
    await player.press("!f3fuZ")
    assert player.moves == 1
    assert player.screen.split("\n")[2].split()[:3] == ["7", "!", "2"]
    assert "H hint  Ctrl+U undo" in player.screen
    await player.press("?")
    assert "Ctrl+U Undo" in player.screen


async def test_keys_can_be_swapped_taken_away_and_be_any_sign(sit):
    keys = {"bed1": "3", "bed3": "1", "undo": ",", "collect": [], "redo": ["space"], "select": "é"}
    player = await sit(keys=keys)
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


async def test_a_conflict_shows_on_screen(sit, home):
    (home / "config.toml").write_text('[keys]\nhint = "w"\nundo = "w"\n')
    assert "conflict: 'w' is both hint and undo" in (await sit()).screen


async def test_hjkl_for_the_cursor_is_four_lines_and_the_displaced_take_capitals(sit):
    player = await sit(keys={"left": "h", "down": "j", "up": "k", "right": "l"})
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
async def test_the_bouquets_keys_lie_along_the_keyboards_rows(sit, keyboard, slots):
    player = await sit()
    await player.press(f":keyboard {keyboard}\r{slots[5]}f")
    assert " ".join(slots[:5]) in " ".join(player.screen.split())
    assert player.app.ui.keymap.run_of(Area.BOUQUET) == slots
    assert player.game.history.done[-1].label == "A♦ to the foundation"


@pytest.mark.parametrize("keys", ["1F3FIF", '&f"fif', "1а3ашА", "1φ3φιΦ"])
async def test_capitals_and_other_keyboards_act_by_what_they_stand_for(sit, keys):
    player = await sit()
    await player.press(keys)
    assert player.moves == 3
    await player.press(":" + keys)
    assert player.app.screen.line.value == keys


async def test_the_bound_capitals_do_no_harm(sit):
    player = await sit()
    await player.type("E")
    assert "Leave this game?" in player.screen
    await player.type("NR")
    assert "count as helped" in player.screen
    await player.type("тU")
    assert "Caps Lock" in player.screen
    assert (player.game.history.deal.id, player.session.autosave.record.helped) == ("2", False)
    await player.type("RYR")
    assert "No rescue is needed" in player.screen

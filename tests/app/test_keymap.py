import pytest

from flowertui.bindings import PILES, Keymap
from flowertui.screens.table import TableScreen
from flowertui.session.commands import COMMANDS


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
    assert (player.moves, player.app.table.interactor.held.label) == (1, "7♠")


def test_every_action_is_a_binding_with_an_id():
    assert {*PILES, *COMMANDS} < {binding.id for binding in TableScreen.BINDINGS}


@pytest.mark.parametrize(
    ("overrides", "problem"),
    [
        ({"hint": "w"}, "conflict: 'w' is both slot1 and hint; hint keeps its default"),
        ({"hint": "u", "undo": "q"}, "'q' is both undo and quit"),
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
    (home / "config.toml").write_text('[keys]\nhint = "w"\n')
    assert "conflict: 'w' is both slot1 and hint" in (await sit()).screen

import pytest

from flowertui.bindings import Keymap


async def test_keys_follow_the_config_and_so_do_the_table_the_footer_and_help(sit, home):
    (home / "config.toml").write_text('[keys]\nundo = ["ctrl+u", "Z"]\nbed1 = "!"\nhint = "H"\n')
    player = await sit()
    player.press("!f3fuZ")
    assert player.moves == 1
    assert "[!]" in player.screen
    assert "H hint  Ctrl+U undo" in player.screen
    player.press("?\x1b[F")
    assert "Ctrl+U  Undo" in player.screen


def test_two_keys_can_be_swapped():
    keymap = Keymap({"hint": "u", "undo": "h"})
    assert (keymap.problems, keymap.action("u"), keymap.action("h")) == ([], "hint", "undo")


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

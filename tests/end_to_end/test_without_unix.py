"""The game on a system that lacks what only Unix has. Windows itself is untested."""

import os
import subprocess
import sys

import pytest

from tests.solver.test_without_unix import HIDE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        ("-m flowertui deal 2", "QD KD"),
        ("-m flowertui stats", "Won alone"),
        ("-m flowertui --plain --deal 2", "Hint: "),
        ("-c print(__import__('flowertui.app').app._Driver)", "None"),
    ],
)
def test_the_commands_run(home, arguments, answer):
    (home / "sitecustomize.py").write_text(HIDE)
    environment = os.environ | {"PYTHONPATH": str(home)}
    command = [sys.executable, *arguments.split()]
    assert answer in subprocess.check_output(command, env=environment, text=True, input="hint\n")


def test_the_game_plays_on_textuals_stock_driver(launch, home):
    (home / "sitecustomize.py").write_text(
        "import sys; sys.modules['flowertui.terminal.driver'] = None"
    )
    game = launch("--deal 2", PYTHONPATH=home)
    game.send("1f:rules\r1\x0c3f")
    game.expect("Original +Moves 2")
    game.send("q")
    assert game.wait_for_exit() == 0

"""The traceback of a crashed solver process is kept, and the player never sees it."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

GAME_WITH_A_BROKEN_WORKER = """
import sys
from flowertui.cli import main
from flowertui.solver.process import manager
manager._START = "import flowertui.solver.process.worker_that_is_missing"
sys.exit(main())
"""


def ask_for_a_hint(*arguments):
    command = [sys.executable, "-c", GAME_WITH_A_BROKEN_WORKER, "--plain", "--deal", "2"]
    done = subprocess.run([*command, *arguments], input="hint\n", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "the solver's process crashed" in done.stdout and "Traceback" not in done.stdout


@pytest.mark.parametrize(("arguments", "log"), [([], "solver.log"), (["--hosted"], "errors.log")])
def test_it_goes_to_a_file(home, arguments, log):
    ask_for_a_hint(*arguments)
    assert "ModuleNotFoundError" in (home / log).read_text()


def test_a_log_that_cannot_be_written_stops_no_game(home):
    (home / "solver.log").mkdir()
    ask_for_a_hint()

"""Plain mode as a process of its own. `tests.support.plain` is quicker, but has no pipes."""

import subprocess

import pytest

from tests.support.terminal import FLOWERTUI


@pytest.fixture
def plain(home):
    """Pipe text or bytes to a new game in plain mode, and return all that it printed."""

    def plain(typed, arguments="--deal 2"):
        result = subprocess.run(
            [*FLOWERTUI, "--plain", "--new", *arguments.split()],
            input=typed if isinstance(typed, bytes) else typed.encode(),
            capture_output=True,
            env={"LANG": "C.UTF-8", "FLOWERTUI_HOME": home},
            cwd=home,
        )
        assert (result.returncode, result.stderr) == (0, b"")
        return result.stdout.decode()

    return plain

import subprocess

import pytest

from tests.support.terminal import FLOWERTUI


@pytest.fixture
def plain(home):
    """Pipes text or bytes to a new game in plain mode, and gives all that it printed."""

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

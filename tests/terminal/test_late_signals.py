"""A signal that arrives while the event loop is closing."""

import subprocess
import sys

import pytest

from tests.support.waiting import TIMEOUT_SECONDS

pytestmark = pytest.mark.slow

# A closing loop removes its handlers last of all, when its wake-up pipe has gone.
SIGNALLED_LATE = """
import asyncio, signal, sys
from flowertui.cli import main

remove = asyncio.SelectorEventLoop.remove_signal_handler

def late(loop, number):
    if loop.is_closed() and number == signal.SIGTERM:
        signal.raise_signal(number)
        print("signalled")
    return remove(loop, number)

asyncio.SelectorEventLoop.remove_signal_handler = late
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize(
    ("arguments", "ready"),
    [("--plain --deal 1", "Bouquet"), ("serve --port 0 --folder host", "Listening")],
)
def test_a_second_signal_prints_no_traceback(tmp_path, arguments, ready):
    command = [sys.executable, "-u", "-c", SIGNALLED_LATE, *arguments.split()]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as process:
        try:
            assert any(ready in line for line in process.stdout)
            process.terminate()
            process.wait(TIMEOUT_SECONDS)
        finally:
            process.kill()
        assert "signalled" in process.stdout.read()
        assert "Traceback" not in process.stderr.read()
        assert process.returncode == 0

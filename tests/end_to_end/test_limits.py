"""A link that has stalled, and a window that is too large."""

import os
import sys
import termios

import pytest

from tests.support.processes import needs_proc
from tests.support.terminal import Terminal

pytestmark = pytest.mark.slow

# The link drains only once the game is waiting for it, so a game that did not wait would fail.
DRAINS_WHEN_AWAITED = """
import pathlib, sys, termios, threading
from flowertui.cli import main
from flowertui.terminal.driver import _Writer

def join(writer, timeout):
    pathlib.Path("timeout").write_text(str(timeout))
    termios.tcflow(1, termios.TCOON)
    threading.Thread.join(writer)

_Writer.join = join
sys.exit(main(sys.argv[1:]))
"""


@needs_proc
def test_the_modes_are_restored_when_a_stalled_link_drains_after_q(launch, home):
    game = launch("--deal 2", command=[sys.executable, "-c", DRAINS_WHEN_AWAITED])
    output = os.open(f"/proc/{game.process.pid}/fd/1", os.O_WRONLY | os.O_NOCTTY)
    termios.tcflow(output, termios.TCOOFF)
    os.close(output)
    game.send("\x0cq")
    assert game.wait_for_exit() == 0
    assert game.output.endswith(b"\x1b[?1049l")
    assert (home / "timeout").read_text() == "8"


def test_a_vast_window_gets_a_table_of_the_largest_size(launch):
    game = launch("--deal 2")
    game.screen.resize(210, 700)
    termios.tcsetwinsize(game.fd, (3000, 5000))
    game.send("1f")
    game.wait_for(lambda: "hint" in "".join(game.screen.buffer[199][x].data for x in range(700)))
    game.expect("Moves 1")
    assert not "".join(line[600:] for line in game.text.split("\n")).strip()


# It notes every size that the table is laid out for.
NOTES_SIZES = """
import sys
from flowertui.cli import main
from flowertui.screens.base import TableScreen

def room(screen, room=TableScreen.room):
    with open("sizes", "a") as sizes:
        print(*screen.app.size, file=sizes)
    return room(screen)

TableScreen.room = room
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize(
    ("size", "variables", "expected"),
    [((5000, 3000), {}, "600 200"), ((80, 24), {"COLUMNS": 5000, "LINES": 3000}, "80 24")],
)
def test_a_start_lays_out_no_more_than_a_resize_would(home, size, variables, expected):
    command = [sys.executable, "-c", NOTES_SIZES, "--deal", "2", "--no-animation"]
    with Terminal(command, home, size, **variables) as game:
        game.wait_for(lambda: b"Moves" in game.output)
    assert set((home / "sizes").read_text().splitlines()) == {expected}

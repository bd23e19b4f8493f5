import fcntl
import struct
import termios
import time

from tests.support.terminal import FLOWERTUI, Terminal


def test_the_modes_are_restored_when_a_stalled_link_drains_after_q(launch):
    game = launch("--deal 2", size=(200, 60))
    for _ in range(12):  # more than a pseudo-terminal holds
        game.send("\x0c")
        time.sleep(0.1)
    game.send("q")
    time.sleep(1.5)
    assert game.wait_for_exit() == 0
    assert game.output.endswith(b"\x1b[?1049l")


def test_a_vast_window_gets_a_table_of_the_largest_size(home):
    with Terminal([*FLOWERTUI, "--deal", "2"], home, (700, 210)) as game:
        game.expect("Moves 0")
        fcntl.ioctl(game.fd, termios.TIOCSWINSZ, struct.pack("4H", 3000, 5000, 0, 0))
        game.send("1f")
        game.expect("Moves 1")
        game.wait_for(lambda: "hint" in game.text.split("\n")[199])


def test_nothing_of_textuals_own_control_strings_is_written_as_text(launch):
    game = launch("--deal 2")
    game.send("1f")
    game.expect("Moves 1")
    assert b"22;default" not in game.output

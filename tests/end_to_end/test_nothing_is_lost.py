"""Every way that a game can end, in a real pseudo-terminal."""

import os
import random
import re
import shutil
import signal
import termios

import pytest

from flowertui.model import VENUS, parse_deal
from tests.support.cards import keys_for, winning_line
from tests.support.endings import MOVES_LEFT
from tests.support.processes import is_running, needs_proc, workers
from tests.support.terminal import FLOWERTUI, children_of, run, wait_until_gone

pytestmark = pytest.mark.slow

HARD_DEAL = "--deal 5 --rules original"


def without_hang_up_signal():
    """In a session of its own the game has no controlling terminal, so no SIGHUP comes."""
    if not shutil.which("setsid"):
        pytest.skip("needs setsid, from util-linux")
    return ["setsid", "--fork", "--wait", *FLOWERTUI]


def moves_saved(arguments):
    """The count of moves that the next run finds."""
    return int(re.search(r"Moves (\d+)", run(f"--plain {arguments}").stdout)[1])


def thinking(launch, **options):
    """A game one move in, whose solver is hard at work."""
    game = launch(HARD_DEAL, **options)
    game.send(":ad-f\rh")
    game.expect("(?s)Moves 1.*thinking")
    return game, game.wait_for(game.children)


@pytest.mark.parametrize("way", ["q", "\rq", "\r1\x03", "SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT"])
def test_every_exit_saves_restores_the_terminal_and_ends_the_solver(launch, way):
    game, solver = thinking(launch)
    if way.startswith("SIG"):
        game.process.send_signal(signal.Signals[way])
    else:
        game.send(way)
    assert game.wait_for_exit() == 0
    assert not any(map(is_running, solver))
    assert termios.tcgetattr(game.fd) == game.modes_before
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", game.output))
    assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}
    assert game.text.strip() == ""
    assert moves_saved(HARD_DEAL) == 1


@pytest.mark.parametrize("hang_up_signal", [True, False])
def test_with_the_terminal_gone_the_game_and_its_solver_exit(launch, hang_up_signal):
    command = FLOWERTUI if hang_up_signal else without_hang_up_signal()
    game, (child,) = thinking(launch, command=command)
    solver = [] if hang_up_signal else game.wait_for(lambda: children_of(child))
    game.hang_up()
    wait_until_gone([game.process.pid, child, *solver])
    assert moves_saved(HARD_DEAL) == 1


@needs_proc
def test_plain_mode_does_not_wait_for_a_hint_once_the_terminal_is_gone(launch):
    game = launch(f"--plain {HARD_DEAL}", command=without_hang_up_signal())
    game.send("hint\r")
    (child,) = game.children()
    solver = game.wait_for(lambda: workers(child))  # not any child: one just forked is no solver
    os.kill(solver[0], signal.SIGSTOP)  # so that no answer can come
    game.hang_up()
    wait_until_gone([child, *solver])


def test_kill_9_takes_the_solver_with_it(launch):
    game, solver = thinking(launch)
    game.process.kill()
    wait_until_gone(solver)
    assert moves_saved(HARD_DEAL) == 1


def test_a_killed_solver_is_reported_and_the_next_hint_starts_another(launch):
    game, (solver,) = thinking(launch)
    os.kill(solver, signal.SIGKILL)
    game.expect("The Dealer gave up")
    game.send(":rules moon\rh")
    game.expect("Hint: ")


def test_kill_9_at_random_points_loses_no_move_that_was_on_screen(launch):
    """`python -m benchmarks.store kills` does the same a thousand times."""
    dice, line = random.Random(9), winning_line("2", VENUS)
    keys = list(keys_for(parse_deal("2").position, line))
    seen = 0
    for _ in range(5):
        game = launch("--deal 2")
        saved = int(game.expect(r"Moves (\d+) ")[1])
        assert saved >= seen
        burst = dice.randint(1, 8)
        wanted = saved + dice.randint(1, burst)
        for pair in keys[saved : saved + burst]:
            game.send(pair)
            game.read(dice.random() / 200)
        game.wait_for(lambda: moves_shown(game) >= wanted)  # noqa: B023
        game.process.kill()
        game.wait_for_exit()
        seen = moves_shown(game)
    assert moves_saved("--deal 2") >= seen


def moves_shown(game):
    return int(re.search(r"Moves (\d+)", game.text)[1])


def test_a_won_game_counts_once_even_after_a_crash(launch, ending):
    game = launch("--deal 2")
    keys = list(keys_for(parse_deal("2").position, winning_line("2", VENUS)))
    game.send("".join(keys[-MOVES_LEFT:]) + "uU")
    game.expect("You won")
    game.process.kill()
    launch("stats", ready=r"Venus +1 +1 ")


def test_no_more_moves_never_shows_while_a_lost_game_has_moves(launch):
    game = launch("--deal 1 --rules original")
    game.send("h")
    game.expect("This game is lost")
    game.send("\x1b")
    game.expect("help")
    assert b"No more moves" not in game.output


def test_a_damaged_store_is_named_on_screen_and_again_on_the_way_out(launch, home):
    (home / "games.sqlite3").write_text("scribble" * 99)
    game = launch("--deal 2")
    game.expect("set aside as")
    game.send("q")
    game.wait_for_exit()
    assert str(next(home.glob("*.damaged-*"))).encode() in game.output

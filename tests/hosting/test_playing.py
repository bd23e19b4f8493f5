"""The whole game, at the far end of SSH."""

import os
import signal
import subprocess

import pytest

from tests.support.endings import MOVES_LEFT, moves_before_the_end
from tests.support.processes import is_running
from tests.support.servers import LOOPBACK, descriptors, entries, needs_ssh, new_key
from tests.support.waiting import until

pytestmark = pytest.mark.slow


@needs_ssh
async def test_openssh_wins_by_hints_is_cut_off_and_finds_its_game(server, launch, key, key_file):
    ssh = ["ssh", *server.ssh(key_file, "-t"), LOOPBACK]
    await server.plain(key, "deal 2", *moves_before_the_end())
    link = launch("2", command=ssh)
    link.send("h\r" * 2 * MOVES_LEFT)
    link.expect("You won")
    link.send(":deal 3\r")
    link.expect(r"Deal 3 .*Moves 0\b")
    link.send("h\r" * 7)
    link.expect(r"Moves 7\b")
    game = server.game_of(key)
    link.process.kill()
    await until(lambda: not is_running(game))

    link = launch(command=ssh)
    link.expect(r"(?s)Deal 3 .*Moves 7\b.*The last move was")
    link.send("q")
    assert link.wait_for_exit() == 0
    assert "Traceback" not in (server.folder / "errors.log").read_text()


@needs_ssh
def test_openssh_with_no_key_and_no_terminal_plays_plain_as_a_guest(server):
    command = ["ssh", *server.ssh(), LOOPBACK, "plain"]
    done = subprocess.run(command, input="deal 2\nah f\n", capture_output=True, text=True)
    assert done.returncode == 0
    assert "You are a guest" in done.stdout
    assert "A♥ to the foundation" in done.stdout


async def test_a_deal_the_mouse_and_a_resize(server, key):
    client = await server.start_app(key, "2", ready=r"(?s)Deal 2\b.*A♥")
    assert descriptors(server.game_of(key))[0].startswith("/dev/pts/")
    client.send(":animation off\r")
    await client.expect("Animation: off")
    y, line = next((y, line) for y, line in enumerate(client.text.split("\n")) if "A♥" in line)
    client.send(f"\x1b[<2;{line.index('A♥') + 1};{y + 1}M")
    await client.expect(r"Moves 1\b")
    client.resize(30, 10)
    await client.expect("Needs")
    client.channel.change_terminal_size(2**32 - 1, 2**32 - 1)
    client.resize(120, 40)
    await client.expect(r"Moves 1\b")
    await client.quit()


@pytest.mark.parametrize(
    ("sent", "is_ascii"),
    [({}, False), ({"LC_CTYPE": "UTF-8"}, False), ({"LANG": "C.UTF-8", "LC_ALL": "C"}, True)],
)
async def test_utf8_is_assumed_and_ascii_can_be_chosen(server, sent, is_ascii):
    client = await server.start_app(None, "2", env=sent, ready="A[♥Hh]")
    assert client.output.isascii() == is_ascii
    await client.quit()


async def test_plain_mode_in_a_terminal_and_in_a_dumb_one(server):
    for command, term in (("plain", "xterm"), ("2", "dumb")):
        client = await server.start_app(None, command, term=term, ready="\n> ", size=(80, 50))
        client.send("deal 2\rah x\x7ff\r")
        await client.expect("A♥ to the foundation")
        client.channel.write_eof()
        assert await client.status() == 0
        assert b"\x1b" not in client.output


async def test_a_guests_games_go_with_them(server):
    guests = server.folder / "guests"
    before = set(guests.glob("*"))
    client = await server.start_app(ready="You are a guest")
    (home,) = set(guests.glob("*")) - before
    assert (home / "games.sqlite3").exists()
    client.link.abort()
    await until(lambda: not home.exists())


async def test_coming_in_again_takes_the_game_over(server, key):
    old = await server.start_app(key, "2")
    old.send(":ah f\r")
    await old.expect(r"Moves 1\b")
    new = await server.start_app(key, ready=r"Moves 1\b")
    assert await old.status() == 0
    await old.expect("You have come in again elsewhere")
    await new.quit()


async def test_a_game_holds_nothing_of_the_servers(server, key):
    other, client = await server.start_app(), await server.start_app(key)
    game, theirs = server.game_of(key), descriptors(server.process.pid)
    held = descriptors(game).values()
    assert not {each for each in held if each.startswith("socket:")} & set(theirs.values())
    assert "/dev/ptmx" not in held
    assert not any(each.endswith(("host_key", "serve.lock", "/log")) for each in held)
    fork_server = server.processes[0]
    assert len(entries(f"/proc/{fork_server}/task")) == 1  # a fork would take only one thread along
    assert list(descriptors(fork_server)) == [0, 1, 2]
    await client.quit()
    await other.quit()


async def test_a_killed_game_leaves_a_usable_terminal(server, key):
    client = await server.start_app(key)
    os.kill(server.game_of(key), signal.SIGKILL)
    assert await client.status() == 70
    assert b"\x1b[?1049lflowertui: Sorry, the game was stopped" in client.output


async def test_the_log_has_a_line_for_each_join_and_leave_and_escapes_the_clients_text(server):
    key = new_key()
    async with server.connect(key, username="é' leave") as link:
        await link.run("\x1b[2J\n2026-01-01 00:00:00 join forged")
    await server.plain(key)
    await server.has_left(key)
    lines = [line for line in server.log.splitlines() if key.get_fingerprint() in line]
    assert [line.split()[2] for line in lines] == ["refused", "join", "leave"]
    assert r"""user="\xe9' leave" client='SSH-2.0-AsyncSSH""" in lines[0]
    assert r"asked='\x1b[2J\n2026" in lines[0]
    assert server.log.isascii()
    assert "\x1b" not in server.log

"""A player can only play."""

import asyncio
import subprocess

import asyncssh
import pytest

from tests.support.servers import LOOPBACK, Client, needs_ssh

pytestmark = pytest.mark.slow

ONLY_PLAY = "This host only plays Flower Garden"


async def test_no_other_command_runs(server, key, home):
    mark = home / "mark"
    for command in (
        "sh",
        f"touch {mark}",
        f"2; touch {mark}",
        f"$(touch {mark})",
        f"plain --board {home}",
        "--help",
        "solve 2",
        f"scp -t {mark}",
        "9" * 20_000,
    ):
        async with server.connect(key) as link:
            done = await link.run(command, term_type="xterm")
        assert (done.exit_status, done.stdout) == (2, "")
        assert ONLY_PLAY in done.stderr
    assert not mark.exists()
    assert not server.home_of(key).exists()


async def test_the_full_screen_needs_a_terminal(server):
    async with server.connect() as link:
        done = await link.run("2")
    assert done.exit_status == 2
    assert "use ssh -t" in done.stderr


@needs_ssh
@pytest.mark.parametrize("program", ["sftp", "scp", "scp -O"])
def test_no_file_is_copied(server, key_file, home, program):
    command = [*program.split(), *server.ssh(key_file), f"{LOOPBACK}:host_key", home / "taken"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode != 0
    assert ONLY_PLAY in done.stderr
    assert not (home / "taken").exists()


async def test_nothing_is_forwarded(server, key, home):
    reached = []
    port = await asyncio.start_server(lambda *_: reached.append("port"), LOOPBACK, 0)
    path = await asyncio.start_unix_server(lambda *_: reached.append("path"), home / "s")
    async with port, path, server.connect(key) as link:
        with pytest.raises(asyncssh.ChannelOpenError):
            await link.open_connection(*port.sockets[0].getsockname())
        with pytest.raises(asyncssh.ChannelOpenError):
            await link.open_unix_connection(str(home / "s"))
        with pytest.raises(asyncssh.ChannelListenError):
            await link.start_server(lambda *_: None, LOOPBACK, 0)
        with pytest.raises(asyncssh.ChannelListenError):
            await link.start_unix_server(lambda: None, str(home / "t"))
    assert not reached


async def test_no_agent_or_display_is_forwarded_and_there_is_one_game(server, key):
    link = await server.connect(key)
    client = await Client.open(link)
    # The client's public calls do not show whether these were granted.
    assert not await client.channel._make_request(b"auth-agent-req@openssh.com")
    display = (b"\0", *map(asyncssh.packet.String, ("MIT-MAGIC-COOKIE-1", "00")), bytes(4))
    assert not await client.channel._make_request(b"x11-req", *display)
    with pytest.raises(asyncssh.ChannelOpenError, match="one game"):
        await Client.open(link)
    await client.expect("Moves")
    await client.quit()


async def test_the_game_cannot_be_suspended_or_signalled(server, key):
    client = await server.start_app(key, "2")
    client.channel.send_signal("KILL")
    client.channel.send_break(100)
    client.send("\x1a:ah f\r")
    await client.expect(r"Moves 1\b")
    assert b"\x1b[?1049l" not in client.output
    await client.quit()

    client = await server.start_app(key, "plain", ready="\n> ", size=(80, 50))
    client.send("\x1aundo\r")
    await client.expect("Undid")
    await client.quit()


async def test_export_shows_its_text_and_plants_no_file(server, key, home):
    await server.plain(key, "deal 2")
    names = ("config.toml", "faces/x.toml", "../../planted", home / "planted")
    answer = await server.plain(key, *(f"export text {name}" for name in names))
    assert answer.count(": QD KD QS 8C 7S") == len(names)
    client = await server.start_app(key)
    client.send(":export text config.toml\r")
    await client.expect("(?s)Select this to copy it.*: QD KD QS 8C 7S")
    client.send("q:export\r")
    await client.expect("The moves so far")
    client.send("\r")
    await client.expect("Select this to copy it")
    await client.quit()
    for folder in (server.folder, server.home_of(key)):
        assert not any((folder / name).exists() for name in names)


async def test_the_clients_environment_does_not_move_the_game(server, key, home):
    sent = {"FLOWERTUI_HOME": str(home), "TEXTUAL_LOG": str(home / "log"), "NO_COLOR": "1"}
    client = await server.start_app(key, env=sent)
    await client.quit()
    assert b"38;5" not in client.output
    assert not list(home.iterdir())

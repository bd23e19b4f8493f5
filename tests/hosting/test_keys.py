"""Who a player is, and who gets in."""

import asyncio
import re
import stat
import subprocess

import asyncssh
import pytest

from tests.support.processes import is_running
from tests.support.servers import LOOPBACK, Client, Server, needs_ssh, new_key
from tests.support.waiting import until

pytestmark = pytest.mark.slow


async def test_two_keys_with_one_user_name_have_their_own_games_and_settings(server):
    rose, poppy = new_key(), new_key()
    await server.plain(rose, "deal 2", "ah f", "words on")
    theirs = await server.plain(poppy, "recent", "show f")
    assert "There are no other recent games" in theirs
    assert "Deal 2," not in theirs
    assert " of hearts" not in theirs
    async with server.connect(rose, username="another-name") as link:
        assert "The last move was ace of hearts" in (await link.run("plain", input="quit\n")).stdout


async def test_a_new_key_is_told_so_once(server, key):
    assert "Your key is new here" in await server.plain(key)
    assert "new here" not in await server.plain(key)
    assert "new here" not in await server.plain(None)


@needs_ssh
def test_openssh_plays_games_in_turn_on_a_shared_connection(server, key, key_file, home):
    sharing = ("-oControlMaster=auto", "-oControlPersist=60", "-oControlPath=master")
    ssh = ["ssh", *server.ssh(key_file, *sharing), LOOPBACK]

    def visit(*words, typed=""):
        return subprocess.run([*ssh, *words], input=typed, capture_output=True, text=True, cwd=home)

    try:
        visits = [visit("plain", typed=lines) for lines in ("deal 2\nah f\n", "", "")]
    finally:
        assert visit("-O", "exit").returncode == 0
    assert [(done.returncode, done.stderr) for done in visits] == [(0, "")] * 3
    assert "The last move was A♥" in visits[2].stdout


async def test_a_game_that_is_closed_ends_before_the_next_on_its_connection(server):
    async with server.connect() as link:
        first = await Client.open(link)
        await first.expect("Moves")
        before = len(server.log)
        first.channel.close()
        assert (await link.run("plain", input="quit\n")).exit_status == 0
    events = re.findall(r" (join|leave) ", server.log[before:])
    assert events[:2] == ["leave", "join"]


def borrowed(public, signer):
    """Someone else's public key, in the hands of a client that cannot sign for it."""
    (pair,) = asyncssh.load_keypairs([signer])
    pair.public_data = pair.key_public_data = public.public_data
    return pair


async def test_a_key_that_is_offered_but_does_not_sign_opens_nobodys_games(server, key):
    await server.plain(key, "deal 2", "ah f")
    other = new_key()
    async with server.connect(borrowed(key, other)) as link:
        answer = (await link.run("plain", input="quit\n")).stdout
    assert "You are a guest" in answer
    assert "The last move" not in answer

    async with server.connect(None, client_keys=[borrowed(key, other), other]) as link:
        answer = (await link.run("plain", input="quit\n")).stdout
    assert "guest" not in answer
    assert "The last move" not in answer
    assert server.home_of(other).is_dir()


@needs_ssh
async def test_a_key_that_is_accepted_and_then_never_used_makes_a_guest(server, key, home):
    """OpenSSH asks about a public key whose private half it then finds that it lacks."""
    await server.plain(key, "deal 2", "ah f")
    (home / "half.pub").write_bytes(key.export_public_key())
    ssh = ["ssh", *server.ssh(home / "half.pub", "-v"), "127.0.0.1", "plain"]
    pipe = asyncio.subprocess.PIPE
    client = await asyncio.create_subprocess_exec(*ssh, stdin=pipe, stdout=pipe, stderr=pipe)
    answer, debug = await client.communicate(b"")
    assert b"Server accepts key" in debug
    assert b"You are a guest" in answer
    assert b"The last move" not in answer


async def test_only_authorized_keys_get_in_and_the_list_may_change(serve, home, key):
    stranger, distant, listed = new_key(), new_key(), home / "friends"
    lines = ["# friends", "not a key", key.export_public_key().decode().strip() + " Zoë"]
    lines.append('from="127.0.0.2" ' + distant.export_public_key().decode())
    listed.write_text("\r\n".join(lines), encoding="utf-16")
    server = serve("--authorized-keys", listed)
    assert "line 2 is not a public key" in server.log
    assert "guest" not in await server.plain(key)
    for refused in (None, stranger, distant, borrowed(key, stranger)):
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect(refused)
    await server.logged(f"refused .*{re.escape(stranger.get_fingerprint())}")

    async with server.connect(key) as link:
        listed.write_bytes(stranger.export_public_key())
        with pytest.raises(asyncssh.ChannelOpenError, match="may no longer play"):
            await link.run("plain")
    assert await server.plain(stranger)
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(key)
    listed.unlink()
    with pytest.raises(asyncssh.PermissionDenied):
        await server.connect(stranger)


async def test_a_server_is_stopped_restarted_killed_and_restarted(home):
    """SIGTERM saves every game, the host key lasts, and SIGKILL leaves no process behind."""
    keys = [new_key() for _ in range(2)]
    with Server(home) as server:
        host_key = asyncssh.read_private_key(server.folder / "host_key")
        assert f"Host key: {host_key.get_fingerprint('sha256')}" in server.greeting
        assert "Listening on 127.0.0.1," in server.greeting
        assert stat.S_IMODE((server.folder / "host_key").stat().st_mode) == 0o600
        clients = await asyncio.gather(*(server.start_app(key, "2") for key in (*keys, None)))
        for client in clients:
            client.send(":ah f\r")
            await client.expect(r"Moves 1\b")
        idle, processes = await server.connect(), server.processes
        server.process.terminate()
        for client in clients:
            assert await client.status() == 0
            await client.expect("The host is closing for now")
        await idle.wait_closed()
        assert await asyncio.to_thread(server.process.wait) == 0
        await until(lambda: not any(map(is_running, processes)))
        assert not list(server.folder.glob("guests/*"))

    with Server(home) as server:
        for key in keys:
            assert "The last move was A♥" in await server.plain(key)
        async with server.connect() as link:
            assert link.get_server_host_key().public_data == host_key.public_data

        client = await server.start_app(None, "2")
        client.send("h")
        await client.expect("Hint")
        processes = server.processes
        server.process.kill()
        await until(lambda: not any(map(is_running, processes)))
        assert list(server.folder.glob("guests/*"))
    with Server(home) as server:
        assert not list(server.folder.glob("guests/*"))

"""Each limit, and its polite message. Every load is small and ends by itself."""

import asyncio
import os
import re
import signal
import socket
from contextlib import suppress

import asyncssh
import pytest

from flowertui.hosting.limits import cores
from tests.support.processes import is_running
from tests.support.servers import LOOPBACK, Client, Server, descendants, descriptors, new_key
from tests.support.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def counted_server(tmp_path_factory):
    limits = ("--per-address", "50", "--solvers", "999", "--solver-seconds", "600")
    with Server(tmp_path_factory.mktemp("counted"), *limits) as server:
        yield server


@pytest.fixture
async def empty_server(counted_server):
    """A server with nobody on it, for the tests that count its processes."""
    await counted_server.plain(None)
    await until(lambda: is_at_rest(counted_server))
    return counted_server


def is_at_rest(server):
    sockets = [each for each in descriptors(server.process.pid).values() if "socket" in each]
    return len(server.processes) == 1 and len(sockets) == 5  # the loop's two, and three of ours


async def test_players_stored_players_and_connections_from_one_address(serve, key):
    server = serve("--players", "2", "--stored-players", "1", "--per-address", "3")
    first = await server.start_app(key)
    async with server.connect(new_key(), local_addr=("127.0.0.2", 0)) as link:
        assert "no room to keep another player's games" in (await link.run("plain")).stderr
    guest = await server.start_app()
    async with server.connect(local_addr=("127.0.0.2", 0)) as link:
        assert "every seat is taken" in (await link.run("plain")).stderr

    third = await server.connect(key)
    with pytest.raises(asyncssh.DisconnectError, match="too many connections from your address"):
        await server.connect()
    again = await Client.open(third)  # a full server still lets a player replace their own game
    await again.expect("Moves")
    assert await first.status() == 0
    await again.quit()
    await guest.quit()


async def test_login_time_covers_a_silent_client_and_one_that_never_plays(serve):
    server = serve("--login-seconds", "0.5")
    reader, writer = await asyncio.open_connection(LOOPBACK, server.port)
    assert b"logging in took too long" in await reader.read()
    writer.close()
    with suppress(asyncssh.DisconnectError, OSError):  # on a busy machine it does not get this far
        await (await server.connect()).wait_closed()
    assert server.log.count("logging in took too long") == 2


async def test_idle_time(serve, key):
    server = serve("--idle-minutes", "0.01")
    client = await server.start_app(key, ready=r"Nothing was pressed for 0\.01 min")
    assert await client.status() == 0


async def test_a_game_that_does_not_fit_the_players_bytes_is_not_said_to_be_saved(serve, key):
    server = serve("--player-megabytes", "0.06")
    answer = await server.plain(key, *("deal 2", "ah f") * 150)
    assert "Not saving: sorry, your games fill the room that this host has" in answer
    assert str(server.folder) not in answer
    assert sum(path.stat().st_size for path in server.home_of(key).iterdir()) <= 0.06 * 2**20

    async with server.connect(key) as link:
        game = await link.create_process("plain")
        game.stdin.write("deal 2\nah f\n" * 20 + "name Rose\n")
        assert "The last move was" in await game.stdout.readuntil("you are Rose")
        server.process.terminate()
        done = await game.wait()
    assert "The host is closing for now" in done.stderr
    assert "is saved" not in done.stderr


async def test_the_solvers_memory(serve):
    answer = await serve("--solver-megabytes", "1").plain(
        None, "default original", "deal 1", "hint"
    )
    assert re.search("The Dealer gave up.*memory limit of 1 MB", answer)


async def test_everyone_gets_a_hint_from_no_more_solvers_than_cores(empty_server):
    server = empty_server
    count = min(cores() + 3, 8)
    asking = asyncio.gather(*(server.plain(None, "deal 2", "hint") for _ in range(count)))
    counts = []

    def count_workers():
        children = descendants(server.processes[0])
        counts.append(len({pid for child in children for pid in descendants(child)}))
        return asking.done()

    await until(count_workers)
    assert all("Hint: " in answer for answer in await asking)
    assert 1 <= max(counts) <= cores()


async def test_the_solvers_and_the_fork_server_start_again(empty_server, key):
    server = empty_server
    client = await server.start_app(key, "2")
    fork_server, *children = await until(lambda: len(server.processes) == 3 and server.processes)
    (solvers,) = set(children) - {server.game_of(key)}
    for pid in (solvers, fork_server):
        os.kill(pid, signal.SIGKILL)
    await until(lambda: not is_running(solvers))
    client.send("h")
    await client.expect("Hint: ")
    assert await server.plain(None)
    await client.quit()


async def test_a_flood_of_keys_costs_only_its_sender(server, key):
    other, flooder = await server.start_app(None, "2"), await server.start_app(key)
    flooder.send("\0" * 2_000_000)
    other.send(":ah f\r")
    await other.expect(r"Moves 1\b")
    assert "More was sent than anyone could type" in (await server.has_left(key))[0]
    flooder.link.abort()
    await other.quit()


async def test_a_client_that_stops_reading_costs_only_itself(server, key):
    other = await server.start_app(None, "2")
    async with server.connect(key) as link:
        channel, _ = await link.create_session(asyncssh.SSHClientSession, "plain", window=4096)
        channel.pause_reading()
        channel.write("help\n" * 2000)
        assert "stopped reading" in (await server.has_left(key))[0]
    other.send(":ah f\r")
    await other.expect(r"Moves 1\b")
    await other.quit()


async def test_a_client_that_leaves_its_socket_unread_is_dropped(server, key):
    """With a vast window, it is the socket that fills and not the channel."""
    plug = socket.socket()
    plug.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    plug.connect((LOOPBACK, server.port))
    link = await server.connect(key, sock=plug)
    channel, _ = await link.create_session(asyncssh.SSHClientSession, "plain", window=2**31)
    channel.write("help\n" * 5000)
    link._transport.pause_reading()
    assert "stopped reading" in (await server.has_left(key))[0]
    link.abort()


async def test_keepalives_reap_a_dead_link(serve, key):
    server = serve("--keepalive-seconds", "0.5")
    link = await server.connect(key)
    await Client.open(link)
    link._transport.pause_reading()  # so it answers nothing, as when a cable is pulled
    assert "not responding to keepalive" in (await server.has_left(key))[0]
    link.abort()


async def test_abrupt_disconnects_leave_nothing_behind(empty_server):
    server = empty_server

    def held():
        return [len(descriptors(pid)) for pid in (server.process.pid, *server.processes)]

    leaves = server.log.count(" leave ")
    before = held()

    async def come_and_go(number):
        link = await server.connect(new_key() if number % 2 else None)
        if number % 3:
            client = await Client.open(link, "2")
            client.send("h")
            if number % 3 == 2:
                await client.expect("Moves")
        link.abort()

    await asyncio.gather(*map(come_and_go, range(6)))
    await until(lambda: server.log.count(" leave ") == leaves + 4)
    await until(lambda: is_at_rest(server))
    assert held() == before
    assert not list(server.folder.glob("guests/*"))
    assert not (server.folder / "errors.log").read_text()

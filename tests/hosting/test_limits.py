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
from flowertui.hosting.server.connection import origin_of
from flowertui.hosting.server.throttle import ThrottledProtocol
from tests.support.servers import LOOPBACK, Client, descendants, descriptors, new_key, until
from tests.support.terminal import is_running


async def test_players_stored_players_and_connections_from_one_address(serve, key):
    server = serve("--players", "2", "--stored-players", "1", "--per-address", "3")
    first = await server.sit(key)
    async with server.connect(new_key(), local_addr=("127.0.0.2", 0)) as link:
        assert "no room to keep another player's games" in (await link.run("plain")).stderr
    guest = await server.sit()
    async with server.connect(local_addr=("127.0.0.2", 0)) as link:
        assert "every seat is taken" in (await link.run("plain")).stderr

    third = await server.connect(key)
    with pytest.raises(asyncssh.DisconnectError, match="too many connections from your address"):
        await server.connect()
    again = await Client.open(third)  # a full house still has a player's own seat
    await again.expect("Moves")
    assert await first.status() == 0
    await again.quit()
    await guest.quit()


def test_an_ipv6_network_is_one_address():
    assert origin_of("::1") == origin_of("::2") != origin_of("::ffff:127.0.0.1") == "127.0.0.1"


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
    client = await server.sit(key, ready=r"Nothing was pressed for 0\.01 min")
    assert await client.status() == 0


async def test_the_bytes_of_each_player(serve, key):
    server = serve("--player-megabytes", "0.06")
    answer = await server.plain(key, *("deal 2", "ah f") * 150)
    assert "Not saving: sorry, your games fill the room that this host has" in answer
    assert str(server.folder) not in answer
    assert sum(path.stat().st_size for path in server.home_of(key).iterdir()) <= 0.06 * 2**20
    assert "The last move was" in await server.plain(key)


async def test_a_game_that_was_not_saved_is_not_said_to_be(serve, key):
    server = serve("--player-megabytes", "0.06")
    async with server.connect(key) as link:
        game = await link.create_process("plain")
        game.stdin.write("deal 2\nah f\n" * 150 + "name Rose\n")
        await game.stdout.readuntil("you are Rose")
        server.process.terminate()
        done = await game.wait()
    assert "The host is closing for now" in done.stderr
    assert "is saved" not in done.stderr


@pytest.mark.parametrize(
    ("flags", "reason"),
    [(("--solver-megabytes", "1"), "memory limit of 1 MB"), (("--solver-seconds", "1e-6"), "time")],
)
async def test_the_solvers_time_and_memory(serve, flags, reason):
    answer = await serve(*flags).plain(None, "default original", "deal 1", "hint")
    assert re.search(f"The Dealer gave up.*{reason}", answer)


async def test_everyone_gets_a_hint_from_no_more_solvers_than_cores(serve):
    server, most = serve("--solvers", "999", "--solver-seconds", "600"), 0
    count = min(cores() + 3, 8)
    asking = asyncio.gather(*(server.plain(None, "deal 2", "hint") for _ in range(count)))
    while not asking.done():
        (fork_server, *_), _ = server.family, await asyncio.sleep(0.01)
        workers = {pid for child in descendants(fork_server) for pid in descendants(child)}
        most = max(most, len(workers))
    assert all("Hint: " in answer for answer in await asking)
    assert 1 <= most <= cores()


async def test_the_solvers_and_the_nursery_start_again(serve, key):
    server = serve()
    client = await server.sit(key, "2")
    fork_server, *children = await until(lambda: len(server.family) == 3 and server.family)
    (solvers,) = set(children) - {server.game_of(key)}
    for pid in (solvers, fork_server):
        os.kill(pid, signal.SIGKILL)
    await until(lambda: not is_running(solvers))
    client.send("h")
    await client.expect("Hint: ")
    assert await server.plain(None)
    await client.quit()


async def test_a_flood_of_keys_costs_only_its_sender(server, key):
    other, flooder = await server.sit(None, "2"), await server.sit(key)
    flooder.send("\0" * 2_000_000)
    other.send(":ah f\r")
    await other.expect(r"Moves 1\b")
    assert "More was sent than anyone could type" in (await server.has_left(key))[0]
    flooder.link.abort()
    await other.quit()


async def test_a_client_that_stops_reading_costs_only_itself(server, key):
    other = await server.sit(None, "2")
    async with server.connect(key) as link:
        channel, _ = await link.create_session(asyncssh.SSHClientSession, "plain", window=4096)
        channel.pause_reading()
        channel.write("help\n" * 2000)
        assert "stopped reading" in (await server.has_left(key))[0]
    other.send(":ah f\r")
    await other.expect(r"Moves 1\b")
    await other.quit()


class Recorder:
    """Stands in for a socket, or for the SSH connection over it."""

    def __init__(self):
        self.calls = []

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments)) or [LOOPBACK]


async def test_a_link_reads_only_so_fast_and_drops_a_client_that_takes_nothing():
    transport, ssh = Recorder(), Recorder()
    link = ThrottledProtocol(lambda _: ssh)
    link.connection_made(transport)
    for _ in range(10_000):
        link.buffer_updated(len(link.get_buffer(-1)))
        if ("pause_reading",) in transport.calls:
            break
    assert 200_000 < sum(len(call[1]) for call in ssh.calls[1:]) < 1_000_000
    await until(lambda: ("resume_reading",) in transport.calls)
    link.pause_writing()
    assert ssh.calls[-1][0] == "connection_lost"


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


async def test_abrupt_disconnects_leave_nothing_behind(serve):
    server = serve("--per-address", "50")
    await server.plain(None)

    def held():
        return [len(descriptors(pid)) for pid in (server.process.pid, *server.family)]

    def is_at_rest():
        sockets = [each for each in descriptors(server.process.pid).values() if "socket" in each]
        return len(server.family) == 1 and len(sockets) == 5  # the loop's two, and three of ours

    await until(is_at_rest)
    before = held()

    async def come_and_go(number):
        link = await server.connect(new_key() if number % 2 else None)
        if number % 3:
            client = await Client.open(link, "2")
            client.send("h")
            if number % 3 == 2:
                await client.expect("Moves")
        link.abort()

    await asyncio.gather(*map(come_and_go, range(12)))
    await until(lambda: server.log.count(" leave ") == 9, lambda: server.log)
    await until(is_at_rest)
    assert held() == before
    assert not list(server.folder.glob("guests/*"))
    assert not (server.folder / "errors.log").read_text()

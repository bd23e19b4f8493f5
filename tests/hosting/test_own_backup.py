"""`ssh host backup > FILE`, under the server and under ForceCommand."""

import asyncio
import base64
import os
import random
import socket
import subprocess
import zipfile
from contextlib import closing

import pytest

from flowertui.hosting.folder import HostFolder
from flowertui.hosting.player.own_backup import MAX_BACKUPS_AT_ONCE
from flowertui.storage.games import GameStore
from flowertui.storage.leaderboard import Leaderboard
from tests.support.servers import LOOPBACK, needs_ssh, new_key
from tests.support.stores import connected, random_game, saved_steps
from tests.support.terminal import FLOWERTUI
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def give_games(folder, key, megabytes=0):
    """Store a game, and as many megabytes that cannot be compressed."""
    path = HostFolder(folder).player_home(key.get_fingerprint(), 1000) / "games.sqlite3"
    with closing(GameStore(path)) as store:
        store.save(random_game(7, 9))
    with connected(path) as store:
        store.execute("CREATE TABLE ballast (data)")
        store.execute(
            "INSERT INTO ballast VALUES (?)", [random.Random(1).randbytes(megabytes << 20)]
        )
    return path


async def refusal(server, key, **options):
    async with server.connect(key) as link:
        done = await link.run("backup", **options)
    assert (done.exit_status, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


@needs_ssh
async def test_a_player_takes_their_games_home_and_keeps_the_only_seat(serve, key, key_file, home):
    server = serve("--players", "1")
    game = await server.start_app(key, "2")
    game.send(":ah f\r")
    await game.expect("Moves 1")
    with (home / "backup").open("wb") as file:
        command = ["ssh", "-n", *server.ssh(key_file), LOOPBACK, "backup"]
        ssh = await asyncio.create_subprocess_exec(*command, stdout=file)
        assert await ssh.wait() == 0
    await server.logged(rf"backup {LOOPBACK} \S+ .*: {(home / 'backup').stat().st_size} bytes")
    game.send("u")
    await game.expect("Moves 0")
    await game.quit()
    subprocess.run([*FLOWERTUI, "restore", home / "backup"], check=True)
    assert saved_steps(home / "games.sqlite3") == ["AH-f"]


async def test_each_refusal_is_one_line_on_standard_error(server, key):
    assert "guest" in await refusal(server, None)
    assert "no games here" in await refusal(server, key)
    assert not server.home_of(key).exists()
    store = give_games(server.folder, key)
    assert "ssh -T" in await refusal(server, key, term_type="xterm")
    store.with_name("config.toml").symlink_to(server.folder / "host_key")
    assert "holds a link" in await refusal(server, key)
    store.with_name("config.toml").unlink()
    store.write_bytes(b"not a database")
    assert (await refusal(server, key)).startswith("flowertui: games.sqlite3: it is damaged")
    Leaderboard(server.folder / "board.sqlite3", key.get_fingerprint()).set_banned(True)
    assert "banned" in await refusal(server, key)


async def test_slow_clients_get_all_of_a_large_backup_and_only_so_many_at_once(server, home):
    keys = [new_key() for _ in range(MAX_BACKUPS_AT_ONCE + 1)]
    for key, megabytes in zip(keys, [8, *[1] * MAX_BACKUPS_AT_ONCE], strict=True):
        give_games(server.folder, key, megabytes)
    links = [await server.connect(key) for key in keys[:-1]]
    # The first has a wide window on a link that carries nothing. The others have small windows.
    links[0].get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    downloads = []
    for link in links:
        window = 1 << 30 if link is links[0] else 4096
        downloads.append(await link.create_process("backup", encoding=None, window=window))
        assert await downloads[-1].stdout.readexactly(2) == b"PK"
        link._transport.pause_reading()
    assert "on its way already" in await refusal(server, keys[0])
    assert "too many backups" in await refusal(server, keys[-1])

    links[0]._transport.resume_reading()
    done = await downloads[0].wait()
    assert done.exit_status == 0
    (home / "backup").write_bytes(b"PK" + done.stdout)
    with zipfile.ZipFile(home / "backup") as archive:
        assert len(archive.read("games.sqlite3")) > 8 << 20
    for link in links:
        link.abort()
    await until(lambda: server.log.count(": cut short: ") == MAX_BACKUPS_AT_ONCE - 1)


def test_under_force_command_only_the_backup_goes_to_standard_output(home, key):
    def ask(**options):
        login = {"SSH_USER_AUTH": str(home / "auth"), "SSH_ORIGINAL_COMMAND": "backup"}
        command = [*FLOWERTUI, "--hosted", home]
        return subprocess.run(command, env=os.environ | login, stderr=subprocess.PIPE, **options)

    (home / "auth").write_bytes(b"publickey ssh-ed25519 " + base64.b64encode(key.public_data))
    done = ask(stdout=subprocess.PIPE)
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"no games here" in done.stderr
    assert not (home / "players").exists()

    give_games(home, key)
    ours, theirs = os.openpty()
    assert b"ssh -T" in ask(stdout=theirs).stderr
    os.close(ours)
    os.close(theirs)
    with (home / "backup").open("wb") as file:
        done = ask(stdout=file)
    assert (done.returncode, done.stderr) == (0, b"")
    with zipfile.ZipFile(home / "backup") as archive:
        assert archive.namelist() == ["games.sqlite3", "flowertui-backup.json"]
    assert f"backup {key.get_fingerprint()}: sent" in (home / "errors.log").read_text()

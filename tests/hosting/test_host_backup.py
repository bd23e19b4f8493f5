"""`flowertui host backup` and `flowertui host restore`."""

import errno
import json
import os
import stat
import subprocess
import zipfile
from contextlib import closing

import asyncssh
import pytest

from flowertui.hosting.admission import logins_paused
from flowertui.hosting.backup.contents import HOST, TIMES
from flowertui.hosting.backup.restoring import read_times, restore_host
from flowertui.hosting.backup.writing import write_host_backup
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.homes import move_player
from flowertui.hosting.roster import Roster, usage_of
from flowertui.model import InputError
from flowertui.storage.backup.archive import MANIFEST, open_archive
from flowertui.storage.games import GameStore
from tests.hosting.test_folder import SAMPLE, unpack_sample
from tests.support.cards import DATA
from tests.support.stores import connected, random_game, saved_steps
from tests.support.terminal import FLOWERTUI

FROZEN = DATA / "host-backup-1/host.zip"
ROSE = "players/SHA256:IKs7BYllC_ppSxQNJ2x7kZ6_LH6Js64DroB2Hhy61oE"
SERVER_ACCOUNT = 61234


def host(command, file, folder):
    arguments = [*FLOWERTUI, "host", command, file, "--folder", folder]
    return subprocess.run(arguments, capture_output=True, text=True)


def kept(folder):
    """What each file holds, but for locks. A database is given as SQL."""
    found = {}
    for path in folder.rglob("*"):
        if path.suffix == ".sqlite3":
            with connected(path) as database:
                found[path.relative_to(folder)] = list(database.iterdump())
        elif path.is_file() and path.suffix != ".lock":
            found[path.relative_to(folder)] = path.read_bytes()
    return found


def restore(file, folder):
    folder.mkdir()
    with open_archive(file, HOST) as archive:
        restore_host(archive, read_times(archive), HostFolder(folder))


@pytest.fixture
def back_up(home):
    """Back up the release's folder in this process. `meanwhile` runs once the board is read."""
    unpack_sample(home / "host")

    def back_up(meanwhile=lambda: None):
        with (home / "backup").open("wb") as stream:
            return write_host_backup(HostFolder(home / "host"), stream, meanwhile)

    return back_up


@pytest.mark.slow
def test_the_releases_folder_comes_back_whole_and_root_leaves_it_to_its_owner(home):
    # This is the layout of systemd's DynamicUser: a link into a folder that only root may enter.
    real, link, file, new = home / "private/real", home / "link", home / "backup", home / "new"
    unpack_sample(real)
    real.parent.chmod(0o700)
    link.symlink_to("private/real")
    (real / "notice.txt").write_text("Tea at four\n")
    (real / "players/SHA256:empty").mkdir()
    new.mkdir()
    owner = os.geteuid() or SERVER_ACCOUNT
    for path in (real, new, *real.rglob("*")):
        os.chown(path, owner, -1)
    before = set(real.rglob("*"))

    done = host("backup", file, link)
    assert (done.stdout, done.stderr) == (f"Backed up the host and 3 players to {file}\n", "")
    assert (stat.S_IMODE(file.stat().st_mode), file.stat().st_uid) == (0o600, os.geteuid())
    assert set(real.rglob("*")) == before
    assert "never overwritten" in host("backup", file, link).stderr

    assert host("restore", file, new).stdout == f"Restored the host and 3 players to {new}\n"
    assert {(p.stat().st_uid, p.stat().st_mode & 0o077) for p in new.rglob("*")} == {(owner, 0)}
    assert usage_of(new / ROSE) == usage_of(real / ROSE)
    assert kept(new) == kept(real)
    assert "it is not empty" in host("restore", file, new).stderr


@pytest.mark.slow
async def test_the_frozen_backup_serves_the_same_key_games_and_board(serve, home):
    assert host("restore", FROZEN, home / "host").returncode == 0
    server, rose = serve(), asyncssh.read_private_key(SAMPLE / "player_key")
    assert "Host key: SHA256:esYLlgdMQ3V5CY9+qfIc8nKm4M9SBFDzNKmEHzIEAnM" in server.greeting
    answer = await server.plain(rose, "recent", "name")
    assert "Deal 20261229, Master's, won in 52 moves" in answer
    assert "you are Rose" in answer
    assert "Tea at four" in answer


def test_moves_in_a_log_are_kept_even_beside_an_emptied_store(back_up, home):
    store = home / "host" / ROSE / "games.sqlite3"
    damaged = home / "host/players/SHA256:damaged"
    damaged.mkdir()
    with closing(GameStore(store)) as games:
        steps = games.save(random_game(7, 9)).steps
        log = store.with_name("games.sqlite3-wal").read_bytes()
        (damaged / "games.sqlite3-wal").write_bytes(log)
        (damaged / "games.sqlite3").touch()
        (warning,) = back_up().warnings
        last_visit = usage_of(store.parent).last_written
    assert warning.startswith("players/SHA256:damaged/games.sqlite3 is damaged")
    assert (damaged / "games.sqlite3-wal").read_bytes() == log
    restore(home / "backup", home / "new")
    assert usage_of(home / "new" / ROSE).last_written == pytest.approx(last_visit, abs=1e-3)
    for name in (ROSE, "players/SHA256:damaged"):
        GameStore(home / "new" / name / "games.sqlite3").close()
        assert steps in saved_steps(home / "new" / name / "games.sqlite3")


def test_links_and_strange_files_are_named_and_left_out(back_up, home):
    folder = home / "host"
    (folder / "guests/1").mkdir(parents=True)
    (folder / "guests/1/config.toml").touch()
    (folder / "friends.pub").touch()
    (folder / ROSE / "unsaved.txt").symlink_to(folder / "host_key")
    (folder / "players/SHA256:link").symlink_to(folder / ROSE)
    assert back_up().warnings == [
        "friends.pub is left out: flowertui did not make it",
        f"{ROSE}/unsaved.txt is left out: it is a link",
        "players/SHA256:link is left out: it is a link",
    ]
    with open_archive(home / "backup", HOST) as archive, open_archive(FROZEN, HOST) as frozen:
        assert {*archive.names, "notice.txt"} == set(frozen.names)


def test_a_player_who_gets_a_new_key_meanwhile_keeps_games_and_name_together(back_up, home):
    folder, new = HostFolder(home / "host"), "SHA256:new"

    def rekey():
        with logins_paused(folder):
            move_player(folder, folder.fingerprints()[0], new)

    assert back_up(meanwhile=rekey) == (2, [])
    restore(home / "backup", home / "new")
    assert kept(home / "new") == kept(folder.path)
    assert Roster(HostFolder(home / "new")).find("Rose").label == new


@pytest.mark.parametrize(
    ("kind", "files", "cause"),
    [
        ("player", {"config.toml": ""}, "a player's backup"),
        ("host", {"players/SHA256:a/.profile": "", TIMES: "{}"}, "has no place"),
        ("host", {"host_key": "", TIMES: '{"../outside": 1}'}, "damaged"),
        ("host", {"host_key": "", TIMES: '{"host_key": NaN}'}, "damaged"),
        ("host", {"host_key": ""}, "damaged"),
    ],
)
def test_a_wrong_file_is_refused(home, kind, files, cause):
    with zipfile.ZipFile(home / "backup", "w") as archive:
        archive.writestr(MANIFEST, json.dumps({"kind": kind, "version": 1, "files": list(files)}))
        for name, text in files.items():
            archive.writestr(name, text)
    with pytest.raises(InputError, match=cause):
        restore(home / "backup", home / "new")
    assert not list((home / "new").iterdir())


def test_a_restore_that_fails_at_its_last_step_leaves_nothing(home, monkeypatch):
    def sync(path):
        if path == home / "new":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("flowertui.hosting.backup.restoring._sync", sync)
    with pytest.raises(OSError, match="No space"):
        restore(FROZEN, home / "new")
    assert not list((home / "new").iterdir())

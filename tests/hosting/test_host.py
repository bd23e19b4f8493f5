"""`flowertui host` on a folder with no server, and the account that may run it."""

import fcntl
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime

import pytest

from flowertui.hosting import admission
from flowertui.hosting.admission import admit, logins_paused, moves_paused
from flowertui.hosting.fingerprints import fingerprint_in
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.seats import take_seat
from flowertui.model import InputError
from flowertui.storage.games import GameStore
from flowertui.storage.leaderboard import Leaderboard
from tests.hosting.test_folder import unpack_sample
from tests.support.servers import host, new_key
from tests.support.terminal import FLOWERTUI
from tests.support.waiting import wait_until

ROSE, LILY, NEW = (f"SHA256:{start:x<43}" for start in ("Ab/1", "Ab/2", "New"))
OWNER = 61234
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")


@pytest.fixture
def folder(home):
    folder = HostFolder(home / "host")
    folder.create()
    for player, name in ((ROSE, "Rose"), (LILY, "[b]Lily")):
        (folder.player_home(player, 9) / "progress.json").write_text(name)
        board = Leaderboard(folder.leaderboard, player)
        board.take_name(name)
        board.enter(date(2026, 1, 1), "venus", 60, 1)
    return folder


def contents(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def listed(folder, field="name"):
    return [entry[field] for entry in json.loads(host(folder.path, "players", "--json").out)]


def on_board(folder):
    return {row.name for row in Leaderboard(folder.leaderboard, None).standings(date(2026, 1, 1))}


@pytest.mark.parametrize("given", ["rOSE", " Ｒose ", "Ab/1", "SHA256:Ab/1", "sha256:Ab_1", ROSE])
def test_a_ban_by_name_or_fingerprint_bars_the_key_until_it_is_lifted(folder, given):
    assert host(folder.path, "ban", given).out == f"Banned Rose ({ROSE}).\n"
    with pytest.raises(InputError, match="banned"):
        admit(folder, ROSE, "", 9)
    assert (on_board(folder), listed(folder, "banned")) == ({"[b]Lily"}, [False, True])
    assert host(folder.path, "unban", given).status == 0
    assert on_board(folder) == {"Rose", "[b]Lily"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ban", "Ab/"], f"could be Rose ({ROSE}) or [b]Lily ({LILY})"),
        (["ban", ""], "no player has"),
        (["ban", "SHA256:"], "no player has"),
        (["ban", "Ros\x1b[2J"], "no player has the name 'Ros?[2J'"),
        (["kick", "Rose"], "is not playing now"),
        (["remove", "Rose"], "no terminal to ask in"),
        (["rename", "Ab/2", "R0se"], "looks too like"),
        (["rename", "Rose", "\u202eesoR"], "only printable"),
        (["rekey", "Rose", LILY], "has games of its own"),
        (["rekey", "Rose", ROSE], "has that key already"),
        (["rekey", "Rose", "missing.pub"], "not a file, a public key or a fingerprint"),
        (["notice", " \u200b"], "is empty"),
        (["notice", "x" * 201], "at most 200"),
        (["notice", "x", "--clear"], "not both"),
        (["kik"], "choose from who, players"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(folder, arguments, cause):
    before = contents(folder.path)
    status, out, error = host(folder.path, *arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert contents(folder.path) == before


def test_a_name_cannot_shield_another_players_fingerprint(folder):
    host(folder.path, "rename", "Rose", "Ab/2")
    assert "could be Ab/2" in host(folder.path, "ban", "Ab/2").error


def test_a_folder_that_is_no_hosts_is_not_made_or_written(home):
    for path in (home, home / "typo"):
        assert "is not a host's folder" in host(path, "notice", "Hello").error
    assert not list(home.iterdir())


def test_players_gives_the_last_visit_and_the_disk_used_and_names_stay_text(folder):
    os.utime(folder.player_path(ROSE) / "progress.json", (0, 1_800_000_000))
    (folder.player_path(ROSE) / "games.sqlite3-wal").touch()  # as a backup leaves it
    assert listed(folder, "disk_bytes") == [7, 4]
    assert datetime.fromisoformat(listed(folder, "last_visit")[1]).timestamp() == 1_800_000_000
    assert host(folder.path, "players").out.splitlines()[1].endswith("  [b]Lily")


def test_a_seat_is_listed_only_while_it_is_held(folder):
    _, descriptor = take_seat(folder, ROSE, "10.0.0.1")
    (game,) = json.loads(host(folder.path, "who", "--json").out)
    assert (game["name"], game["key"], game["address"]) == ("Rose", ROSE, "10.0.0.1")
    os.close(descriptor)  # as when its holder is killed
    assert host(folder.path, "who").out == "Nobody is playing.\n"
    assert not list(folder.seats.iterdir())


def test_a_login_waits_for_a_command_and_then_meets_its_ban(folder, monkeypatch):
    refusals = []

    def try_lock(*arguments, real=admission._try_lock):
        if not (is_locked := real(*arguments)) and arguments[1] == fcntl.LOCK_SH:
            refusals.append(True)
        return is_locked

    monkeypatch.setattr(admission, "_try_lock", try_lock)
    with ThreadPoolExecutor() as threads:
        with logins_paused(folder):
            login = threads.submit(admit, folder, ROSE, "", 9)
            wait_until(lambda: refusals or login.done())
            Leaderboard(folder.leaderboard, ROSE).set_banned(True)
        assert "banned" in str(login.exception())


def test_a_ban_and_a_notice_do_not_wait_for_a_backup(folder):
    with moves_paused(folder):  # the lock that a backup holds
        assert host(folder.path, "ban", "Rose").status == 0
        assert host(folder.path, "notice", "Tea").status == 0
        with pytest.raises(InputError, match="banned"):
            admit(folder, ROSE, "", 9)
    assert not list(folder.seats.iterdir())


def test_rekey_takes_the_place_of_an_untouched_first_visit(folder):
    GameStore(folder.player_home(NEW, 9) / "games.sqlite3").close()
    assert host(folder.path, "rekey", "rose", "New").status == 0
    assert (folder.player_path(NEW) / "progress.json").read_text() == "Rose"
    assert (listed(folder, "key"), on_board(folder)) == ([LILY, NEW], {"Rose", "[b]Lily"})


def test_a_key_is_read_as_people_save_and_paste_it(folder, home):
    key = new_key()
    fingerprint, line = key.get_fingerprint(), key.export_public_key().decode().strip()
    putty = key.export_public_key("rfc4716").decode().replace("\n", '\nComment: "Zoë"\n', 1)
    forms = [line, f'from="::1" {line} Zoë\r\n', putty, f"256 {fingerprint} rose (ED25519)"]
    forms += [fingerprint, fingerprint[7:], fingerprint.replace("/", "_")]
    assert {fingerprint_in(form) for form in forms} == {fingerprint}
    for text, cause in (
        (line[:-4], "cut short"),
        (line[:-3], "cut short"),
        (key.export_private_key().decode(), "private key"),
        (key.generate_user_certificate(key, "rose").export_certificate().decode(), "certificate"),
        (f"{line}\n{new_key().export_public_key().decode()}", "2 keys"),
    ):
        with pytest.raises(InputError, match=cause):
            fingerprint_in(text)
    (home / "new.pub").write_text(f"{line}\r\n", encoding="utf-16")
    assert host(folder.path, "rekey", "Rose", str(home / "new.pub")).status == 0
    assert listed(folder, "key") == [LILY, fingerprint]


def test_a_damaged_board_leaves_players_listed_and_none_half_removed(folder):
    folder.leaderboard.write_text("damaged " * 99)
    listing = host(folder.path, "players")
    assert (ROSE in listing.out, "names and bans are left out" in listing.error) == (True, True)
    assert host(folder.path, "remove", ROSE, "--yes").status == 2
    assert folder.fingerprints() == [ROSE, LILY]


@pytest.mark.slow
def test_remove_asks_at_a_terminal(folder, launch):
    for answer, status, names in (("\r", 1, ["[b]Lily", "Rose"]), ("y\r", 0, ["[b]Lily"])):
        asking = launch(f"host --folder {folder.path} remove rose", ready=r"\[y/N\]")
        asking.send(answer)
        assert (asking.wait_for_exit(), listed(folder)) == (status, names)
    assert (folder.fingerprints(), on_board(folder)) == ([LILY], {"[b]Lily"})


@pytest.mark.slow
def test_the_releases_folder_is_listed_with_no_extra(home):
    unpack_sample(home / "host")
    script = "import sys; sys.modules['asyncssh'] = None; import flowertui.__main__"
    command = [sys.executable, "-c", script, "host", "players", "--json"]
    entries = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [entry["name"] for entry in entries] == ["Rose", "R\u043ese"]


def test_another_account_is_refused(folder, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: OWNER + 1)
    assert "run this as the server's account, or as root" in host(folder.path, "who").error


@needs_root
@pytest.mark.slow
def test_root_works_as_the_owner_and_no_link_leads_it_elsewhere(folder, home):
    def as_root(path, *arguments):
        command = [*FLOWERTUI, "host", *arguments, "--folder", path]
        return subprocess.run(command, capture_output=True, text=True)

    secret = home / "roots/players/secret"
    secret.parent.mkdir(parents=True)
    secret.write_text("secret")
    (folder.path / "elsewhere").symlink_to(home / "roots")
    subprocess.run(["chown", "-hR", str(OWNER), folder.path], check=True)
    home.chmod(0o700)  # as systemd's /var/lib/private is
    for arguments in (["notice", "Hello"], ["rename", "Rose", "Zoë"], ["rekey", "Zoë", NEW]):
        assert as_root(folder.path, *arguments).returncode == 0
    assert {path.lstat().st_uid for path in folder.path.rglob("*")} == {OWNER}
    folder.notice.unlink()
    folder.notice.symlink_to(secret)
    assert "secret" not in as_root(folder.path, "notice").stdout
    as_root(folder.path, "notice", "planted")
    assert "is a link" in as_root(folder.path / "elsewhere", "notice", "planted").stderr
    assert list(contents(home / "roots").values()) == [b"secret"]

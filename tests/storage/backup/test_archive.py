import errno
import io
import json
import os
import stat
import zipfile

import pytest

from flowertui.model import InputError
from flowertui.storage.backup.archive import MANIFEST, open_archive, write_archive
from flowertui.storage.backup.new_file import new_file
from flowertui.storage.backup.player import PLAYER
from flowertui.storage.backup.restore import read_backup
from tests.support.cards import DATA
from tests.support.computers import packed, unpacked
from tests.support.stores import connected, query, random_game, saved_steps, zeroed

FROZEN = DATA / "backup-1.zip"


def refusal(tmp_path, data, read=read_backup):
    (path := tmp_path / "bad.zip").write_bytes(data)
    with pytest.raises(InputError) as caught:
        read(path)
    return str(caught.value).removeprefix(f"{path}: ")


def zipped(*entries, listed=None, compression=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", compression) as archive:
        for entry in entries:
            archive.writestr(entry, "x")
        files = archive.namelist() if listed is None else listed
        archive.writestr(MANIFEST, json.dumps({"kind": "player", "version": 1, "files": files}))
    return stream.getvalue()


def powershell(data, encoding, code_page="cp437"):
    lines = data.decode(code_page, "replace").splitlines()
    return "".join(f"{line}\r\n" for line in lines).encode(encoding, "replace")


@pytest.mark.parametrize(
    ("mangle", "cause"),
    [
        (lambda data: b"", "it is empty"),
        (lambda data: b"Foundations: H-0\r\n", "it is not a flowertui backup"),
        (lambda data: data[:-30], "damaged or cut short"),
        (lambda data: data[:60], "damaged or cut short"),
        (lambda data: data.replace(b"\n", b"\r\n"), "a terminal has changed"),
        (lambda data: powershell(data, "utf-16"), "PowerShell"),
        (lambda data: powershell(data, "utf-8-sig"), "PowerShell"),
        (lambda data: powershell(data, "utf-8"), "PowerShell"),
        (lambda data: powershell(data, "utf-8", "utf-8"), "PowerShell"),
        (lambda data: powershell(data, "ascii"), "PowerShell"),
        (lambda data: packed({}, PLAYER._replace(name="host")), "flowertui host restore"),
        (lambda data: packed({}, PLAYER._replace(version=2)), "a newer flowertui"),
        (lambda data: packed({"progress.json": b'{"format": 99}'}), "a newer flowertui"),
        (lambda data: packed({"games.sqlite3": b""}), "games.sqlite3: it is damaged"),
        (lambda data: packed({"games.sqlite3": b"junk" * 300}), "games.sqlite3: it is damaged"),
        (lambda data: zipped(listed=["config.toml"]), "not those that its manifest lists"),
        (lambda data: zipped(compression=zipfile.ZIP_BZIP2), "packed it again"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, mangle, cause):
    assert cause in refusal(tmp_path, mangle(FROZEN.read_bytes()))


@pytest.mark.slow
def test_a_changed_byte_is_refused_or_changes_no_content(tmp_path):
    data, path = packed({"config.toml": b"clock = false\n"}), tmp_path / "changed.zip"
    outcomes = set()
    for index in range(len(data)):
        for bit in (1, 128):
            path.write_bytes(data[:index] + bytes([data[index] ^ bit]) + data[index + 1 :])
            try:
                outcomes.add(read_backup(path).settings)
            except InputError:
                outcomes.add("refused")
    assert outcomes == {"refused", "clock = false\n"}


def test_what_a_login_script_printed_first_does_no_harm(tmp_path):
    (path := tmp_path / "greeted.zip").write_bytes(b"Welcome!\n" + FROZEN.read_bytes())
    assert read_backup(path) == read_backup(FROZEN)


@pytest.mark.parametrize(
    "name", ["../config.toml", "/config.toml", "faces/../x.toml", "faces/a/b.toml", "notes.txt"]
)
def test_an_unknown_name_is_refused(tmp_path, name):
    assert "has no place in a player's backup" in refusal(tmp_path, zipped(name))


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_links_and_duplicates_are_refused(tmp_path):
    link = zipfile.ZipInfo("config.toml")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert "is a link" in refusal(tmp_path, zipped(link))
    assert "two files of one name" in refusal(tmp_path, zipped("config.toml", "config.toml"))


@pytest.mark.parametrize("limit", [{"max_files": 1}, {"max_bytes": 1 << 20}])
def test_the_limits_hold_for_reading_and_for_writing(tmp_path, limit):
    kind, files = PLAYER._replace(**limit), {"config.toml": bytes(1 << 20), "faces/a.toml": b"x"}
    message = refusal(tmp_path, packed(files), lambda path: open_archive(path, kind).__enter__())
    assert message.startswith("a backup may hold at most 1 ")
    with pytest.raises(InputError, match="at most"):
        packed(files, kind)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "a newer flowertui"),
        ("CREATE TRIGGER t AFTER INSERT ON days BEGIN SELECT 1; END", "damaged"),
        ("DROP TABLE days", "damaged"),
    ],
)
def test_a_store_that_is_not_ours_is_refused(tmp_path, a, statement, cause):
    a.save(random_game(2, 3))
    query(a.path, statement)
    with connected(a.path) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")
    assert cause in refusal(tmp_path, packed({"games.sqlite3": a.path.read_bytes()}))


def test_a_backup_can_go_to_a_pipe(tmp_path):
    reader, writer = os.pipe()
    with os.fdopen(writer, "wb") as stream:
        write_archive(stream, PLAYER, [("config.toml", b"clock = false")])
    with os.fdopen(reader, "rb") as stream:
        (tmp_path / "piped.zip").write_bytes(stream.read())
    assert read_backup(tmp_path / "piped.zip").settings == "clock = false"


@pytest.mark.parametrize("has_links", [True, False])
def test_a_new_file_is_private_whole_and_never_replaces_one(tmp_path, monkeypatch, has_links):
    def no_link(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not has_links:
        monkeypatch.setattr(os, "link", no_link)
    with pytest.raises(KeyboardInterrupt), new_file(tmp_path / "interrupted"):
        raise KeyboardInterrupt
    with pytest.raises(FileExistsError), new_file(tmp_path / "raced"):
        (tmp_path / "raced").write_text("theirs")
    with new_file(tmp_path / "new") as stream:
        stream.write(b"ours")
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"raced": "theirs", "new": "ours"}
    assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == 0o600


def test_a_backup_has_the_moves_of_an_open_game_and_changes_no_file(a, b):
    def files():
        return {p.name: p.read_bytes() for p in a.home.iterdir() if not p.name.endswith("-shm")}

    with a.store() as store:
        game = store.save(random_game(2, 3))
        with connected(a.path) as writer:
            writer.executescript("BEGIN IMMEDIATE; DELETE FROM games")
            b.restore(a)
    assert saved_steps(b.path) == [game.steps]
    before = files()
    assert list(unpacked(a.backup())) == ["games.sqlite3"]
    assert files() == before


def test_a_damaged_store_is_not_backed_up(a):
    a.save(random_game(2, 3))
    a.path.write_bytes(zeroed(a.path.read_bytes(), 2))
    with pytest.raises(InputError, match="it is damaged"):
        a.backup()

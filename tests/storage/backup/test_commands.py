import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import sys

import pytest

from flowertui.cli import main
from flowertui.model import InputError
from flowertui.storage.backup.file_batch import FileBatch
from flowertui.storage.database import Database
from flowertui.storage.progress import from_json
from flowertui.storage.settings_file import SettingsFile
from tests.support.cards import DATA
from tests.support.computers import packed
from tests.support.stores import locked, random_game

FROZEN = DATA / "backup-1.zip"


@pytest.fixture
def command(a, capsys, monkeypatch):
    monkeypatch.setenv("FLOWERTUI_HOME", str(a.home))
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


@pytest.fixture
def used(a):
    """A computer with a little of everything."""
    a.save(random_game(9, 3))
    (a.home / "config.toml").write_text("# mine\nclock = true\n")
    shutil.copyfile(DATA / "progress-1.json", a.home / "progress.json")
    return a


def test_the_frozen_backup_restores_whole_and_only_once(a, command):
    summary = "Restored 4 new games, help on 1 deal, progress, 15 settings, 1 face file, 1 preset\n"
    assert command("restore", FROZEN) == (0, summary, "")
    assert [game.deal for game in a.played()] == ["20261225", "easy-1", None, "2"]
    progress = (DATA / "progress-3.json", a.home / "progress.json")
    assert from_json(progress[0].read_text()) == from_json(progress[1].read_text())
    settings = (DATA / "format-1" / "config.toml", a.home / "config.toml")
    assert SettingsFile(settings[0]).load() == SettingsFile(settings[1]).load()
    before = a.contents()
    assert command("restore", FROZEN) == (0, "Nothing to restore: it is all here already\n", "")
    assert a.contents() == before


def test_a_backup_says_what_it_holds_and_never_overwrites(used, command, tmp_path):
    path = tmp_path / "my games.zip"
    assert command("backup", path) == (0, f"Backed up to {path}: games, progress, settings\n", "")
    before = path.read_bytes()
    refusal = f"flowertui: {path}: it already exists, and is never overwritten\n"
    assert command("backup", path) == (2, "", refusal)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("backup new.zip", "nothing to back up"),
        ("backup no/new.zip", "No such file"),
        ("backup -", "needs the name"),
        ("restore missing.zip", "No such file"),
        ("restore .", "it is a folder"),
        (f"restore {DATA / 'progress-3.json'}", "not a flowertui backup"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_file(a, command, monkeypatch, words, cause):
    monkeypatch.chdir(a.home)
    status, out, error = command(*words.split(" ", 1))
    assert (status, out, error.count("\n"), list(a.home.iterdir())) == (2, "", 1, [])
    assert cause in error


def test_settings_that_were_unreadable_are_named_and_the_rest_is_restored(command, tmp_path):
    path = tmp_path / "typo.zip"
    path.write_bytes(packed({"config.toml": b"rules = moon", "presets/a.preset": b""}))
    status, out, error = command("restore", path)
    assert (status, out) == (0, "Restored 1 preset\n")
    assert "config.toml is left out" in error


@pytest.mark.parametrize("name", ["config.toml", "progress.json", "games.sqlite3", "presets"])
def test_nothing_is_written_through_a_link(used, b, name):
    (used.home / "presets").mkdir()
    (used.home / name).rename(b.home / name)
    (used.home / name).symlink_to(b.home / name)
    before = used.contents(), b.contents()
    with pytest.raises(InputError, match="is a link"):
        used.restore(FROZEN)
    assert (used.contents(), b.contents()) == before


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("config.toml", "rules = moon", 'write rules = "moon"'),
        ("progress.json", "{", "damaged"),
        ("progress.json", '{"format": 99}', "newer"),
        ("presets", "", "Not a directory"),
    ],
)
def test_a_file_here_that_cannot_be_merged_stops_everything(used, command, name, text, cause):
    (used.home / name).write_text(text)
    before = used.contents()
    status, _, error = command("restore", FROZEN)
    assert (status, used.contents()) == (2, before)
    assert error.startswith("flowertui: nothing was restored: ")
    assert cause in error


@pytest.mark.parametrize(
    ("call", "successes"), [("fsync", 0), ("fsync", 5), ("replace", 1), ("link", 1)]
)
def test_a_disk_that_fills_at_any_step_leaves_everything(used, monkeypatch, call, successes):
    real, calls = getattr(os, call), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == successes + 1:
            if call == "link":  # which would otherwise be taken for a lack of hard links
                monkeypatch.setattr("pathlib.Path.touch", lambda *_, **__: os.close(-1))
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    before = used.contents()
    monkeypatch.setattr(os, call, failing)
    with pytest.raises(InputError):
        used.restore(FROZEN)
    assert used.contents() == before


def test_a_commit_that_fails_takes_the_files_back(used, monkeypatch):
    write = Database.write

    def write_without_commit(self, work, timeouts):
        def failing(connection):
            work(connection)
            assert (used.home / "faces").is_dir()
            raise sqlite3.OperationalError("database or disk is full")

        return write(self, failing, timeouts)

    before = used.contents()
    monkeypatch.setattr(Database, "write", write_without_commit)
    with pytest.raises(InputError, match="disk is full"):
        used.restore(FROZEN)
    assert used.contents() == before


def test_a_locked_store_stops_everything(used, monkeypatch):
    before = used.contents()
    monkeypatch.setattr("flowertui.storage.backup.restore._LOCK_TIMEOUT_SECONDS", 0)
    with locked(used.path), pytest.raises(InputError, match="locked"):
        used.restore(FROZEN)
    assert used.contents() == before


def test_ctrl_c_at_the_last_step_is_too_late(used, monkeypatch):
    apply = FileBatch.apply
    monkeypatch.setattr(
        FileBatch, "apply", lambda self: (apply(self), signal.raise_signal(signal.SIGINT))
    )
    assert used.restore(FROZEN).store.added == 4


@pytest.mark.slow
def test_after_a_kill_between_two_files_a_second_restore_finishes(used, b):
    shutil.copytree(used.home, b.home, dirs_exist_ok=True)
    script = (
        "import os, sys; from flowertui.cli import main;"
        "os.link = lambda *_: os.kill(os.getpid(), 9); main(sys.argv[1:])"
    )
    environment = os.environ | {"FLOWERTUI_HOME": str(used.home)}
    killed = subprocess.run([sys.executable, "-c", script, "restore", FROZEN], env=environment)
    assert (killed.returncode, len(used.played())) == (-9, 1)
    used.restore(FROZEN)
    b.restore(FROZEN)
    assert used.contents() == b.contents()

"""This module writes a host's folder to a backup while people play."""

import fcntl
import json
import os
import re
import sqlite3
import stat
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from flowertui.hosting.backup import contents
from flowertui.hosting.folder import HostFolder
from flowertui.model import InputError
from flowertui.model.errors import printable
from flowertui.storage import schema
from flowertui.storage.backup.archive import write_archive
from flowertui.storage.backup.snapshot import snapshot
from flowertui.storage.files import file_errors

_File = tuple[str, bytes]  # its path within the host's folder, and its content


class Report(NamedTuple):
    """A report says how many players a backup holds, and what its maker should know."""

    players: int
    warnings: list[str]


def write_host_backup(
    folder: HostFolder, stream: IO[bytes], lower_priority: Callable[[], None]
) -> Report:
    """Write a backup of the whole folder to a stream that can seek.

    The host's commands work meanwhile. If one moves or removes a player, the board and the games
    might disagree, so the backup starts again, and this time the commands wait.
    """
    with _commands_paused(folder):
        reader = _FolderReader(folder)
    lower_priority()  # only now, since reading the board holds up whoever would write to it
    write_archive(stream, contents.HOST, reader.files())
    with _commands_paused(folder):
        if not reader.homes.items() <= _homes_in(folder).items():
            stream.seek(0)
            stream.truncate()
            reader = _FolderReader(folder)
            write_archive(stream, contents.HOST, reader.files())
    return Report(reader.players, reader.warnings)


@contextmanager
def _commands_paused(folder: HostFolder) -> Iterator[None]:
    """Hold the lock that logins share, and that a command of the host's takes alone."""
    descriptor = os.open(folder.path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield
    finally:
        os.close(descriptor)


def _homes_in(folder: HostFolder) -> dict[str, int]:
    """Return the path of each entry in the folder of players, with its inode number."""
    players = folder.path / "players"
    with file_errors(players.name):
        if players.is_symlink() or not players.is_dir():
            return {}
        with os.scandir(players) as entries:
            return {f"players/{entry.name}": entry.inode() for entry in entries}


class _FolderReader:
    """A folder reader yields a host's files one at a time, and follows no link.

    It takes the board and the list of players at once, so the board has no win that the games lack.
    """

    def __init__(self, folder: HostFolder) -> None:
        self._root, self._board_name = folder.path, folder.leaderboard.name
        self._times: dict[str, float] = {}
        self.players = 0
        self.warnings: list[str] = []
        self._board_files = list(self._entry(self._board_name))
        self.homes = _homes_in(folder)

    def files(self) -> Iterator[_File]:
        yield from self._board_files
        for name in self._names_in(""):
            if name != self._board_name:
                yield from self._entry(name)
        yield contents.TIMES, json.dumps(self._times, indent=2).encode()

    def _names_in(self, folder: str) -> list[str]:
        return sorted(str(Path(folder, path.name)) for path in (self._root / folder).iterdir())

    def _entry(self, name: str) -> Iterator[_File]:
        """Yield the files for one name in the folder, or none if it has gone meanwhile."""
        if re.fullmatch(contents.TRANSIENT, name):
            return
        children: list[str] = []
        with file_errors(name), suppress(FileNotFoundError):
            status = (self._root / name).lstat()
            is_folder, is_file = stat.S_ISDIR(status.st_mode), stat.S_ISREG(status.st_mode)
            if is_folder and name == "players":
                children = sorted(self.homes)
            elif is_folder and re.fullmatch(contents.HOME, name):
                children = self._names_in(name)
                self._times[name] = status.st_mtime
                self.players += 1
            elif is_file and re.fullmatch(contents.DATABASE, name):
                yield from self._database(name)
            elif is_file and re.fullmatch(contents.PLAIN_FILE, name):
                yield self._copy(name)
            elif stat.S_ISLNK(status.st_mode):
                self.warnings.append(f"{printable(name)} is left out: it is a link")
            else:
                self.warnings.append(f"{printable(name)} is left out: flowertui did not make it")
        for child in children:
            yield from self._entry(child)

    def _copy(self, name: str) -> _File:
        with open(self._root / name, "rb", opener=_open_without_following) as file:
            status = os.fstat(file.fileno())
            _check_size(status)
            self._times[name] = status.st_mtime
            return name, file.read()

    def _database(self, name: str) -> list[_File]:
        """Return a snapshot or, for a damaged database, its bytes and logs, to be salvaged."""
        path = self._root / name
        logs = {}
        for ending in contents.LOG_ENDINGS:
            with suppress(FileNotFoundError):
                status = (self._root / (name + ending)).lstat()
                if stat.S_ISREG(status.st_mode) and status.st_size:
                    logs[name + ending] = status.st_mtime
        status = path.lstat()
        _check_size(status)
        if image := _sound_snapshot(path):
            self._times[name] = max([status.st_mtime, *logs.values()])
            return [(name, image)]
        files = [self._copy(name)]
        for log in logs:
            with suppress(FileNotFoundError):
                files.append(self._copy(log))
        self.warnings.append(f"{name} is damaged or locked, so it is copied byte for byte")
        return files


def _sound_snapshot(path: Path) -> bytes | None:
    try:
        # SQLite would delete the log beside an empty file, and with it the last of the games.
        with suppress(schema.TooNewError):
            schema.check_header(path)
        image = snapshot(path)
        with closing(schema.connect(":memory:")) as copy:
            copy.deserialize(image)
            is_sound = copy.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except (schema.DamagedError, InputError, sqlite3.Error, UnicodeDecodeError):
        return None
    return image if is_sound else None


def _open_without_following(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_NOFOLLOW)


def _check_size(status: os.stat_result) -> None:
    if status.st_size > contents.MAX_FILE_BYTES:
        raise InputError(f"a backup holds no file over {contents.MAX_FILE_BYTES >> 20:,} MB")

"""This module writes a host's folder to a backup while people play."""

import json
import os
import re
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, NamedTuple

from flowertui.hosting.backup import contents
from flowertui.hosting.backup.sharing import changes_paused, give_way_to_games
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


def write_host_backup(folder: HostFolder, stream: IO[bytes]) -> Report:
    """Write a backup of the whole folder. This process has a low priority afterwards."""
    reader = _FolderReader(folder)
    with changes_paused(folder):
        write_archive(stream, contents.HOST, reader.files())
    return Report(reader.players, reader.warnings)


class _FolderReader:
    """A folder reader yields a host's files one at a time, and follows no link."""

    def __init__(self, folder: HostFolder) -> None:
        self._root, self._board = folder.path, folder.leaderboard.name
        self._times: dict[str, float] = {}
        self.players = 0
        self.warnings: list[str] = []

    def files(self) -> Iterator[_File]:
        # The board goes first, so that it has no win which the stores lack. Reading it holds up
        # whoever would write to it, so that is done at the usual priority.
        board = list(self._entry(self._board))
        give_way_to_games()
        yield from board
        for name in self._names_in(""):
            if name != self._board:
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
                children = self._names_in(name)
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

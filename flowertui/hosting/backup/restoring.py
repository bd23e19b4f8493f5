"""This module unpacks a host's backup into an empty folder, whole or not at all."""

import fcntl
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from flowertui.hosting.backup import contents
from flowertui.hosting.folder import HostFolder
from flowertui.model import InputError
from flowertui.storage.backup.archive import Archive

_DRAFT = ".restoring"  # a restore that was killed leaves this, and the next one clears it
_SERVER_LOCK = "serve.lock"
_NAMES_IN_EMPTY_FOLDER = {_DRAFT, _SERVER_LOCK, "lost+found"}
_LATEST_TIME_SECONDS = 2**33


def read_times(archive: Archive) -> dict[str, float]:
    """Return when each file and player's folder was last written. Raises InputError."""
    known = set(archive.names)
    with suppress(KeyError, ValueError, RecursionError):
        times = json.loads(archive.read(contents.TIMES))
        if isinstance(times, dict) and all(
            (name in known or re.fullmatch(contents.HOME, name))
            and isinstance(seconds, int | float)
            and abs(seconds) < _LATEST_TIME_SECONDS
            for name, seconds in times.items()
        ):
            return times
    raise InputError(f"it is damaged: its {contents.TIMES} cannot be read")


def restore_host(archive: Archive, times: dict[str, float], folder: HostFolder) -> None:
    """Fill an empty folder. Raises InputError or OSError, and then leaves it empty."""
    _require_empty(folder.path)
    # The draft is inside the folder, which may be a mount point or all that its owner can write.
    draft = folder.path / _DRAFT
    with _server_kept_out(folder.path):
        _require_empty(folder.path)  # again, since another restore may have just finished
        moved = []
        try:
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            _unpack(archive, times, draft)
            for path in list(draft.iterdir()):
                moved.append(path.name)
                path.rename(folder.path / path.name)
            _sync(folder.path)
        except BaseException:
            for name in moved:
                with suppress(FileNotFoundError):
                    (folder.path / name).rename(draft / name)
            raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _require_empty(path: Path) -> None:
    if any(entry.name not in _NAMES_IN_EMPTY_FOLDER for entry in path.iterdir()):
        raise InputError("it is not empty; stop the server and move it aside, or give a new folder")


@contextmanager
def _server_kept_out(path: Path) -> Iterator[None]:
    """Hold the server's lock. One that started now would make itself a new host key."""
    descriptor = os.open(path / _SERVER_LOCK, os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    with os.fdopen(descriptor, "wb") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError("a server or another restore is using it") from None
        try:
            yield
        finally:
            (path / _SERVER_LOCK).unlink()


def _unpack(archive: Archive, times: dict[str, float], draft: Path) -> None:
    for name in archive.names:
        if name != contents.TIMES:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            with (draft / name).open("xb") as file:
                file.write(archive.read(name))
            _sync(draft / name)
    for name, seconds in times.items():
        if re.fullmatch(contents.HOME, name):
            (draft / name).mkdir(parents=True, exist_ok=True)
        if name != contents.TIMES:
            os.utime(draft / name, (seconds, seconds))


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

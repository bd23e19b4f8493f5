"""This module answers `ssh host backup`, under the server and under `ForceCommand` alike."""

import fcntl
import hashlib
import io
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from flowertui.hosting.admission import refuse_if_banned
from flowertui.hosting.backup.priority import Priority
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.player.redaction import send_errors_to, without_paths
from flowertui.hosting.protocol import (
    BACKUP_FAILED,
    BACKUP_STALL_SECONDS,
    BACKUP_TO_TERMINAL,
    CRASHED,
    REFUSED,
)
from flowertui.model import InputError
from flowertui.storage.backup.player import GAMES, write_backup

MAX_BACKUPS_AT_ONCE = 4
_CHUNK_BYTES = 16384
_NO_GAMES = (
    "This key has no games here. Played before? Use ssh -o IdentitiesOnly=yes -i OLD_KEY instead"
)


def answer_server(folder: HostFolder, fingerprint: str) -> int:
    """Write one line, blank or with the reason for a refusal, and then any backup."""
    with suppress(ConnectionError):  # the server has logged why it gave up
        try:
            with _prepared(folder, fingerprint) as backup:
                _send(b"\n" + backup)
                return 0
        except InputError as error:
            _send(f"{error}\n".encode())
    return REFUSED


def answer_sshd(folder: HostFolder, fingerprint: str) -> int:
    """Write the backup to standard output, or one line to standard error. Log which it was."""
    client_errors = os.dup(sys.stderr.fileno())
    send_errors_to(folder.error_log)  # the only log that there is under ForceCommand
    try:
        if sys.stdout.isatty():
            raise InputError(BACKUP_TO_TERMINAL)
        with _prepared(folder, fingerprint) as backup:
            _send(backup)
        status, outcome = 0, f"sent {len(backup):,} bytes"
    except InputError as error:
        status, outcome = REFUSED, str(error)
    except ConnectionError as error:
        status, outcome = CRASHED, f"The backup was cut short: {error.strerror}"
    except Exception:
        traceback.print_exc()
        status, outcome = CRASHED, BACKUP_FAILED
    with suppress(OSError):
        print(
            f"{datetime.now():%F %T} backup {fingerprint}: {outcome}", file=sys.stderr, flush=True
        )
    with suppress(OSError):
        if status:
            os.write(client_errors, f"flowertui: {outcome}.\n".encode())
    return status


@contextmanager
def _prepared(folder: HostFolder, fingerprint: str) -> Iterator[bytes]:
    """Yield a player's whole backup, so that a failure sends none of it. Raises InputError."""
    home, backup = folder.player_path(fingerprint), io.BytesIO()
    refuse_if_banned(folder, fingerprint)
    _require_games(home)
    with _turn(folder, fingerprint):
        Priority().lower()
        if any(path.is_symlink() for path in home.rglob("*")):
            raise InputError("Your folder holds a link, so ask the host for your games")
        try:
            write_backup(home, home, backup)
        except InputError as error:
            raise InputError(without_paths(home, str(error))) from None
        _require_games(home)  # again, since files would be missing if the host had just moved them
        yield backup.getvalue()


def _require_games(home: Path) -> None:
    if not (home / GAMES).exists():
        raise InputError(_NO_GAMES)


@contextmanager
def _turn(folder: HostFolder, fingerprint: str) -> Iterator[None]:
    """Hold this key's one turn, and one of the host's few. Raises InputError if either is taken.

    Each is a lock on one byte of an empty file, so it ends with its process, however that ends.
    """
    digest = hashlib.sha256(fingerprint.encode()).digest()
    own_byte = MAX_BACKUPS_AT_ONCE + int.from_bytes(digest[:6])
    lock = os.open(folder.path / "backups.lock", os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW, 0o600)
    try:
        if not _try_lock(lock, own_byte):
            raise InputError("A backup of your games is on its way already. Wait for it to end")
        if not any(_try_lock(lock, byte) for byte in range(MAX_BACKUPS_AT_ONCE)):
            raise InputError("Sorry, too many backups are on their way. Please try again soon")
        yield
    finally:
        os.close(lock)


def _try_lock(descriptor: int, byte: int) -> bool:
    try:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, byte)
    except (BlockingIOError, PermissionError):
        return False
    return True


def _send(data: bytes) -> None:
    """Write to standard output. A client that stalls must not keep its turn for ever."""

    def give_up(*_: object) -> None:
        raise ConnectionAbortedError(0, "stopped reading")

    signal.signal(signal.SIGALRM, give_up)
    unsent = memoryview(data)
    try:
        while unsent:
            signal.alarm(BACKUP_STALL_SECONDS)
            unsent = unsent[os.write(sys.stdout.fileno(), unsent[:_CHUNK_BYTES]) :]
    finally:
        signal.alarm(0)

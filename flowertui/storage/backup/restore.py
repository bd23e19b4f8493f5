"""Restores a player's backup, by merging all of it into their files or none of it."""

import signal
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from flowertui.model import InputError
from flowertui.model.decoding import decode
from flowertui.model.toml import parse_toml
from flowertui.storage import progress
from flowertui.storage.backup.archive import open_archive
from flowertui.storage.backup.file_batch import FileBatch, clear_drafts, refuse_link
from flowertui.storage.backup.merge_progress import IsPassed, merge_progress
from flowertui.storage.backup.merge_store import (
    StoreChanges,
    StoreContents,
    merge_store,
    read_backup_store,
)
from flowertui.storage.backup.named_files import places_for
from flowertui.storage.backup.player import (
    FOLDERS,
    GAMES,
    NAMED_FILE,
    PLAYER,
    PROGRESS,
    SETTINGS,
    TOO_NEW,
    open_store,
)
from flowertui.storage.database import Database, NotSavedError, Timeouts
from flowertui.storage.files import file_errors, read_text
from flowertui.storage.lock import file_lock
from flowertui.storage.progress import Progress
from flowertui.storage.settings_file import SettingsFile

_LOCK_TIMEOUT_SECONDS = 5


@dataclass
class Backup:
    """The contents of a player's backup, checked and in memory."""

    store: StoreContents = field(default_factory=lambda: StoreContents({}, set(), set()))
    progress: Progress | None = None
    settings: str | None = None
    named_files: dict[str, bytes] = field(default_factory=dict)
    # The files that the game could not read on the other computer either.
    unreadable: list[str] = field(default_factory=list)


@dataclass
class Restored:
    """What a restore changed."""

    store: StoreChanges
    has_progress: bool = False
    settings: int = 0
    named_files: dict[str, Path] = field(default_factory=dict)  # by their names in the backup


def read_backup(path: Path) -> Backup:
    """Read and check a backup. Raises InputError if it cannot be restored."""
    backup = Backup()
    with open_archive(path, PLAYER) as archive:
        files = {name: archive.read(name) for name in archive.names}
    if GAMES in files:
        with file_errors(f"{path}: {GAMES}"), open_store(files[GAMES]) as store:
            backup.store = read_backup_store(store)
    if PROGRESS in files:
        try:
            backup.progress = progress.from_json(decode(files[PROGRESS]))
        except progress.TooNewError:
            raise InputError(f"{path}: {PROGRESS}: {TOO_NEW}") from None
        except progress.DAMAGE:
            backup.unreadable.append(PROGRESS)
    if SETTINGS in files:
        try:
            parse_toml(text := decode(files[SETTINGS]))
            backup.settings = text
        except InputError:
            backup.unreadable.append(SETTINGS)
    backup.named_files = {name: data for name, data in files.items() if NAMED_FILE.fullmatch(name)}
    return backup


def restore(
    backup: Backup,
    data_folder: Path,
    config_folder: Path,
    is_passed: IsPassed,
    notify: Callable[[str], object],
) -> Restored:
    """Merge a backup into a player's folders, or raise InputError and leave them as they were.

    The other files are put in place inside the store's transaction, and taken back if that fails
    to commit. `notify` is told if the store was damaged and had to be salvaged first.
    """
    refuse_link(data_folder / GAMES)

    def merge(store: sqlite3.Connection) -> Restored:
        restored = Restored(merge_store(store, backup.store))
        for path in (data_folder / PROGRESS, config_folder / SETTINGS):
            with file_errors(path):
                held.enter_context(file_lock(path, _LOCK_TIMEOUT_SECONDS))
        for folder in (data_folder, config_folder, *map(config_folder.joinpath, FOLDERS)):
            clear_drafts(folder)
        batch = held.enter_context(FileBatch())
        if backup.progress:
            path = data_folder / PROGRESS
            restored.has_progress = _stage_progress(batch, path, backup.progress, is_passed)
        if backup.settings:
            restored.settings = _stage_settings(batch, config_folder / SETTINGS, backup.settings)
        restored.named_files = places_for(backup.named_files, config_folder)
        for name, path in restored.named_files.items():
            refuse_link(path.parent)
            batch.stage(path, backup.named_files[name])
        last_steps.enter_context(_uninterrupted())
        batch.apply()
        return restored

    with (
        ExitStack() as last_steps,
        closing(Database(data_folder / GAMES, notify)) as database,
        ExitStack() as held,
    ):
        try:
            return database.write(merge, Timeouts(_LOCK_TIMEOUT_SECONDS, _LOCK_TIMEOUT_SECONDS))
        except NotSavedError as error:
            raise InputError(str(error)) from None


def _stage_progress(batch: FileBatch, path: Path, theirs: Progress, is_passed: IsPassed) -> bool:
    """Stage the merged progress, and return whether it has anything new."""
    with file_errors(path):
        try:
            ours = progress.from_json(read_text(path))
        except FileNotFoundError:
            ours = Progress()
        except progress.TooNewError:
            raise InputError(TOO_NEW) from None
        except progress.DAMAGE:
            raise InputError("it is damaged; move it away, and restore again") from None
    text = progress.to_json(merge_progress(ours, theirs, is_passed))
    if text == progress.to_json(ours):
        return False
    batch.stage(path, text.encode())
    return True


def _stage_settings(batch: FileBatch, path: Path, theirs: str) -> int:
    """Stage the settings file with those that it lacks, and return how many they are."""
    text, added = SettingsFile(path).completed_from(theirs)
    if added:
        batch.stage(path, text.encode())
    return added


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ignore the signals that would stop the program, such as Ctrl+C's."""
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)

"""What one player's backup holds, and how it is written."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from flowertui.model import InputError
from flowertui.storage import schema
from flowertui.storage.backup.archive import Kind, write_archive
from flowertui.storage.backup.snapshot import snapshot
from flowertui.storage.files import file_errors

GAMES = "games.sqlite3"
PROGRESS = "progress.json"
SETTINGS = "config.toml"
FOLDERS = ("faces", "presets")
TOO_NEW = "a newer flowertui wrote it; upgrade this one first"
_STEM = r"[^./\\\x00-\x1f\ud800-\udfff][^/\\\x00-\x1f\ud800-\udfff]{0,199}"
NAMED_FILE = re.compile(rf"faces/{_STEM}\.toml|presets/{_STEM}\.preset")
PLAYER = Kind(
    "player",
    version=1,
    names=rf"games\.sqlite3|progress\.json|config\.toml|{NAMED_FILE.pattern}",
    max_files=1000,
    max_bytes=256 << 20,
)


def write_backup(data_folder: Path, config_folder: Path, stream: IO[bytes]) -> list[str]:
    """Write a player's backup to a stream, and return the names of the files in it.

    This changes nothing in the player's folders. Everything is read before the first byte is
    written, so a file that cannot be read raises InputError and leaves the stream empty.
    """
    files: dict[str, bytes] = {}
    if (data_folder / GAMES).exists():
        files[GAMES] = snapshot(data_folder / GAMES)
        with file_errors(data_folder / GAMES), open_store(files[GAMES]):
            pass  # a store that could not be restored is refused now
    paths = {PROGRESS: data_folder / PROGRESS, SETTINGS: config_folder / SETTINGS}
    for name, path in (paths | _named_files(config_folder)).items():
        with file_errors(path):
            if path.is_file():
                files[name] = path.read_bytes()
    write_archive(stream, PLAYER, files.items())
    return list(files)


@contextmanager
def open_store(image: bytes) -> Iterator[sqlite3.Connection]:
    """Open a store's bytes in memory, checked and in the present format. Raises InputError."""
    with closing(schema.connect(":memory:")) as store:
        try:
            if not image:
                raise schema.DamagedError
            store.deserialize(image)
            # Triggers, views and virtual tables have no pages, and would run code from the file.
            if store.execute("SELECT 1 FROM sqlite_master WHERE NOT rootpage > 0").fetchall():
                raise schema.DamagedError
            schema.check_pages(store)
            schema.prepare(store)
        except schema.TooNewError:
            raise InputError(TOO_NEW) from None
        except (schema.DamagedError, sqlite3.Error, UnicodeDecodeError):
            raise InputError("it is damaged") from None
        yield store


def _named_files(config_folder: Path) -> dict[str, Path]:
    """Return the player's faces and presets, by their names in a backup."""
    found: dict[str, Path] = {}
    for folder in map(config_folder.joinpath, FOLDERS):
        with file_errors(folder):
            if folder.is_dir():
                found |= {f"{folder.name}/{path.name}": path for path in sorted(folder.iterdir())}
    return {name: path for name, path in found.items() if NAMED_FILE.fullmatch(name)}

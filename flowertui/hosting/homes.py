"""This module moves and deletes what a host keeps of a player. Pause logins around its calls."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from flowertui.hosting.folder import HostFolder
from flowertui.model import InputError
from flowertui.storage.files import file_errors
from flowertui.storage.leaderboard import Leaderboard

_STORE = "games.sqlite3"
# A visit leaves these even if the player does nothing, or only changes a setting.
_FILES_OF_ANY_VISIT = (_STORE, f"{_STORE}-wal", f"{_STORE}-shm", "config.toml")
_FIND_PLAYED_GAME = "SELECT 1 FROM games WHERE steps != '' OR played_rules IS NOT NULL LIMIT 1"


def has_played(home: Path) -> bool:
    """Say whether a player's folder holds a move, any progress, or anything that is in doubt."""
    if not home.exists():
        return False
    for path in home.iterdir():
        if path.name not in _FILES_OF_ANY_VISIT and not path.name.startswith("."):
            return True
    if not (home / _STORE).exists():
        return False
    try:
        with closing(sqlite3.connect(home / _STORE)) as store:
            return bool(store.execute(_FIND_PLAYED_GAME).fetchall())
    except sqlite3.Error:
        return True


def move_player(folder: HostFolder, old: str, new: str) -> None:
    """Give a player's folder, name and wins to another key, in place of that key's own folder."""
    source, target = folder.player_path(old), folder.player_path(new)
    has_home = source.exists()
    with file_errors(f"players/{source.name}"):
        if has_home:
            _delete(target)
            source.rename(target)
        try:
            Leaderboard(folder.leaderboard, old).rekey(new)
        except InputError:
            if has_home:
                target.rename(source)
            raise


def remove_player(folder: HostFolder, fingerprint: str) -> None:
    """Delete a player's name, wins and folder. If the board cannot be written, nothing goes."""
    Leaderboard(folder.leaderboard, fingerprint).forget()
    home = folder.player_path(fingerprint)
    with file_errors(f"players/{home.name}"):
        _delete(home)


def _delete(home: Path) -> None:
    if home.is_symlink():  # what it leads to may be anything
        home.unlink()
    elif home.exists():
        shutil.rmtree(home)

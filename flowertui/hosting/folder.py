"""A host keeps its key, its leaderboard and its players' games in one folder."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from flowertui.model import InputError

_PRIVATE_MODE = 0o700


@dataclass(frozen=True)
class HostFolder:
    """A host folder knows where each of the host's files lies, and makes players' folders."""

    path: Path

    @property
    def host_key(self) -> Path:
        return self.path / "host_key"

    @property
    def leaderboard(self) -> Path:
        return self.path / "board.sqlite3"

    @property
    def error_log(self) -> Path:
        return self.path / "errors.log"

    @property
    def notice(self) -> Path:
        return self.path / "notice.txt"

    @property
    def seats(self) -> Path:
        return self.path / "seats"

    def create(self) -> None:
        self.path.mkdir(_PRIVATE_MODE, parents=True, exist_ok=True)

    def player_path(self, fingerprint: str) -> Path:
        return self.path / "players" / fingerprint.replace("/", "_")

    def fingerprints(self) -> list[str]:
        """Return the fingerprint of each player who has a folder."""
        homes = (self.path / "players").glob("SHA256:*")
        return sorted(home.name.replace("_", "/") for home in homes if home.is_dir())

    def player_home(self, fingerprint: str, max_players: int) -> Path:
        """Return the folder of the player with that key, and make it if they are new.

        Raises InputError if a new player would be one more than `max_players`.
        """
        home = self.player_path(fingerprint)
        players = home.parent
        if not home.is_dir():
            players.mkdir(_PRIVATE_MODE, exist_ok=True)
            if len(os.listdir(players)) >= max_players:  # noqa: PTH208 (only the count matters)
                raise InputError("Sorry, this host has no room to keep another player's games")
            home.mkdir(_PRIVATE_MODE, exist_ok=True)
        return home

    def guest_home(self) -> Path:
        """Make an empty folder for one guest. The caller removes it when they leave."""
        guests = self.path / "guests"
        guests.mkdir(_PRIVATE_MODE, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix="", dir=guests))

    def remove_guests(self) -> None:
        """Remove every guest's folder. A server that was killed leaves some behind."""
        shutil.rmtree(self.path / "guests", ignore_errors=True)

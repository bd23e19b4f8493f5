"""The folder in which a host keeps what belongs to its players."""

import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from flowertui.model import InputError

_PRIVATE_MODE = 0o700


@dataclass(frozen=True)
class HostFolder:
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

    def create(self) -> None:
        self.path.mkdir(_PRIVATE_MODE, parents=True, exist_ok=True)

    def player_home(self, fingerprint: str, max_players: int) -> Path:
        """The folder of the player with that key, made now if there is room for another."""
        players = self.path / "players"
        home = players / fingerprint.replace("/", "_")
        if not home.is_dir():
            players.mkdir(_PRIVATE_MODE, exist_ok=True)
            if len(os.listdir(players)) >= max_players:  # noqa: PTH208 (only the count matters)
                raise InputError("Sorry, this host has no room to keep another player's games")
            home.mkdir(_PRIVATE_MODE, exist_ok=True)
        return home

    def guest_home(self) -> Path:
        guests = self.path / "guests"
        guests.mkdir(_PRIVATE_MODE, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix="", dir=guests))

    def remove_guests(self) -> None:
        """For those whom a server that was killed left behind."""
        shutil.rmtree(self.path / "guests", ignore_errors=True)

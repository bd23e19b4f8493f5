"""The roster is everyone that a host knows of: by their games, the board, or a seat."""

import os
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from flowertui.hosting.fingerprints import PREFIX
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.seats import Seat, taken_seats
from flowertui.model import InputError
from flowertui.model.errors import printable, quote
from flowertui.storage.leaderboard import Leaderboard
from flowertui.storage.names import folded

_MAX_CANDIDATES_SHOWN = 5


class Player(NamedTuple):
    """A player is a key or, for as long as they stay, a guest."""

    label: str  # a fingerprint, or a guest's word
    name: str | None = None
    is_banned: bool = False
    seats: tuple[Seat, ...] = ()  # under ForceCommand, one key can have several games

    @property
    def is_guest(self) -> bool:
        return not self.label.startswith(PREFIX)

    def __str__(self) -> str:
        return printable(f"{self.name} ({self.label})" if self.name else self.label)


class Roster:
    """A roster holds a host's players as they were when it was made.

    If the board cannot be read, they have no names or bans, and `board_error` says why.
    """

    def __init__(self, folder: HostFolder) -> None:
        names: dict[str, str] = {}
        banned: set[str] = set()
        self.board_error: InputError | None = None
        if folder.leaderboard.exists():
            board = Leaderboard(folder.leaderboard, None)
            try:
                names, banned = board.names(), board.banned()
            except InputError as error:
                self.board_error = error
        seats: dict[str, list[Seat]] = {}
        for seat in taken_seats(folder):
            seats.setdefault(seat.label, []).append(seat)
        self.players = {
            label: Player(label, names.get(label), label in banned, tuple(seats.get(label, ())))
            for label in sorted({*folder.fingerprints(), *names, *banned, *seats})
        }

    def matches(self, text: str) -> list[Player]:
        return [player for player in self.players.values() if _matches(player, text)]

    def find(self, text: str) -> Player:
        """Return the one player with that name, or whose fingerprint starts so.

        Neither comes first, or a player could take a name that shields another's key.
        """
        found = self.matches(text)
        if not found:
            raise self.board_error or InputError(
                f"no player has the name {quote(text)}, or a fingerprint that starts so;"
                " see flowertui host players"
            )
        if len(found) > 1:
            shown = [str(player) for player in found[:_MAX_CANDIDATES_SHOWN]]
            if rest := len(found) - len(shown):
                shown.append(f"{rest} more")
            raise InputError(
                f"{quote(text)} could be {' or '.join(shown)}; give more of the fingerprint"
            )
        return found[0]


def _matches(player: Player, text: str) -> bool:
    if player.name and folded(player.name) == folded(unicodedata.normalize("NFKC", text)):
        return True
    start = text.strip().replace("_", "/").rstrip("=")
    if start.upper().startswith(PREFIX):
        start = start[len(PREFIX) :]
    return bool(start) and player.label.removeprefix(PREFIX).startswith(start)


class Usage(NamedTuple):
    """This says how much a player's folder holds, and when a game last wrote there."""

    size_bytes: int
    last_written: float | None  # seconds since the epoch


def usage_of(home: Path) -> Usage:
    size_bytes, times = 0, []
    for parent, _, names in os.walk(home):
        for name in names:
            with suppress(FileNotFoundError):  # a running game's drafts come and go
                status = Path(parent, name).lstat()
                size_bytes += status.st_size
                # Merely reading a database, as a backup does, makes an index and an empty log.
                if status.st_size and not name.endswith("-shm"):
                    times.append(status.st_mtime)
    return Usage(size_bytes, max(times, default=None))

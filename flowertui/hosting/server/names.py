"""The server's log gives each player's name beside their fingerprint."""

import asyncio
from contextlib import suppress

from flowertui.hosting.folder import HostFolder
from flowertui.model import InputError
from flowertui.storage.leaderboard import Leaderboard


class NameCache:
    """This holds the last name seen for each key, so that writing to the log never waits."""

    def __init__(self, folder: HostFolder) -> None:
        self._path = folder.leaderboard
        self._names: dict[str, str] = {}
        self._read()

    async def refresh(self) -> None:
        await asyncio.to_thread(self._read)  # a game may have the board locked

    def describe(self, fingerprint: str | None) -> str:
        """Return a player's fingerprint and name for the log, with any control code escaped."""
        if fingerprint is None:
            return "guest"
        name = self._names.get(fingerprint)
        return f"{fingerprint} name={name!r}" if name else fingerprint

    def _read(self) -> None:
        if self._path.exists():
            with suppress(InputError):
                self._names.update(Leaderboard(self._path, None).names())

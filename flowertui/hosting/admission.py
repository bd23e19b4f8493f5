"""Admission lets a player in, under the server and under `ForceCommand` alike.

Logins share a lock on the host's folder, and `flowertui host` takes it alone. So a player who is
being banned, moved or removed either has a seat that the command can see, or comes in after it.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from flowertui.hosting.folder import HostFolder
from flowertui.hosting.notice import read_notice
from flowertui.hosting.seats import Seat, take_seat
from flowertui.model import InputError
from flowertui.storage.leaderboard import Leaderboard

BANNED = "The host has banned you from playing here"
_LOCK_TIMEOUT_SECONDS = 20  # longer than a command waits for a game to end
_LOCK_RETRY_SECONDS = 0.02


class Admission(NamedTuple):
    """An admission is what a player gets as they come in."""

    home: Path
    notice: str
    seat: Seat | None
    orders: int | None  # the seat's descriptor


def admit(folder: HostFolder, fingerprint: str | None, address: str, max_players: int) -> Admission:
    """Give a player their folder and a seat, or raise InputError with the reason. It may block."""
    with _locked(folder, fcntl.LOCK_SH):
        if fingerprint:
            refuse_if_banned(folder, fingerprint)
        home = folder.player_home(fingerprint, max_players) if fingerprint else folder.guest_home()
        notice = read_notice(folder)
        with suppress(OSError):  # a full disk must not stop the game
            return Admission(home, notice, *take_seat(folder, fingerprint, address))
        return Admission(home, notice, None, None)


def refuse_if_banned(folder: HostFolder, fingerprint: str) -> None:
    """Raise InputError for a banned key. A damaged board, which holds the bans, bars nobody."""
    is_banned = False
    if folder.leaderboard.exists():
        with suppress(InputError):
            is_banned = Leaderboard(folder.leaderboard, fingerprint).is_banned()
    if is_banned:
        raise InputError(BANNED)


@contextmanager
def logins_paused(folder: HostFolder) -> Iterator[None]:
    """Make logins, and other commands that change the folder, wait until the block ends."""
    with _locked(folder, fcntl.LOCK_EX):
        yield


@contextmanager
def _locked(folder: HostFolder, mode: int) -> Iterator[None]:
    deadline = time.monotonic() + _LOCK_TIMEOUT_SECONDS
    descriptor = os.open(folder.path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        while not _try_lock(descriptor, mode):
            if time.monotonic() > deadline:
                raise InputError("Sorry, the host is busy just now. Please try again in a while")
            time.sleep(_LOCK_RETRY_SECONDS)
        yield
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int, mode: int) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True

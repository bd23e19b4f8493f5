"""Admission lets a player in, under the server and under `ForceCommand` alike.

Logins share a lock on the host's folder, and a command that moves or removes a player takes it
alone. A ban or a notice needs no such pause: it is written before the seats are listed, and a login
takes its seat before it reads them. Either way a player has a seat that the command sees, or comes
in to find what it has done.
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
    with moves_paused(folder):
        seat, orders = None, None
        with suppress(OSError):  # a full disk must not stop the game
            seat, orders = take_seat(folder, fingerprint, address)
        try:
            if fingerprint:
                refuse_if_banned(folder, fingerprint)
                home = folder.player_home(fingerprint, max_players)
            else:
                home = folder.guest_home()
        except BaseException:
            give_up_seat(seat, orders)
            raise
        return Admission(home, read_notice(folder), seat, orders)


def give_up_seat(seat: Seat | None, orders: int | None) -> None:
    if seat and orders is not None:
        seat.remove()
        os.close(orders)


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
def moves_paused(folder: HostFolder) -> Iterator[None]:
    """Keep any player from being moved or removed until the block ends. Logins go on."""
    with _locked(folder, fcntl.LOCK_SH):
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

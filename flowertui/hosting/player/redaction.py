"""Keeps the host's paths and tracebacks from the player."""

import os
import sys
from pathlib import Path

_MAX_LOG_BYTES = 1 << 20
_PACKAGE = Path(__file__).parents[2]


def without_paths(home: Path, message: str) -> str:
    """Only the names of the player's files are left, and of the game's own."""
    for folder in sorted({home, home.resolve(), _PACKAGE}, key=str, reverse=True):
        message = message.replace(f"{folder}{os.sep}", "").replace(str(folder), "your folder")
    return message


def send_errors_to(log: Path) -> None:
    """Whatever anything writes to standard error from now on is for the host to read."""
    try:
        if log.is_file() and log.stat().st_size > _MAX_LOG_BYTES:
            log.replace(log.with_suffix(".old"))
        file = log.open("ab")
    except OSError:  # a full disk stops no game
        file = Path(os.devnull).open("ab")  # noqa: SIM115
    with file:
        sys.stderr.flush()
        os.dup2(file.fileno(), 2)

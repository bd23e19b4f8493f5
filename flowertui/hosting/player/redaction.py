"""A hosted player must not see the host's paths or tracebacks, and these functions hide them."""

import os
import sys
from pathlib import Path

_MAX_LOG_BYTES = 1 << 20
_PACKAGE = Path(__file__).parents[2]


def without_paths(home: Path, message: str) -> str:
    """Remove the player's folder and the package's folder from each path in `message`."""
    for folder in sorted({home, home.resolve(), _PACKAGE}, key=str, reverse=True):
        message = message.replace(f"{folder}{os.sep}", "").replace(str(folder), "your folder")
    return message


def send_errors_to(log: Path) -> None:
    """Redirect this process's standard error to the host's log, and rotate a large log first."""
    try:
        if log.is_file() and log.stat().st_size > _MAX_LOG_BYTES:
            log.replace(log.with_suffix(".old"))
        file = log.open("ab")
    except OSError:  # a full disk must not stop the game
        file = Path(os.devnull).open("ab")  # noqa: SIM115
    with file:
        sys.stderr.flush()
        os.dup2(file.fileno(), 2)

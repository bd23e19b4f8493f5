"""This module keeps the traceback of a crashed solver process off the player's screen."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from flowertui.model import InputError
from flowertui.storage.paths import data_folder

_LARGEST_LOG_BYTES = 1 << 20


def log_solver_crashes(*, hosted: bool) -> None:
    """Send such tracebacks to `solver.log`, which is created only when the first one comes.

    A hosted game may write no such file, but its standard error is the host's log. The handler
    takes hold of that stream now, before Textual replaces `sys.stderr`.
    """
    handler: logging.Handler = logging.StreamHandler()
    if not hosted:
        with suppress(InputError):  # with no folder, the game itself says so and stops
            path = data_folder() / "solver.log"
            handler = RotatingFileHandler(path, "a", _LARGEST_LOG_BYTES, 1, "utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.raiseExceptions = False  # or a full disk would print a traceback on the screen
    logging.getLogger("flowertui.solver").handlers = [handler]

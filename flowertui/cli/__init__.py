"""This package is the command line.

Each command is a module with a function `run(arguments)`, and is imported only when it is used.
"""

import errno
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from flowertui.model import InputError

COMMANDS = ("deal", "solve", "tune", "stats", "backup", "restore", "serve", "host")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return the exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    command = arguments.pop(0) if arguments and arguments[0] in COMMANDS else "play"
    if command == "play" and any(word.partition("=")[0] == "--hosted" for word in arguments):
        command = "hosted"
    # The log is slow to import, and neither --help nor --version should wait for it.
    if command in ("play", "hosted", "stats") and {"-h", "--help", "--version"}.isdisjoint(
        arguments
    ):
        from flowertui.cli.solver_log import log_solver_crashes

        log_solver_crashes(hosted=command == "hosted")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status: int = import_module(f"{__name__}.{command}").run(arguments)
        print(end="", flush=True)
    except InputError as error:
        print(f"flowertui: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        # Python flushes standard output once more as it exits; that must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if error.errno in (errno.EPIPE, errno.EIO):  # the reader, or the terminal, has gone
            return 0
        print(f"flowertui: {error.strerror or error}", file=sys.stderr)
        return 1
    return status

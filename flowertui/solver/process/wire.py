"""How a worker process is started, and what travels on its two pipes.

The first message to a worker configures it. Every later one is `(ticket, request)`, where a request
of None withdraws the ticket. The worker answers `(ticket, result)`.
"""

import pickle
import struct
import sys
from pathlib import Path
from typing import IO, Any

from flowertui.solver.result import Result, Verdict

HEADER = struct.Struct("!I")
# The child must run this very copy of the package, installed or not.
_START = """\
import sys
if sys.argv[1] not in sys.path:
    sys.path.insert(0, sys.argv[1])
from flowertui.solver.process.worker import main
main()
"""


def worker_command() -> list[str]:
    # -P, because the current folder may hold a random.py of the player's.
    return [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[3])]


def encode(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def decode(body: bytes) -> Any:
    return pickle.loads(body)


def receive(pipe: IO[bytes]) -> Any:
    """The next message. Raises EOFError once the other end has gone."""
    (size,) = HEADER.unpack(_read(pipe, HEADER.size))
    return decode(_read(pipe, size))


def _read(pipe: IO[bytes], size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := pipe.read(size - len(data))):
            raise EOFError
        data += more
    return data


def not_started(error: OSError) -> Result:
    reason = f"the solver's process could not start: {error.strerror or error}"
    return Result(verdict=Verdict.UNKNOWN, reason=reason)


def died(status: int) -> Result:
    how = "was killed" if status < 0 else f"ended with status {status}"
    return Result(verdict=Verdict.UNKNOWN, reason=f"the solver's process {how}")

"""The small process that players' processes are forked from, and the server's handle on it.

It has imported the game, so its children start at once and share that memory. It is started
afresh, and holds no connection, key or event loop for them to inherit. For each child the server
sends it two descriptors: the child's standard input and output, and a line to the server. On the
line the child reads its order, and writes its process ID and, at the end, its exit status.
"""

import asyncio
import fcntl
import gc
import json
import os
import signal
import socket
import subprocess
import sys
import termios
import traceback
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NoReturn

from flowertui.hosting.protocol import CRASHED

_STOP_TIMEOUT_SECONDS = (
    4  # every move is saved already; this is for the clock and the terminal's modes
)
_SERVER_FD = 3  # the descriptor of the line, in a child
# What Python needs to find its libraries, and the time zone, which decides when a day begins.
_INHERITED_VARIABLES = (
    "PYTHONPATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "HOME",
    "LD_LIBRARY_PATH",
    "TZ",
)
# The argument is the folder that holds this copy of the package, which need not be installed.
_SCRIPT = """\
import sys
if sys.argv[1] not in sys.path:
    sys.path.insert(0, sys.argv[1])
from flowertui.hosting.player.preload import main
main()
"""

Job = dict[str, Any]


# In the server


class ForkedProcess:
    def __init__(self, pid: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter):
        self._pid = pid
        self.ended = asyncio.create_task(self._read_status(reader, writer))

    async def stop(self) -> None:
        """Asks it to end, and makes it if it does not."""
        for number in (signal.SIGHUP, signal.SIGKILL):
            if not self.ended.done():
                with suppress(ProcessLookupError):
                    os.kill(self._pid, number)
                await asyncio.wait([self.ended], timeout=_STOP_TIMEOUT_SECONDS)

    async def _read_status(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> int | None:
        """None if it was killed."""
        with closing(writer), suppress(OSError, ValueError):
            return int(await reader.read())
        return None


class ForkServer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._start()

    async def fork(self, job: Job, descriptor: int) -> ForkedProcess:
        """Raises OSError if there can be no process."""
        ours, theirs = socket.socketpair()
        reader, writer = await asyncio.open_connection(sock=ours)
        try:
            with theirs:
                if self._process.poll() is not None:
                    self.close()
                    self._start()
                socket.send_fds(self._control, [b"!"], [descriptor, theirs.fileno()])
            writer.write(json.dumps(job).encode() + b"\n")
            if not (pid := await reader.readline()):
                raise ChildProcessError("no process could be started")
        except BaseException:
            writer.close()
            raise
        return ForkedProcess(int(pid), reader, writer)

    def close(self) -> None:
        self._control.close()
        self._process.kill()
        self._process.wait()

    def _start(self) -> None:
        self._control, theirs = socket.socketpair()
        self._control.setblocking(False)
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-X", "utf8", "-c", _SCRIPT, Path(__file__).parents[2]],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd=self._folder,
                env={name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ},
                start_new_session=True,  # Ctrl+C at the host's terminal is for the server alone
            )


# In the nursery


def serve_forks(run_job: Callable[[Job], int]) -> None:
    """Forks a child to do `work` whenever the server asks, until the server has gone."""
    control = socket.socket(fileno=0)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that nobody need wait for them
    gc.freeze()  # or each child's collector would copy the pages that they share
    while True:
        message, descriptors, _, _ = socket.recv_fds(control, 1, 2)
        if not message:
            return
        with suppress(OSError):  # the server learns of it when the line closes
            if len(descriptors) == 2 and os.fork() == 0:
                control.detach()
                _run_child(run_job, *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)


def on_server_exit(callback: Callable[[], object]) -> None:
    """For a child that has no terminal to be hung up."""
    loop = asyncio.get_running_loop()

    def on_closed() -> None:
        loop.remove_reader(_SERVER_FD)
        callback()

    loop.add_reader(_SERVER_FD, on_closed)


def replace_environment(environment: Mapping[str, str]) -> None:
    """Python has read what it needed from the old one. A client says nothing of the time zone."""
    kept = {name: os.environ[name] for name in ("TZ",) if name in os.environ}
    os.environ.clear()
    os.environ.update({**environment, **kept})


def _run_child(run_job: Callable[[Job], int], descriptor: int, server_fd: int) -> NoReturn:
    status = CRASHED
    try:
        for number in (signal.SIGCHLD, signal.SIGHUP):  # the second is ignored under nohup
            signal.signal(number, signal.SIG_DFL)
        os.setsid()
        for source, target in ((descriptor, 0), (descriptor, 1), (server_fd, _SERVER_FD)):
            os.dup2(source, target)
        os.closerange(_SERVER_FD + 1, max(descriptor, server_fd) + 1)
        with open(_SERVER_FD, "rb", closefd=False) as jobs:
            job = json.loads(jobs.readline())
        if os.isatty(0):
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        sys.stdout = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        os.write(_SERVER_FD, b"%d\n" % os.getpid())
        status = run_job(job)
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            os.write(_SERVER_FD, b"%d\n" % status)
        os._exit(status)  # nothing of the nursery's may run on in here

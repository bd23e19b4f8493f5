"""The fork server is the process from which each player's game is forked.

It has imported the game, so its children start at once and share that memory. It is a new program,
not a fork of the SSH server, so they inherit no connection, key or event loop.

For each child the SSH server sends two descriptors: the child's standard input and output, and a
socket back to the SSH server. From that socket the child reads its job as a line of JSON. It writes
back its process ID and, at the end, its exit status. The host's notices come on it too.

`multiprocessing` has a fork server too, but there a child's status passes through the fork server.
If that died, every running game would seem to have ended.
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

# Every move is saved already. This is time to save the clock and restore the terminal's modes.
STOP_TIMEOUT_SECONDS = 4
SERVER_FD = 3  # a child's socket to the SSH server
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


# These run in the SSH server.


class ForkedProcess:
    """This is the SSH server's handle on one child of the fork server.

    The task `ended` gives the child's exit status, or None if it was killed.
    """

    def __init__(self, pid: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter):
        self._pid, self._writer = pid, writer
        self.ended = asyncio.create_task(self._read_status(reader, writer))

    def send(self, line: bytes) -> None:
        """Write to the child's `SERVER_FD`."""
        if not self._writer.is_closing():
            self._writer.write(line)

    async def stop(self) -> None:
        """Send SIGHUP, and then SIGKILL if the process does not end in time."""
        for number in (signal.SIGHUP, signal.SIGKILL):
            if not self.ended.done():
                with suppress(ProcessLookupError):
                    os.kill(self._pid, number)
                await asyncio.wait([self.ended], timeout=STOP_TIMEOUT_SECONDS)

    async def _read_status(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> int | None:
        with closing(writer), suppress(OSError, ValueError):
            # Reading on would fail if the child had left a notice unread.
            return int(await reader.readline())
        return None


class ForkServer:
    """This is the SSH server's handle on the fork server, which it restarts if it has died."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._start()

    async def fork(self, job: Job, descriptor: int) -> ForkedProcess:
        """Run `job` in a new process, with `descriptor` as its standard input and output.

        Raises OSError if no process could be started.
        """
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


# These run in the fork server and its children.


def serve_forks(run_job: Callable[[Job], int]) -> None:
    """Fork a child to call `run_job` at each request, until the SSH server has gone."""
    control = socket.socket(fileno=0)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel then reaps the children
    gc.freeze()  # otherwise each child's garbage collector would copy the shared pages
    while True:
        message, descriptors, _, _ = socket.recv_fds(control, 1, 2)
        if not message:
            return
        with suppress(OSError):  # if the fork fails, the server sees the child's socket close
            if len(descriptors) == 2 and os.fork() == 0:
                control.detach()
                _run_child(run_job, *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)


def on_server_exit(callback: Callable[[], object]) -> None:
    """In a child, call `callback` when the SSH server has gone.

    This is for a child with no terminal. One that has a terminal gets SIGHUP.
    """
    loop = asyncio.get_running_loop()

    def on_closed() -> None:
        loop.remove_reader(SERVER_FD)
        callback()

    loop.add_reader(SERVER_FD, on_closed)


def replace_environment(environment: Mapping[str, str]) -> None:
    """Replace this process's environment, but keep the host's time zone.

    Python has already read what it needs from the other inherited variables.
    """
    kept = {name: os.environ[name] for name in ("TZ",) if name in os.environ}
    os.environ.clear()
    os.environ.update({**environment, **kept})


def _run_child(run_job: Callable[[Job], int], descriptor: int, server_fd: int) -> NoReturn:
    """Set up a newly forked child, run its job, report the exit status and exit."""
    status = CRASHED
    try:
        for number in (signal.SIGCHLD, signal.SIGHUP):  # nohup leaves SIGHUP ignored
            signal.signal(number, signal.SIG_DFL)
        os.setsid()
        for source, target in ((descriptor, 0), (descriptor, 1), (server_fd, SERVER_FD)):
            os.dup2(source, target)
        os.closerange(SERVER_FD + 1, max(descriptor, server_fd) + 1)
        with open(SERVER_FD, "rb", closefd=False) as jobs:
            job = json.loads(jobs.readline())
        if os.isatty(0):  # os.login_tty would send standard error to the player too
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        sys.stdout = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        os.write(SERVER_FD, b"%d\n" % os.getpid())
        status = run_job(job)
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            os.write(SERVER_FD, b"%d\n" % status)
        os._exit(status)  # a child must never return into the fork server's loop

"""A program on a real pseudo-terminal, and the screen that its user sees."""

import os
import re
import select
import shutil
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

from tests.support.processes import is_running
from tests.support.waiting import TIMEOUT_SECONDS, wait_until

FLOWERTUI = [str(Path(sys.executable).with_name("flowertui"))]
OVER_SSH = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "SSH_TTY": "/dev/pts/0"}
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
PATIENCE = TIMEOUT_SECONDS


class Terminal:
    """A terminal runs one command, sends it keys, and keeps its screen and all its output."""

    def __init__(self, command, home, size=(80, 24), **env):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self.fd, child = os.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.fd)
        env = {"PATH": os.environ["PATH"], "HOME": home, "FLOWERTUI_HOME": home} | OVER_SSH | env
        self.process = subprocess.Popen(
            command,
            cwd=home,
            env={name: str(value) for name, value in env.items() if value is not None},
            preexec_fn=lambda: os.login_tty(child),
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = text_of(self.screen)
        return self._text

    def send(self, keys):
        os.write(self.fd, keys.encode() if isinstance(keys, str) else keys)

    def click(self, words):
        x, y = self.locate(words)
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def locate(self, words):
        lines = self.text.split("\n")[1:-1]
        return next((line.index(words), y) for y, line in enumerate(lines, 1) if words in line)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        termios.tcsetwinsize(self.fd, (lines, columns))

    def hang_up(self):
        if self.fd >= 0:
            os.close(self.fd)
            self.fd = -1

    def read(self, seconds):
        """Whatever arrives first within that time; empty if nothing does."""
        data = b""
        if select.select([self.fd], [], [], seconds)[0]:
            with suppress(OSError):  # the program has closed the terminal
                data = os.read(self.fd, 65536)
        self.output += data
        self._stream.feed(data)
        return data

    def drain(self, quiet):
        """Reads until nothing has come for `quiet` seconds, and counts the bytes."""
        return sum(map(len, iter(lambda: self.read(quiet), b"")))

    def wait_for(self, condition, what="the condition"):
        """Reads the program's output until `condition()` is true, and returns its value."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (result := condition()):
            has_ended = self.process.returncode is not None
            self.process.poll()
            if not self.read(0.05) and (has_ended or time.monotonic() > deadline):
                raise AssertionError(f"never saw {what}:\n{self.text}")
        return result

    def expect(self, pattern):
        return self.wait_for(lambda: re.search(pattern, self.text), repr(pattern))

    def wait_for_exit(self):
        self.wait_for(lambda: self.process.poll() is not None, "the exit")
        self.drain(0)
        return self.process.returncode

    def children(self):
        return children_of(self.process.pid)


def text_of(screen):
    rows = (screen.buffer[y] for y in range(screen.lines))
    return "\n".join("".join(row[x].data for x in range(screen.columns)) for row in rows)


def children_of(pid):
    found = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True).stdout
    return list(map(int, found.split()))


def wait_until_gone(pids):
    wait_until(lambda: not any(map(is_running, pids)))


def run(arguments, typed="", *, bound_by_modes=False):
    """The installed command, with no terminal."""
    command = [*FLOWERTUI, *arguments.split()]
    if bound_by_modes and os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root can write anywhere, and setpriv is not here to take that away")
        command[:0] = ["setpriv", "--bounding-set=-dac_override,-fowner,-chown"]
    return subprocess.run(
        command, input=typed, capture_output=True, text=True, timeout=TIMEOUT_SECONDS
    )

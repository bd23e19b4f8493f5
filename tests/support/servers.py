"""Our own server on loopback, and clients for it."""

import io
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import asyncssh
import pyte
import pytest

from flowertui.cli import main
from tests.support.processes import is_running
from tests.support.terminal import FLOWERTUI, text_of
from tests.support.waiting import TIMEOUT_SECONDS, until

LOOPBACK = "127.0.0.1"
needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


class Answer(NamedTuple):
    status: int
    out: str
    error: str


def host(folder, *arguments):
    """Run `flowertui host` in this process, with no terminal. The folder must be our own."""
    out, error = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(error), patch("sys.stdin"), patch("os.umask"):
        sys.stdin.isatty.return_value = False
        status = main(["host", "--folder", str(folder), *arguments])
    return Answer(status, out.getvalue(), error.getvalue())


def entries(folder):
    """The entries of a folder in /proc, or none if its process has just gone."""
    with suppress(OSError):
        return list(Path(folder).iterdir())
    return []


def descendants(pid):
    found = []
    for thread in entries(f"/proc/{pid}/task"):
        with suppress(OSError):
            found += map(int, (thread / "children").read_text().split())
    return [each for child in found for each in (child, *descendants(child))]


def descriptors(pid):
    """What each of a process's descriptors leads to."""
    found = {}
    for link in entries(f"/proc/{pid}/fd"):
        with suppress(OSError):
            found[int(link.name)] = str(link.readlink())
    return found


class Server:
    """This runs `flowertui serve` on a free port, with no environment, as under `env -i`."""

    def __init__(self, folder, *arguments, environment=None, command=FLOWERTUI):
        self.folder, self._log = folder / "host", folder / "log"
        command = [*command, "serve", "--port", "0", "--folder", self.folder, *arguments]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=environment or {}, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.greeting = ""
        while not (found := re.search(r"ssh -p (\d+)", self.greeting)):
            line = self.process.stdout.readline()
            assert line, self.log
            self.greeting += line
        self.port = int(found[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        processes = self.processes
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(TIMEOUT_SECONDS)
        finally:
            self.process.kill()
            self.process.stdout.close()
            for pid in filter(is_running, processes):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        assert "Traceback" not in self.log, self.log

    @property
    def log(self):
        return self._log.read_text()

    @property
    def processes(self):
        """The server's descendants. The fork server comes first."""
        return descendants(self.process.pid)

    def game_of(self, key):
        """The process that has this player's games open."""
        store = str(self.home_of(key) / "games.sqlite3")
        return next((pid for pid in self.processes if store in descriptors(pid).values()), None)

    def home_of(self, key):
        return self.folder / "players" / key.get_fingerprint().replace("/", "_")

    async def logged(self, pattern):
        with suppress(TimeoutError):
            return await until(lambda: re.search(pattern, self.log))
        raise AssertionError(self.log)

    async def has_left(self, key):
        return await self.logged(rf"leave \S+ {re.escape(key.get_fingerprint())} .*")

    def connect(self, key=None, *, port=None, **options):
        """With no key, as a guest."""
        usual = {"username": "rose", "password": "", "client_keys": [key] if key else None}
        return asyncssh.connect(
            LOOPBACK,
            port or self.port,
            known_hosts=None,
            agent_path=None,
            config=None,
            gss_host=None,
            **(usual | options),
        )

    async def start_app(self, key=None, command=None, *, ready=r"Moves \d+", port=None, **options):
        client = await Client.open(await self.connect(key, port=port), command, **options)
        await client.expect(ready)
        return client

    async def plain(self, key, *lines):
        """All that plain mode answers to these lines, with no terminal."""
        async with self.connect(key) as link:
            done = await link.run("plain", input="\n".join((*lines, "#")), timeout=TIMEOUT_SECONDS)
        assert done.exit_status == 0, done
        return done.stdout

    def ssh(self, key_file=None, *options):
        """The real client's command line, up to the host's name."""
        identity = ["-i", str(key_file)] if key_file else ["-o", "PubkeyAuthentication=no"]
        known = self.folder.with_name("known_hosts")
        public = asyncssh.read_private_key(self.folder / "host_key").export_public_key().decode()
        known.write_text(f"[{LOOPBACK}]:{self.port} {public}")
        settings = (f"UserKnownHostsFile={known}", "IdentitiesOnly=yes", f"Port={self.port}")
        return ["-F", "none", *(f"-o{each}" for each in settings), *identity, *options]


class Client(asyncssh.SSHClientSession):
    """A terminal at the far end of a connection."""

    def __init__(self, size):
        self.screen, self.output, self.has_ended = pyte.Screen(*size), b"", False
        self._stream = pyte.ByteStream(self.screen)

    @classmethod
    async def open(cls, link, command=None, *, size=(80, 24), term="xterm-256color", **options):
        self = cls(size)
        self.link = link
        self.channel, _ = await link.create_session(
            lambda: self, command, term_type=term, term_size=size, encoding=None, **options
        )
        return self

    def data_received(self, data, datatype):
        self.output += data
        self._stream.feed(data)

    def connection_lost(self, exc):
        self.has_ended = True

    @property
    def text(self):
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = text_of(self.screen)
        return self._text

    def send(self, keys):
        self.channel.write(keys.encode())

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.channel.change_terminal_size(columns, rows)

    async def expect(self, pattern):
        with suppress(TimeoutError):  # the assertion shows the screen
            await until(lambda: re.search(pattern, self.text) or self.has_ended)
        assert re.search(pattern, self.text), self.text

    async def status(self):
        await until(lambda: self.has_ended)
        self.link.close()
        return self.channel.get_exit_status()

    async def quit(self):
        self.send("\x03")
        assert await self.status() == 0

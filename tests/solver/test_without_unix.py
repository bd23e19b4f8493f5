"""The solver on a system that lacks what only Unix has. Windows itself is untested."""

import json
import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

# Every Python that the tests start runs this first, the workers included.
HIDE = """
import asyncio, os, select, selectors, signal, subprocess, sys
for name in ("fcntl", "termios", "tty", "pty", "resource", "pwd", "grp"):
    sys.modules[name] = None
for module, names in {
    os: "fork killpg setsid setpgid nice getpriority setpriority PRIO_PROCESS getuid",
    signal: "SIGHUP SIGQUIT SIGTSTP SIGCONT SIGWINCH SIGALRM SIGPIPE pthread_sigmask",
    __import__("mmap"): "MAP_PRIVATE MAP_ANONYMOUS MAP_ANON MAP_SHARED",
}.items():
    for name in names.split():
        delattr(module, name)

# Windows has no SIGKILL, and its Popen.kill() needs none.
subprocess.Popen.kill = lambda self, number=signal.SIGKILL: self.send_signal(number)
del signal.SIGKILL

def missing(*_, **__):
    raise NotImplementedError

for name in ("add_signal_handler", "add_reader", "add_writer", "subprocess_exec"):
    setattr(asyncio.SelectorEventLoop, name, missing)
select.select = missing
"""
CLIENT = """
import asyncio
from flowertui.model import VENUS, parse_deal
from flowertui.solver import Limit
from flowertui.solver.client import ProcessClient, Request

async def ask():
    client = ProcessClient()
    print((await client.solve(Request(parse_deal("2").position, VENUS, Limit()))).verdict.value)
    await client.close()

asyncio.run(ask())
"""


@pytest.fixture
def python(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(HIDE)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    return lambda *words: subprocess.check_output(
        [sys.executable, *words], env=environment, text=True
    )


def test_the_calls_are_really_hidden(python):
    program = "import os, select; print(hasattr(os, 'nice'), select.select.__name__)"
    assert python("-c", program) == "False missing\n"


@pytest.mark.parametrize("jobs", ["", "--jobs 2", "--jobs 2 --race"])
def test_solve(python, jobs):
    output = python(*f"-m flowertui solve --deals 1-3 --json --time 60 --beam 3 {jobs}".split())
    assert [json.loads(line)["verdict"] for line in output.splitlines()] == ["winnable"] * 3


def test_tune(python):
    assert "decides 3 of 3" in python(*["-m", "flowertui", "tune", "--deals", "1-3", "--jobs", "2"])


def test_the_games_client(python):
    assert python("-c", CLIENT) == "winnable\n"

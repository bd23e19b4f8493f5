"""Watching the processes that a test has started."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pytest

needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads /proc")
_PATIENCE = 60


def flowertui(*arguments: str, **options) -> subprocess.Popen[str]:
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen([sys.executable, "-m", "flowertui", *arguments], text=True, **options)


def wait_for(condition: Callable[[], object]):
    deadline = time.monotonic() + _PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


def workers(parent: int | None = None) -> list[int]:
    """The solver processes that `parent`, or else this process, has running."""
    pids = (int(entry.name) for entry in Path("/proc").iterdir() if entry.name.isdigit())
    children = (pid for pid in pids if _stat(pid)[1:2] == [str(parent or os.getpid())])
    return [pid for pid in children if "solver.process.worker" in _read(pid, "cmdline")]


def is_running(pid: int) -> bool:
    return _stat(pid)[:1] not in ([], ["Z"])


def is_asleep(pid: int) -> bool:
    return _stat(pid)[:1] == ["S"]


def is_searching(pid: int) -> bool:
    """Whether it has used more processor time than starting up takes."""
    return sum(map(int, _stat(pid)[11:13])) > 0.5 * os.sysconf("SC_CLK_TCK")


def _stat(pid: int) -> list[str]:
    return _read(pid, "stat").rpartition(")")[2].split()


def _read(pid: int, name: str) -> str:
    try:
        return Path(f"/proc/{pid}/{name}").read_text(errors="replace")
    except OSError:
        return ""

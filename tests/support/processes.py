"""These helpers start the program, and watch the processes that a test has started."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

needs_proc = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads /proc")
_seconds_when_ready: dict[int, float] = {}


def flowertui(*arguments: str, **options) -> subprocess.Popen[str]:
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen([sys.executable, "-m", "flowertui", *arguments], text=True, **options)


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
    """Whether a worker has used 50 ms of processor time since it was first seen to be ready.

    It starts its second thread just before it says that it is ready.
    """
    stat = _stat(pid)
    if not stat or int(stat[17]) < 2:
        return False
    seconds = (int(stat[11]) + int(stat[12])) / os.sysconf("SC_CLK_TCK")
    return seconds > _seconds_when_ready.setdefault(pid, seconds) + 0.05


def _stat(pid: int) -> list[str]:
    return _read(pid, "stat").rpartition(")")[2].split()


def _read(pid: int, name: str) -> str:
    try:
        return Path(f"/proc/{pid}/{name}").read_text(errors="replace")
    except OSError:
        return ""

"""The game's client, and the worker process behind it."""

import asyncio
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from flowertui.model import MASTER, ORIGINAL, VENUS, parse_deal
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority, ProcessClient, Request
from flowertui.solver.process import manager
from tests.support.processes import (
    is_asleep,
    is_running,
    is_searching,
    needs_proc,
    workers,
)
from tests.support.tables import ENDLESS, deal, with_autoplay
from tests.support.waiting import until, wait_until

pytestmark = [needs_proc, pytest.mark.slow]
SILENT = "the solver's process stopped answering"
QUICK = Request(deal(2), MASTER, Limit())


def search(priority=Priority.ASKED, **limits):
    return Request(deal(2), ORIGINAL, Limit(**limits), priority)


@pytest.fixture
async def client_with(presets):
    clients = []

    def make(*arguments):
        clients.append(ProcessClient(arguments, presets))
        return clients[-1]

    yield make
    for client in clients:
        await client.close()
    assert not workers()


async def busy(client, request):
    """A task that awaits `request`, and the process that is deep in its search."""
    task = asyncio.create_task(client.solve(request))
    (pid,) = await until(workers)
    await until(lambda: is_searching(pid))
    return task, pid


async def test_the_worker_starts_when_needed_out_of_the_terminals_way(client_with):
    Path("random.py").write_text("raise SystemExit(3)")
    Path("flowertui").mkdir()
    Path("flowertui/__init__.py").write_text("raise SystemExit(3)")
    client = client_with()
    assert not workers()
    result = await client.solve(Request(deal(2), VENUS, Limit(), autoplay=True))
    assert with_autoplay(deal(2), VENUS, result.moves).is_won
    (pid,) = workers()
    assert os.getsid(pid) == pid
    assert os.getpriority(os.PRIO_PROCESS, pid) >= min(19, os.nice(0) + 10)


async def test_workers_that_start_together_all_lower_their_sessions(client_with):
    """Unless the account is root, Linux refuses a second such change within 0.1 s."""
    if not Path("/proc/self/autogroup").exists():
        pytest.skip("needs Linux's autogroups")

    def is_low(pid):
        niceness = int(Path(f"/proc/{pid}/autogroup").read_text().split()[-1])
        return niceness == os.getpriority(os.PRIO_PROCESS, pid) > 0

    await asyncio.gather(*(client_with().solve(Request(deal(2), VENUS, Limit())) for _ in range(3)))
    await until(lambda: sum(map(is_low, workers())) == 3)


async def test_an_asked_request_overtakes_and_the_others_still_get_answers(client_with):
    client = client_with(*ENDLESS)
    endless, _ = await busy(client, search(Priority.BACKGROUND))
    behind = asyncio.create_task(client.solve(search(Priority.BACKGROUND, states=50)))
    assert (await client.solve(QUICK)).verdict is Verdict.WINNABLE
    assert not endless.done() and not behind.done()
    endless.cancel()
    assert (await behind).states == 50


async def test_an_overtaken_search_is_answered_afterwards(client_with):
    client = client_with(*ENDLESS)
    await client.solve(QUICK)
    slow = asyncio.create_task(client.solve(search(Priority.BACKGROUND, states=5000)))
    await asyncio.sleep(0)
    await asyncio.gather(*(client.solve(QUICK) for _ in range(5)))
    assert (await slow).states == 5000


async def test_cancelling_stops_the_search_and_keeps_the_worker(client_with):
    client = client_with(*ENDLESS)
    task, pid = await busy(client, search())
    task.cancel()
    assert (await client.solve(QUICK)).verdict is Verdict.WINNABLE
    await until(lambda: is_asleep(pid))
    assert workers() == [pid]


async def test_a_killed_worker_gives_unknown_and_is_replaced(client_with):
    client = client_with(*ENDLESS)
    task, pid = await busy(client, search())
    os.kill(pid, signal.SIGKILL)
    result = await task
    assert (result.verdict, result.reason) == (Verdict.UNKNOWN, "the solver's process was killed")
    assert (await client.solve(QUICK)).verdict is Verdict.WINNABLE


async def test_a_workers_exception_is_logged_and_called_a_crash(client_with, caplog):
    client = client_with()
    result = await client.solve(Request(None, VENUS, Limit()))
    assert (result.verdict, result.reason) == (Verdict.UNKNOWN, "the solver's process crashed")
    assert "Traceback" in caplog.text and "AttributeError" in caplog.text
    assert (await client.solve(QUICK)).verdict is Verdict.WINNABLE


async def test_a_stopped_worker_gives_unknown_at_the_deadline_and_is_replaced(client_with):
    client = client_with(*ENDLESS, "--time", "0.2")
    await client.solve(QUICK)
    (pid,) = workers()
    os.kill(pid, signal.SIGSTOP)
    result = await client.solve(search())
    assert (result.verdict, result.reason) == (Verdict.UNKNOWN, SILENT)
    assert not is_running(pid)
    assert (await client.solve(QUICK)).verdict is Verdict.WINNABLE


async def test_a_stopped_worker_with_no_deadline_does_not_hold_up_the_next_request(client_with):
    client = client_with(*ENDLESS)
    task, pid = await busy(client, search())
    os.kill(pid, signal.SIGSTOP)
    task.cancel()
    assert (await client.solve(QUICK)).verdict is Verdict.WINNABLE
    assert not is_running(pid)


async def test_a_worker_that_never_gets_ready_gives_unknown(client_with, monkeypatch):
    monkeypatch.setattr(manager, "_START", "import time; time.sleep(600)")
    monkeypatch.setattr(manager, "START_SECONDS", 0)
    assert (await client_with().solve(QUICK)).reason == SILENT


async def test_a_worker_that_cannot_start_gives_unknown_unless_the_line_is_known(
    client_with, monkeypatch
):
    client, easy = client_with(), parse_deal("easy-1")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "no-such-python")
        assert "could not start" in (await client.solve(QUICK)).reason
        request = Request(easy.position, VENUS, Limit(), known_line=easy.line)
        assert (await client.solve(request)).moves == easy.line
    assert (await client.solve(QUICK)).verdict is Verdict.WINNABLE


async def test_closing_answers_what_is_pending_and_leaves_no_process(client_with):
    client = client_with(*ENDLESS, "--jobs", "2")
    task = asyncio.create_task(client.solve(search()))
    await until(lambda: len(workers()) == 2)
    family = workers()
    await client.close()
    assert (await task).reason == "the solver was closed"
    await until(lambda: not any(map(is_running, family)))


async def test_closing_while_the_worker_starts(client_with):
    client = client_with(*ENDLESS)
    task = asyncio.create_task(client.solve(search()))
    await asyncio.sleep(0)
    await client.close()
    assert (await task).verdict is Verdict.UNKNOWN


async def test_the_players_limits_apply_to_what_the_player_asks(client_with, presets):
    (presets / "mine.preset").write_text("--states 7")
    client = client_with("-l", "mine")
    assert (await client.solve(search(states=20))).states == 7
    assert (await client.solve(search(Priority.BACKGROUND, states=20))).states == 20


async def test_the_players_beam_replaces_the_games_own(client_with):
    raw, usual = [await client_with(*words).solve(search()) for words in (["--beam", "0"], [])]
    assert len(raw.moves) > len(usual.moves)


async def test_bad_settings_are_the_reason_for_unknown(client_with):
    assert "no preset is called 'x'" in (await client_with("-l", "x").solve(search())).reason


def test_the_worker_ends_when_its_parent_is_killed():
    program = f"""
import asyncio
from flowertui.model import ORIGINAL, parse_deal
from flowertui.solver import Limit
from flowertui.solver.client import ProcessClient, Request
asyncio.run(ProcessClient({ENDLESS}).solve(Request(parse_deal("2").position, ORIGINAL, Limit())))
"""
    with subprocess.Popen([sys.executable, "-c", program]) as parent:
        try:
            (pid,) = wait_until(lambda: workers(parent.pid))
            wait_until(lambda: is_searching(pid))
        finally:
            parent.kill()
    wait_until(lambda: not is_running(pid))


def test_the_client_does_not_load_the_engine():
    program = "import sys, flowertui.solver.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert "solver.search" not in loaded and "solver.kernel." not in loaded

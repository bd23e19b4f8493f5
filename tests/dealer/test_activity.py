"""The runner of the one activity that the player is waiting on."""

import asyncio

import pytest

from flowertui.dealer.activity import Activity, ActivityRunner
from flowertui.model.messages import InterfaceStyle, MessageLog
from flowertui.solver.task import TaskTracker
from tests.support.waiting import until
from tests.support.work import HeldWork


@pytest.fixture
def messages():
    return MessageLog(InterfaceStyle())


@pytest.fixture
def tasks():
    return TaskTracker()


@pytest.fixture
def runner(messages, tasks):
    return ActivityRunner(messages, tasks)


async def test_an_activity_is_shown_from_its_start_to_its_end(runner, messages):
    shown, work = [], HeldWork()
    messages.listen(lambda _: shown.append(runner.current))
    runner.run(Activity.HINT, work)
    assert shown[-1] is Activity.HINT
    work.release()
    await runner.task.wait()
    assert (work.outcome, shown[-1]) == ("finished", None)


async def test_the_end_of_a_replaced_activity_leaves_the_new_one_on_show(runner):
    old, new = HeldWork(), HeldWork()
    runner.run(Activity.HINT, old)
    await old.started.wait()
    runner.run(Activity.RESCUE, new)
    await until(lambda: old.outcome == "cancelled")
    assert runner.current is Activity.RESCUE
    new.release()
    await runner.task.wait()


async def test_cancelling_stops_the_work_and_tells_the_listeners(runner, tasks):
    heard, work = [], HeldWork()
    runner.run(Activity.HINT, work)
    await work.started.wait()
    runner.listen(heard.append)
    runner.cancel()
    assert (runner.current, len(heard)) == (None, 1)
    await tasks.wait_idle()
    assert work.outcome == "cancelled"


async def test_an_activity_does_not_cancel_itself(runner):
    """Every move cancels the activity, and the demo makes moves."""
    seen = []

    async def demo():
        runner.cancel()
        await asyncio.sleep(0)
        seen.append(runner.current)

    runner.run(Activity.DEMO, demo)
    await runner.task.wait()
    assert (seen, runner.current) == ([Activity.DEMO], None)

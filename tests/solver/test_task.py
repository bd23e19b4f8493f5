"""Solver tasks, and the tracker that waits for them or stops them all."""

import asyncio

from flowertui.solver.task import SolverTask, TaskTracker
from tests.support.work import HeldWork


async def test_a_task_runs_until_its_work_ends():
    tracker, work = TaskTracker(), HeldWork()
    task = SolverTask(tracker)
    await task.wait()  # with nothing started, this returns at once
    assert (task.is_running, tracker.is_idle) == (False, True)
    task.start(work)
    assert (task.is_running, tracker.is_idle) == (True, False)
    work.release()
    await task.wait()
    assert (work.outcome, task.is_running, tracker.is_idle) == ("finished", False, True)


async def test_new_work_cancels_the_old():
    tracker, old, new = TaskTracker(), HeldWork(), HeldWork()
    task = SolverTask(tracker)
    task.start(old)
    await old.started.wait()
    task.start(new)
    new.release()
    await tracker.wait_idle()
    assert (old.outcome, new.outcome) == ("cancelled", "finished")


async def test_a_stopped_task_is_not_running_and_whoever_waits_for_it_goes_on():
    task, work = SolverTask(TaskTracker()), HeldWork()
    task.start(work)
    waiter = asyncio.create_task(task.wait())
    await work.started.wait()
    task.stop()
    assert not task.is_running
    await waiter
    assert work.outcome == "cancelled"


async def test_only_a_tasks_own_work_is_current():
    task, seen = SolverTask(TaskTracker()), []

    async def work():
        seen.append(task.is_current)

    task.start(work)
    assert not task.is_current
    await task.wait()
    assert seen == [True]


async def test_the_tracker_waits_for_work_that_other_work_starts():
    tracker, second = TaskTracker(), HeldWork()

    async def first():
        tracker.spawn(second)

    tracker.spawn(first)
    waiter = asyncio.create_task(tracker.wait_idle())
    await second.started.wait()
    for _ in range(10):  # turns of the loop, in which a waiter that was going to stop would do so
        await asyncio.sleep(0)
    assert not waiter.done()
    second.release()
    await waiter
    assert second.outcome == "finished"


async def test_the_tracker_stops_every_task():
    tracker, works = TaskTracker(), [HeldWork(), HeldWork()]
    for work in works:
        SolverTask(tracker).start(work)
        await work.started.wait()
    tracker.stop_all()
    await tracker.wait_idle()
    assert [work.outcome for work in works] == ["cancelled", "cancelled"]

"""Fair turns at a few solvers, with searches that end when the test says so."""

import asyncio

from flowertui.hosting.player.solver_pool import LimitedClient, PoolClient
from flowertui.hosting.player.solver_queue import SolverQueue
from flowertui.model import VENUS, parse_deal
from flowertui.solver import Limit, Verdict
from flowertui.solver.request import Request
from tests.support.waiting import until


class Solvers:
    """Any number of solvers in one. A request is any word, and is its own answer."""

    def __init__(self):
        self.begun, self.running, self.most = [], {}, 0

    async def solve(self, request):
        self.begun.append(request)
        self.running[request] = asyncio.Event()
        self.most = max(self.most, len(self.running))
        try:
            await self.running[request].wait()
        finally:
            del self.running[request]
        return request

    async def finish(self, request):
        await until(lambda: request in self.running)
        self.running[request].set()


async def run_ready_tasks():
    """Gives the loop far more rounds than the queue needs for any change that is due."""
    for _ in range(100):
        await asyncio.sleep(0)


def ask(queue, *requests):
    """A request's first letter is its player."""
    return [asyncio.create_task(queue.solve(request[0], request)) for request in requests]


async def test_no_more_run_than_there_are_solvers_and_all_are_answered():
    solvers, requests = Solvers(), [f"{player}1" for player in "abcdefghij"]
    answers = ask(SolverQueue([solvers] * 2, slices=()), *requests)
    for request in requests:
        await solvers.finish(request)
    assert await asyncio.gather(*answers) == requests
    assert solvers.most == 2


async def test_a_player_who_asks_much_waits_for_those_who_ask_little():
    solvers = Solvers()
    answers = ask(SolverQueue([solvers], slices=()), "a1", "a2", "a3", "b1", "c1", "b2")
    for request in ("a1", "b1", "c1", "a2", "b2", "a3"):
        await solvers.finish(request)
    await asyncio.gather(*answers)
    assert solvers.begun == ["a1", "b1", "c1", "a2", "b2", "a3"]


async def test_a_long_search_gives_way_only_when_asked_to_and_only_so_often():
    solvers = Solvers()
    queue = SolverQueue([solvers], slices=(0,))
    (long,) = ask(queue, "a1")
    await run_ready_tasks()
    assert solvers.begun == ["a1"]
    (other,) = ask(queue, "b1")
    await until(lambda: len(solvers.begun) == 3)
    await run_ready_tasks()
    assert solvers.begun == ["a1", "b1", "a1"]
    await solvers.finish("a1")
    await solvers.finish("b1")
    assert (await long, await other, solvers.most) == ("a1", "b1", 1)


async def on_last_turns(solvers, **options):
    """A queue whose two solvers are on last turns, with two more last turns waiting."""
    queue = SolverQueue([solvers] * 2, slices=(0,), patience_seconds=0, **options)
    answers = ask(queue, "a1", "b1", "c1", "d1")
    await until(lambda: len(solvers.begun) == 6)
    await run_ready_tasks()
    assert list(solvers.running) == ["a1", "b1"]
    return queue, answers


async def test_a_first_turn_interrupts_the_newest_later_turn_which_is_still_answered():
    solvers = Solvers()
    queue, answers = await on_last_turns(solvers)
    (easy,) = ask(queue, "b2")  # though this player's last turn was the latest of all
    await until(lambda: len(solvers.begun) > 6)
    assert (solvers.begun[6], "a1" in solvers.running) == ("b2", True)
    await until(lambda: len(solvers.begun) > 7)  # its slice of no length is over
    for _ in range(5):
        await until(lambda: any(not each.is_set() for each in solvers.running.values()))
        next(each for each in solvers.running.values() if not each.is_set()).set()
    assert await asyncio.gather(easy, *answers) == ["b2", "a1", "b1", "c1", "d1"]
    assert (solvers.begun.count("a1"), solvers.most) == (2, 2)


async def test_a_search_that_keeps_being_interrupted_gives_up_and_says_why():
    solvers, request = Solvers(), Request(parse_deal("2").position, VENUS, Limit())
    queue = SolverQueue([solvers], slices=(0,), patience_seconds=0, max_lost_seconds=0)
    long, (other,) = asyncio.create_task(queue.solve("a", request)), ask(queue, "b1")
    await until(lambda: solvers.begun == [request, "b1", request])
    other.cancel()
    (last,) = ask(queue, "c1")
    result = await long
    last.cancel()
    assert (result.verdict, result.reason) == (Verdict.UNKNOWN, "the host's solvers are too busy")


async def test_a_request_that_is_withdrawn_frees_its_place():
    solvers = Solvers()
    running, waiting, last = ask(SolverQueue([solvers], slices=()), "a1", "b1", "c1")
    await until(lambda: solvers.running)
    waiting.cancel()
    running.cancel()
    await solvers.finish("c1")
    assert await last == "c1"
    assert solvers.begun == ["a1", "c1"]


async def test_a_request_is_held_within_the_hosts_limits():
    class Echo:
        async def solve(self, request):
            return request.limit

    client, position = LimitedClient(Echo(), 10, 256), parse_deal("2").position
    for asked, allowed in (
        (Limit(states=5), Limit(states=5, seconds=10, megabytes=256)),
        (Limit(seconds=15, megabytes=64), Limit(seconds=10, megabytes=64)),
        (Limit(seconds=1), Limit(seconds=1, megabytes=256)),
    ):
        assert await client.solve(Request(position, VENUS, asked)) == allowed


async def test_with_no_solvers_to_reach_the_dealer_does_not_know(home):
    request = Request(parse_deal("2").position, VENUS, Limit())
    result = await PoolClient(str(home / "none"), "a").solve(request)
    assert (result.verdict, result.reason) == (Verdict.UNKNOWN, "the host's solver stopped")

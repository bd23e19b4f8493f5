"""With `--jobs`, several processes share out a range of deals, or race on one."""

import os
import signal
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from flowertui.model import MASTER, ORIGINAL, VENUS
from flowertui.solver import Limit, Result, Verdict, configure
from flowertui.solver.api import answer_all
from flowertui.solver.process.jobs import race
from flowertui.solver.request import Request
from flowertui.solver.tuning.options import read_config
from tests.support.processes import is_asleep, is_searching, needs_proc, workers
from tests.support.tables import ENDLESS, deal
from tests.support.waiting import wait_until

pytestmark = [needs_proc, pytest.mark.slow]


def test_a_range_gives_the_same_results_in_the_same_order_with_any_number_of_jobs():
    requests = [Request(deal(n), ORIGINAL, Limit(states=300)) for n in range(1, 8)]
    one, three = (
        [replace(result, seconds=0) for result in answer_all(config, requests, racing=False)]
        for config in (read_config([]), read_config(["--jobs", "3"]))
    )
    assert one == three
    assert not workers()


def test_the_first_proof_wins_a_race_and_the_rest_stop():
    with configure([*ENDLESS, "--scan", "best-first", "--jobs", "2", "--beam", "0"]) as solver:
        for number in (2, 3):
            assert VENUS.play(deal(number), solver.solve(deal(number), VENUS).moves).is_won
        racers = workers()
        assert len(racers) == 2
        wait_until(lambda: all(map(is_asleep, racers)))
    assert not workers()


def test_a_race_for_the_shortest_line_waits_for_a_proof_and_pools_the_rest():
    def raced(*results):
        futures = [Future() for _ in results]
        racers = [SimpleNamespace(submit=lambda _, each=each: each) for each in futures]
        winner = race(racers, Request(deal(2), VENUS, Limit(), shortest=True))
        for future, (at_least, length) in zip(futures, results, strict=True):
            if not winner.done():
                future.set_result(
                    Result(verdict=Verdict.WINNABLE, length=length, at_least=at_least)
                )
        return winner.result().at_least, winner.result().length

    assert raced((60, 70), (62, 62), (0, 0)) == (62, 62)
    assert raced((61, 70), (58, 64)) == (61, 64)


def test_a_race_that_nobody_wins_is_unknown():
    with configure(["--jobs", "2", "--states", "5"]) as solver:
        result = solver.solve(deal(2), ORIGINAL)
    assert (result.verdict, result.reason) == (Verdict.UNKNOWN, "reached the limit of 5 states")


def test_a_killed_job_costs_one_deal_only():
    requests = [Request(deal(2), rules, Limit()) for rules in (ORIGINAL, ORIGINAL, MASTER, MASTER)]
    results = answer_all(read_config([*ENDLESS, "--jobs", "2"]), requests, racing=False)
    with closing(results), ThreadPoolExecutor() as thread:
        answers = thread.submit(list, results)
        wait_until(lambda: sum(map(is_searching, workers())) == 2)
        for pid in workers():
            os.kill(pid, signal.SIGKILL)
        reasons = [result.reason for result in answers.result()]
    assert reasons == ["the solver's process was killed"] * 2 + [None] * 2


@pytest.mark.parametrize("racing", [False, True])
def test_stopped_jobs_give_unknown_at_the_deadline_and_are_replaced(racing):
    def requests():
        # The first two need a deadline too: a job may still be on one when it is stopped.
        request = Request(deal(2), MASTER, Limit(seconds=0.1))
        yield from [request] * 2
        for pid in workers():
            os.kill(pid, signal.SIGSTOP)
        yield from [request] * 5

    results = answer_all(read_config(["--jobs", "2"]), requests(), racing=racing)
    reasons = [result.reason for result in results]
    # A racer that was stopped on a race already over is replaced in time to win the next.
    assert racing or "the solver's process stopped answering" in reasons
    assert reasons[-1] is None
    assert not workers()


@pytest.mark.parametrize("racing", [False, True])
def test_ctrl_c_while_a_job_is_handed_its_request_ends_cleanly(racing, monkeypatch):
    start = threading.Thread.start

    def interrupted(thread):
        if threading.current_thread() is threading.main_thread():
            signal.raise_signal(signal.SIGINT)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", interrupted)
    config, request = read_config([*ENDLESS, "--jobs", "2"]), Request(deal(2), ORIGINAL, Limit())
    with pytest.raises(KeyboardInterrupt):
        list(answer_all(config, [request], racing=racing))
    assert not workers()


def test_jobs_that_cannot_start_give_unknown(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    config, requests = read_config(["--jobs", "2"]), [Request(deal(2), VENUS, Limit())] * 3
    for racing in (False, True):
        reasons = [result.reason for result in answer_all(config, requests, racing=racing)]
        assert ["could not start" in reason for reason in reasons] == [True] * 3

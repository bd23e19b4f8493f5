"""Scans, their schedule, their limits, and using one solver again and again."""

import gc
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from flowertui.model import MOON, ORIGINAL, VENUS, InputError
from flowertui.solver import Limit, Verdict, configure, solve
from flowertui.solver.config import Method
from flowertui.solver.kernel import arrays
from flowertui.solver.search.stage import Stage
from tests.support.tables import ENDLESS, by_kernel, deal, drawn

EVERY_METHOD = [word for method in Method for word in ("--scan", method.value, "--quota", "3")]


def timeless(result):
    return replace(result, seconds=0)


def solved(arguments, number=2, rules=ORIGINAL):
    return timeless(configure(["--beam", "3", *arguments.split()]).solve(deal(number), rules))


@pytest.fixture(scope="module")
def small_positions():
    """Some that are won and some that are lost, each with the default search's verdict."""
    seeds = range(by_kernel(19, 0), 25)
    positions = [drawn(seed, ORIGINAL, in_beds=16, in_bouquet=2) for seed in seeds]
    verdicts = [
        configure(["--beam", "0"]).solve(position, ORIGINAL).verdict for position in positions
    ]
    assert set(verdicts) == {Verdict.WINNABLE, Verdict.LOST}
    return list(zip(positions, verdicts, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        *(["--scan", method.value, *flags] for method in Method for flags in ([], ["--refine"])),
        EVERY_METHOD,
        [*EVERY_METHOD, *(word.replace("--quota", "--refine --quota") for word in EVERY_METHOD)],
    ],
)
def test_every_scan_and_all_of_them_together_give_the_same_verdicts(arguments, small_positions):
    solver = configure(["--beam", by_kernel("0", "100"), *" ".join(arguments).split()])
    for position, verdict in small_positions:
        assert solver.solve(position, ORIGINAL).verdict is verdict


def test_scans_share_their_states():
    # Under Venus no state is dominated, so a proof takes the same ones in any order.
    alone = solved("--scan best-first", 713, VENUS)
    together = solved(" ".join(EVERY_METHOD), 713, VENUS)
    assert (together.verdict, together.states) == (Verdict.LOST, alone.states)


def test_a_scan_resumes_exactly_where_it_stopped():
    assert solved("--scan best-first --quota 1") == solved("--scan best-first --quota 100000")


def test_the_prelude_comes_first_and_then_the_regular_turns(monkeypatch):
    turns, scan = [], Stage.scan

    def watched(stage, config):
        if turns[-1:] != [config.name]:
            turns.append(config.name)
        return scan(stage, config)

    monkeypatch.setattr(Stage, "scan", watched)
    scans = " ".join(f"--scan sweep --name {name} --quota 20" for name in "abc")
    solved(f"{scans} --prelude 30@c,30@b --states 500")
    assert "".join(turns).startswith("cbabcabc")


@pytest.mark.parametrize("method", ["random-depth-first", "best-first"])
def test_a_seed_decides_a_scans_choices(method):
    one, again, other = (solved(f"--scan {method} --seed {n}", rules=VENUS) for n in (1, 1, 2))
    assert one == again != other


def test_weights_steer_a_scan():
    assert solved("--scan best-first --weights novelty=0,move=0") != solved("--scan best-first")


@pytest.mark.parametrize("flag", ["--relaxed", "--refine"])
def test_relaxed_scans_stand_aside_under_other_rules(flag):
    assert solved(f"--scan sweep {flag}", rules=VENUS) == solved("", rules=VENUS)


def test_a_win_in_the_relaxed_game_proves_nothing():
    assert "relaxed" in solved("--scan best-first --relaxed").reason
    assert solved("--scan best-first --relaxed --quota 99999 --scan best-first").moves


@pytest.mark.parametrize(
    ("limit", "reason"),
    [
        (Limit(states=1), "limit of 1 state"),
        (Limit(states=777), "limit of 777 states"),
        (Limit(seconds=0.01), "time limit of 0.01 s"),
        (Limit(megabytes=27), "memory limit of 27 MB"),
    ],
)
def test_a_limit_gives_unknown_with_the_reason_and_a_legal_guess(limit, reason):
    result = configure(ENDLESS).solve(deal(2), ORIGINAL, limit)
    assert (result.verdict, result.moves) == (Verdict.UNKNOWN, ())
    assert result.reason.endswith(reason)
    assert ORIGINAL.allows(deal(2), result.guess)
    assert result.states == (limit.states or result.states)


@pytest.mark.parametrize("rules", [ORIGINAL, MOON])
def test_no_limit_of_states_turns_a_win_into_a_loss(rules):
    for states in range(1, 60, by_kernel(4, 1)):
        result = solve(deal(2), rules, Limit(states=states))
        assert result.verdict is not Verdict.LOST
        assert result.states <= states
        assert result.moves or rules.allows(deal(2), result.guess)


def test_running_out_of_memory_gives_unknown(monkeypatch):
    def exhausted(*_, **__):
        raise OSError

    monkeypatch.setattr(arrays.mmap, "mmap", exhausted)
    assert configure(ENDLESS).solve(deal(2), ORIGINAL).reason == "ran out of memory"


@pytest.mark.parametrize("wrong", [{"seconds": float("nan")}, {"states": 0}, {"megabytes": -1}])
def test_a_limit_must_be_above_zero(wrong):
    with pytest.raises(InputError, match="above 0"):
        Limit(**wrong)


def test_a_recycled_solver_answers_like_a_fresh_one():
    arguments = ["--states", "500", "--scan", "random-depth-first", "--scan", "best-first"]
    recycled = configure(arguments)
    for number, rules in [(1, ORIGINAL), (2, VENUS), (3, ORIGINAL), (2, MOON), (1, ORIGINAL)]:
        fresh = configure(arguments).solve(deal(number), rules)
        assert timeless(recycled.solve(deal(number), rules)) == timeless(fresh)


def test_a_search_is_freed_at_once_without_the_garbage_collector():
    solver = configure(["--states", "1500"])
    gc.collect()
    gc.disable()
    try:
        for number in (1, 2, 3):
            solver.solve(deal(number), ORIGINAL)
        assert not [thing for thing in gc.get_objects() if type(thing) is Stage]
    finally:
        gc.enable()


@pytest.mark.slow
def test_results_are_the_same_in_every_process():
    command = [sys.executable, "-m", "flowertui", "solve", "--deal", "2", "--rules", "original"]
    command += ["--beam", "3"]
    lines = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}).split(b"s)")[1]
        for seed in "12"
    }
    assert len(lines) == 1

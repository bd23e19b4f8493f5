"""Refinement and dominance, against searches that use neither."""

from collections import Counter

import pytest

from flowertui.model import ORIGINAL
from flowertui.solver import Limit, Verdict, configure
from flowertui.solver.search.stage import Stage
from tests.support.brute_force import brute_force
from tests.support.tables import by_kernel, deal, drawn

WINNABLE, LOST, UNKNOWN = Verdict


def solver(arguments=""):
    return configure(["--beam", "0", *arguments.split()])


@pytest.fixture
def stages(monkeypatch):
    """Every stage that is started, in order."""
    started, start = [], Stage.__init__

    def watched(stage, *arguments):
        start(stage, *arguments)
        started.append(stage)

    monkeypatch.setattr(Stage, "__init__", watched)
    return started


def test_each_stage_pins_one_more_rank_and_all_their_states_are_counted(stages):
    result = solver().solve(deal(2), ORIGINAL)
    assert ORIGINAL.play(deal(2), result.moves).is_won
    assert stages.pop().store.count == 1  # the last only gives the line its lower bound
    assert len(stages) > 1
    assert [stage.pinned.bit_count() for stage in stages] == list(range(0, 4 * len(stages), 4))
    assert result.states == 1 + sum(stage.store.count - 1 for stage in stages)


def test_a_limit_holds_across_restarts():
    needed = solver().solve(deal(2), ORIGINAL).states
    for states in range(needed - 1, 0, -needed // by_kernel(6, 25)):
        result = solver().solve(deal(2), ORIGINAL, Limit(states=states))
        assert (result.verdict, result.states) == (UNKNOWN, states)
        assert ORIGINAL.allows(deal(2), result.guess)


def test_small_positions_get_the_verdicts_of_brute_force(stages):
    refined = 0
    for seed in range(by_kernel(12, 30)):
        stages.clear()
        position = drawn(seed, ORIGINAL, in_beds=15, in_bouquet=2)
        verdict = solver().solve(position, ORIGINAL).verdict
        assert verdict is brute_force(position, ORIGINAL, 50_000), seed
        if len(stages) > 1:
            refined += 1
    assert refined >= by_kernel(2, 5)


@pytest.mark.parametrize("seed", by_kernel([989], [796, 989, 3505]))
def test_a_loss_that_the_relaxed_game_wins_is_proven_by_refining(seed):
    position = drawn(seed, ORIGINAL, in_beds=26, in_bouquet=3)
    assert "could not prove" in solver("--scan sweep --relaxed").solve(position, ORIGINAL).reason
    assert solver().solve(position, ORIGINAL).verdict is LOST
    assert brute_force(position, ORIGINAL, 5000) is LOST


@pytest.mark.slow
@pytest.mark.parametrize("scan", ["sweep", "sweep --refine", "random-depth-first --refine"])
def test_dominance_loses_no_win_that_single_cards_find(scan):
    verdicts = Counter()
    for seed in range(100, by_kernel(118, 160)):
        position = drawn(seed, ORIGINAL, in_beds=28, in_bouquet=6)
        if solver(f"--scan {scan} --states 1000").solve(position, ORIGINAL).verdict is LOST:
            verdicts[solver("--single-cards --states 5000").solve(position, ORIGINAL).verdict] += 1
    assert verdicts[LOST] >= by_kernel(3, 10) and not verdicts[WINNABLE]


@pytest.mark.slow
def test_dominance_shrinks_a_proof(stages):
    result = solver("--scan best-first --refine").solve(deal(1147), ORIGINAL)
    (stage,) = stages
    generator, reachable = stage.generator, {}
    waiting = [generator.root()]
    while waiting and len(reachable) <= result.states:
        for step in generator.steps[: generator.expand(waiting.pop())]:
            if (key := (step.home, *sorted(step.beds))) not in reachable:
                reachable[key] = step.copy()
                waiting.append(reachable[key])
    assert result.verdict is LOST and len(reachable) > result.states

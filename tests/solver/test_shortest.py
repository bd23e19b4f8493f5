"""Shortest lines and lower bounds, against the known lengths and against brute force."""

from itertools import count
from types import SimpleNamespace

import pytest

from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, parse_deal
from flowertui.solver import Limit, Verdict, configure, solve
from flowertui.solver.answer import answer
from flowertui.solver.config import SolverConfig
from flowertui.solver.request import Question, Request
from flowertui.solver.result import rating_in
from flowertui.solver.search import budget, prove
from flowertui.solver.search.budget import Interrupted
from flowertui.solver.verify import cards_out
from tests.solver.test_new_rules import HEAP, LOOSE, POCKET, REGRET, STRICT, each
from tests.support.brute_force import fewest_moves
from tests.support.cards import rows
from tests.support.tables import by_kernel, deal, drawn, table

KNOWN = {int(row["deal"]): row for row in rows("shortest.tsv")}
SHORTEST = configure(["--shortest"])
# With no beam, A* has to find the line as well as prove it.
A_STAR = configure(["--shortest", "--beam", "0"])


def known(number, rules):
    return int(KNOWN[number][rules.id])


@pytest.mark.slow
@each(VENUS, MOON, ORIGINAL)
def test_the_known_length_is_always_from_the_bound_to_the_line(rules):
    listed = [number for number, row in KNOWN.items() if row[rules.id] != "-"]
    limit, proven = Limit(states=by_kernel(3000, 30_000)), 0
    numbers = by_kernel([2, 3, 39], listed[:82])
    for number in numbers:
        result = A_STAR.solve(deal(number), rules, limit)
        if result.verdict is not Verdict.UNKNOWN:
            assert result.at_least <= known(number, rules) <= result.length, number
            proven += result.at_least == result.length
    assert proven > len(numbers) // 4


@pytest.mark.slow
@each(ORIGINAL, VENUS, MOON, MASTER, STRICT, POCKET, REGRET, HEAP, LOOSE)
def test_brute_force_over_single_moves_finds_the_same_length(rules):
    wasted = 0
    for seed in range(by_kernel(3, 8)):
        position = drawn(seed, rules, in_beds=11, in_bouquet=2)
        result = A_STAR.solve(position, rules)
        assert result.length == result.at_least == fewest_moves(position, rules), seed
        wasted += result.length - cards_out(position) if result.length else 0
    assert wasted or not rules.ordered_foundations


@pytest.mark.slow
def test_bridges_and_single_cards_find_the_same_length():
    single_cards = configure(["--shortest", "--single-cards"])
    lengths = set()
    for seed in range(by_kernel(8, 150)):
        position = drawn(seed, ORIGINAL, in_beds=by_kernel(18, 22), in_bouquet=6)
        length = A_STAR.solve(position, ORIGINAL).length
        assert length == single_cards.solve(position, ORIGINAL).length, seed
        lengths.add(length)
    assert len(lengths) > 3


def test_the_bound_counts_cards_that_block_each_other_across_suits():
    result = configure(["--beam", "0"]).solve(table("QS KH/QH KS"), VENUS)
    assert (result.at_least, result.length) == (5, 5)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "number"), [(VENUS, 1), (ORIGINAL, 39)])
def test_the_bound_holds_and_rises_wherever_the_states_run_out(rules, number):
    bounds, full = [], A_STAR.solve(deal(number), rules)
    first = configure(["--beam", "0"]).solve(deal(number), rules).states
    for states in range(first, full.states, (full.states - first) // by_kernel(3, 300) + 1):
        result = A_STAR.solve(deal(number), rules, Limit(states=states))
        assert (result.verdict, result.states) == (Verdict.WINNABLE, states)
        assert result.at_least <= known(number, rules) <= result.length
        bounds.append(result.at_least)
    assert bounds == sorted(bounds) and bounds[0] < full.at_least == known(number, rules)


@pytest.mark.slow
@pytest.mark.parametrize("limit", [Limit(megabytes=24.2), Limit(seconds=1)])
def test_time_and_memory_end_the_proof_and_keep_the_win(limit, monkeypatch):
    ticks = count()
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 40))
    line = configure(["--beam", "0"]).solve(deal(2), ORIGINAL).moves
    request = Request(deal(2), ORIGINAL, limit, known_line=line, shortest=True)
    result = answer(request, SolverConfig(beam=0))
    assert 52 < result.at_least < known(2, ORIGINAL) <= result.length


def test_running_out_of_memory_in_the_proof_keeps_the_win(monkeypatch):
    class Exhausted(prove.Stage):
        def run(self, *_):
            raise MemoryError

    monkeypatch.setattr(prove, "Stage", Exhausted)
    result = SHORTEST.solve(deal(1), VENUS)
    assert result.at_least <= known(1, VENUS) < result.length


def test_the_proof_can_be_interrupted():
    line, looks = configure(["--beam", "0"]).solve(deal(5), MOON).moves, count()
    request = Request(deal(5), MOON, Limit(), known_line=line, shortest=True)
    with pytest.raises(Interrupted):
        answer(request, SolverConfig(), lambda: next(looks) > 5)


def test_a_known_line_is_shortened_and_gets_a_bound_even_with_no_states_to_spend():
    easy = parse_deal("easy-1")

    def asked(limit):
        request = Request(easy.position, VENUS, limit, known_line=easy.line, shortest=True)
        return answer(request, SolverConfig())

    unsearched, searched = asked(Limit(states=1)), asked(Limit())
    assert unsearched.moves == easy.line
    assert 52 < unsearched.at_least <= searched.at_least == searched.length < len(easy.line)


@each(VENUS, MOON)
def test_an_ordinary_line_is_usually_proven_shortest(rules):
    result = solve(deal(2), rules)
    assert len(result.moves) == result.length == result.at_least == known(2, rules)


def test_length_counts_the_moves_of_autoplay():
    result = configure(["--autoplay"]).solve(deal(2), VENUS)
    assert len(result.moves) < result.length == result.at_least == known(2, VENUS)


def test_only_a_win_has_a_length():
    for result in (solve(deal(1), ORIGINAL), solve(deal(2), VENUS, Limit(states=1))):
        assert (result.length, result.at_least) == (None, None)


@pytest.mark.slow
def test_a_graded_line_stays_par_and_only_its_bound_rises():
    def graded(shortest):
        request = Request(deal(6), VENUS, Limit(), question=Question.GRADE, shortest=shortest)
        return answer(request, SolverConfig())

    plain, proven = graded(False), graded(True)
    assert (proven.moves, rating_in(proven)) == (plain.moves, rating_in(plain))
    assert plain.at_least <= proven.at_least == known(6, VENUS) <= proven.length

"""Answers to Original puzzles that keep the win."""

from functools import cache

import pytest

from flowertui.dealer.analysis import Analyser
from flowertui.learning import keeping
from flowertui.learning.goals import Free
from flowertui.learning.keeping import Keeping, answers, keeping_line
from flowertui.learning.puzzles import Puzzle, puzzle
from flowertui.model import ORIGINAL, Deal
from flowertui.model.history import State
from flowertui.solver import Result, Verdict
from tests.support.breadth_first import after_each_move, cards_in_the_way, state_of
from tests.support.cards import cards, moves, table
from tests.support.solvers import InlineSolver

puzzle = cache(puzzle)
LOSING_PUZZLES = [4, 6, 18, 23, 27, 34, 40]


class Oracle(InlineSolver):
    """A solver that finds every position lost, but for those that it is told are beyond it."""

    def __init__(self, undecided):
        super().__init__()
        self.undecided = undecided

    def answer(self, request):
        is_undecided = self.undecided(request.position)
        return Result(verdict=Verdict.UNKNOWN if is_undecided else Verdict.LOST)


def analyser_for(made, solver=None):
    return Analyser(made.exercise.game(), solver or InlineSolver())


async def decide(made, analyser):
    return await keeping_line(made, made.position, len(made.line), analyser)


def ends_by_breadth_first(position, goal, max_moves):
    layer, ends = {state_of(position)}, set()
    for left in range(max_moves, -1, -1):
        ends |= {state for state in layer if not cards_in_the_way(state, goal)}
        going = (state for state in layer if 0 < cards_in_the_way(state, goal) <= left)
        layer = {after for state in going for after in after_each_move(state)}
    return ends


@pytest.mark.parametrize(("number", "spare_moves"), [(1, 0), (1, 2), (2, 1), (3, 0), (4, 0)])
def test_the_answers_end_in_every_position_that_meets_the_goal(number, spare_moves):
    made = puzzle(number)
    most = len(made.line) + spare_moves
    lines = [line for line in answers(made.position, made.goal, most) if line is not None]
    ends = [state_of(ORIGINAL.play(made.position, line)) for line in lines]
    assert len(lines[0]) == len(made.line)
    assert max(map(len, lines)) <= most
    assert len(set(ends)) == len(ends)
    assert set(ends) == ends_by_breadth_first(made.position, made.goal, most)


@pytest.mark.slow
@pytest.mark.parametrize("number", [4, 23, 34])
async def test_a_puzzle_whose_every_answer_loses_is_lost(number):
    made = puzzle(number)
    assert await decide(made, analyser_for(made)) == Keeping(Verdict.LOST)


@pytest.mark.slow
@pytest.mark.parametrize("number", LOSING_PUZZLES)
async def test_lost_needs_a_proof_for_every_answer(number):
    """Some of the real proofs are too slow for the interpreter, so the benchmark makes them."""
    made = puzzle(number)
    solver = Oracle(lambda position: position == made.position)
    assert await decide(made, analyser_for(made, solver)) == Keeping(Verdict.LOST)
    asked = {state_of(request.position) for request in solver.requests} - {state_of(made.position)}
    assert asked == ends_by_breadth_first(made.position, made.goal, len(made.line))
    assert all(request.limit.states and not request.limit.seconds for request in solver.requests)

    undecided = {state_of(made.position), state_of(ORIGINAL.play(made.position, made.line))}
    solver = Oracle(lambda position: state_of(position) in undecided)
    assert await decide(made, analyser_for(made, solver)) == Keeping(Verdict.UNKNOWN)


@pytest.mark.slow
async def test_another_answer_is_found_where_the_first_loses():
    made = puzzle(5)
    analyser = analyser_for(made)
    found = await decide(made, analyser)
    end = ORIGINAL.play(made.position, found.line)
    assert found.verdict is Verdict.WINNABLE
    assert found.line != made.line
    assert len(found.line) == len(made.line)
    assert cards_in_the_way(state_of(end), made.goal) == 0
    assert ORIGINAL.play(end, analyser.cached(State(end, ORIGINAL, frozenset())).line).is_won


async def test_the_moves_left_decide_whether_there_is_a_line():
    position = table(["JS KS QS"])
    made = Puzzle(1, Deal(None, position), (), Free(*cards("JS")), moves("QS-2 KS-3"))
    analyser = analyser_for(made)
    assert await decide(made, analyser) == Keeping(Verdict.WINNABLE, made.line)
    for too_few in (1, 0, -1):
        assert await keeping_line(made, position, too_few, analyser) == Keeping(Verdict.LOST)
    end = ORIGINAL.play(position, made.line)
    assert await keeping_line(made, end, 0, analyser) == Keeping(Verdict.WINNABLE)


async def test_a_game_that_is_lost_already_needs_no_search_of_each_answer():
    made = puzzle(3)
    solver = Oracle(lambda position: position != made.position)
    assert await decide(made, analyser_for(made, solver)) == Keeping(Verdict.LOST)
    assert len(solver.requests) == 2


async def test_answers_that_were_never_tried_leave_the_verdict_unknown(monkeypatch):
    monkeypatch.setattr(keeping, "_MAX_SHORT_SEARCHES", 2)
    made = puzzle(3)
    solver = Oracle(lambda position: position == made.position)
    assert await decide(made, analyser_for(made, solver)) == Keeping(Verdict.UNKNOWN)

"""This module finds an answer to an Original puzzle after which the game can still be won."""

from collections.abc import Iterator
from dataclasses import dataclass

from flowertui.dealer.analysis import Analyser, Effort
from flowertui.dealer.timeslice import ResumableSearch, time_sliced
from flowertui.learning.goals import Goal
from flowertui.learning.puzzles import Puzzle
from flowertui.learning.shortest import shortest
from flowertui.learning.states import Line, SearchState
from flowertui.model import ORIGINAL, Position
from flowertui.model.history import State
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority

# Every answer gets a short search before any gets a long one, because one easy win is enough.
_SHORT_SEARCH = Effort(Limit(states=10_000), Priority.ASKED)
_LONG_SEARCH = Effort(Limit(states=200_000), Priority.ASKED)
_MAX_SHORT_SEARCHES = 200
_MAX_LONG_SEARCHES = 8


@dataclass(frozen=True, slots=True)
class Keeping:
    """This result says whether a puzzle's goal can be reached without losing the game.

    WINNABLE comes with a `line` to the goal, after which a win is proven. LOST is a proof that
    there is no such line. UNKNOWN means that the searches reached their limits.
    """

    verdict: Verdict
    line: Line = ()


async def keeping_line(
    puzzle: Puzzle, position: Position, moves_left: int, analyser: Analyser
) -> Keeping:
    """Find a line of at most `moves_left` moves from `position` to the goal that keeps the win."""

    async def verdict_after(line: Line, effort: Effort) -> Verdict:
        state = State(ORIGINAL.play(position, line), ORIGINAL, frozenset())
        return (await analyser.analyse(state, effort)).verdict

    search = answers(position, puzzle.goal, moves_left)
    undecided: list[Line] = []
    tried = 0
    while (line := await time_sliced(_next_answer(search))) is not None:
        if tried == _MAX_SHORT_SEARCHES:
            break
        verdict = await verdict_after(line, _SHORT_SEARCH)
        if verdict is Verdict.WINNABLE:
            return Keeping(Verdict.WINNABLE, line)
        if verdict is Verdict.UNKNOWN:
            undecided.append(line)
        # One proof that the game is lost already spares a search for each of the other answers.
        if not tried and await verdict_after((), _SHORT_SEARCH) is Verdict.LOST:
            return Keeping(Verdict.LOST)
        tried += 1

    is_open = line is not None or len(undecided) > _MAX_LONG_SEARCHES
    if (is_open or undecided) and await verdict_after((), _LONG_SEARCH) is Verdict.LOST:
        return Keeping(Verdict.LOST)
    for line in undecided[:_MAX_LONG_SEARCHES]:
        verdict = await verdict_after(line, _LONG_SEARCH)
        if verdict is Verdict.WINNABLE:
            return Keeping(Verdict.WINNABLE, line)
        if verdict is Verdict.UNKNOWN:
            is_open = True
    return Keeping(Verdict.UNKNOWN if is_open else Verdict.LOST)


def answers(start: Position, goal: Goal, max_moves: int) -> Iterator[Line | None]:
    """Yield a line to each position in which `goal` is first met, within `max_moves`.

    The first line is a shortest one. Positions that differ only in the order of their
    beds count as one. None is yielded between the lines, wherever the search may pause.

    Every single move is tried, because compound moves leave out positions that are no nearer the
    goal but may be the only ones to keep the win. `shortest` only says where the goal is out of
    reach.
    """
    most_left: dict[object, int] = {}

    def visit(position: Position, line: Line) -> Iterator[Line | None]:
        state = SearchState.of(position)
        left = max_moves - len(line)
        key = (tuple(sorted(state.beds)), state.home)
        if goal.lower_bound(state) > left or most_left.get(key, -1) >= left:
            return
        most_left[key] = left
        yield None
        rest = shortest(state, ORIGINAL, goal, left)
        if rest == ():
            most_left[key] = max_moves  # a shorter way to the same end is not another answer
            yield line
        elif rest:
            for move in (rest[0], *ORIGINAL.moves(position)):
                yield from visit(position.after(move), (*line, move))

    return visit(start, ())


def _next_answer(search: Iterator[Line | None]) -> ResumableSearch[Line | None]:
    """Run `search` as far as its next line. Return None if it has no more."""
    for line in search:
        if line is not None:
            return line
        yield
    return None

"""What the tutor does about an Original puzzle whose answer may lose the game."""

import pytest

from flowertui.dealer.analysis import QUICK
from flowertui.learning.puzzles import puzzle
from flowertui.model import ORIGINAL
from flowertui.solver import Verdict
from flowertui.storage.progress import Ladder, Progress, ProgressFile, peek_at_progress
from tests.support.exercises import Pupil
from tests.support.sessions import HeadlessPlayer

pytestmark = pytest.mark.slow


def shortest_answer(number):
    return " ".join(map(str, puzzle(number).line))


@pytest.mark.parametrize("number", [4, 23])
async def test_where_every_answer_loses_there_is_no_hint_and_no_praise(home, number):
    async with HeadlessPlayer(home) as player:
        pupil = Pupil(player)
        assert "No answer here keeps the win" in await pupil.ask(f"puzzle {number}", "hint")
        assert (pupil.tutor.attempt.hint, peek_at_progress().hinted) == (None, ())
        said = await pupil.ask(shortest_answer(number))
        assert "reaches the goal, but the game is lost" in said
        assert "Solved" not in said


async def test_a_table_that_is_lost_already_says_so_with_its_hints(home):
    async with HeadlessPlayer(home) as player:
        pupil = Pupil(player)
        assert "lost from the start" in await pupil.ask("puzzle 32", "hint")
        assert "lost from the start" in await pupil.ask("", "hint", "", "hint", "")
        assert pupil.tutor.attempt.is_solved


async def test_a_losing_answer_is_refused_and_hints_lead_to_one_that_keeps_the_win(home):
    async with HeadlessPlayer(home) as player:
        pupil = Pupil(player)
        said = await pupil.ask("puzzle 143", shortest_answer(143))
        assert "reaches the goal, but loses the game" in said
        assert not pupil.tutor.attempt.is_solved
        assert "take back 4♥ to bed 6 and 2 steps after it" in await pupil.ask("hint")
        assert "It keeps the win" in await pupil.ask("", *["hint", ""] * 3)
        analysis = await player.session.analyser.analyse(pupil.tutor.game.state, QUICK)
        assert analysis.verdict is Verdict.WINNABLE


async def test_the_next_puzzle_is_one_that_keeps_the_win(home):
    ProgressFile(pytest.fail).change(lambda _: Progress(ladders={"original": Ladder(4)}))
    async with HeadlessPlayer(home, rules=ORIGINAL) as player:
        pupil = Pupil(player)
        await pupil.ask("puzzle")  # every answer to 4 loses, and 14 is lost from the start
        assert pupil.tutor.game.history.deal.title == "Puzzle 24"
        assert peek_at_progress().ladders["original"] == Ladder(4, {4: 2})

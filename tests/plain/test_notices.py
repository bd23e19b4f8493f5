"""What plain mode says unasked."""

from dataclasses import replace

import pytest

from flowertui.learning.offer import LESSON_NAMES
from flowertui.storage.progress import ProgressFile
from tests.support.cards import table
from tests.support.plain import transcript


async def test_the_notice_that_collecting_wins_comes_once_while_it_is_true(home):
    position = table(["KS QS", "KH"], "JS QH JH")
    once = await transcript(home, "js-f\nqs-f\nundo\nsort rank\n", position)
    assert once.count("will finish the game") == 1
    # The king of spades on the queen blocks it, until the king moves off again.
    blocked = table(["QS", "KS"], "JS")
    again = await transcript(home, "rules master\nks-1\nrules venus\nks-2\njs-f\n", blocked)
    assert again.count("will finish the game") == 2


@pytest.mark.parametrize("ending", ["", "quit\nundo\n"])
async def test_leaving_a_game_that_collecting_wins_writes_out_the_win(home, ending):
    said = await transcript(home, f"js-f\n{ending}", table(["KS QS"], "JS"))
    assert "K♠ to the foundation. Moves 3\n" in said
    assert "Board is finished for you: won in 3 moves\n" in said


@pytest.mark.parametrize(("done", "is_offered"), [(LESSON_NAMES[:-1], True), (LESSON_NAMES, False)])
async def test_the_lessons_are_offered_until_they_are_done(home, done, is_offered):
    ProgressFile(pytest.fail).change(lambda old: replace(old, lessons_done=done))
    assert ("New to the game?" in await transcript(home, "")) is is_offered

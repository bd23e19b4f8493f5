"""The line that offers the lessons to a newcomer."""

from dataclasses import replace

import pytest

from flowertui.learning.lessons import COURSES
from flowertui.learning.offer import LESSON_NAMES
from flowertui.storage.progress import Progress, ProgressFile, peek_at_progress


def test_the_offer_knows_the_venus_course():
    assert tuple(lesson.name for lesson in COURSES[0].lessons) == LESSON_NAMES


@pytest.mark.slow
async def test_the_offer_goes_with_the_last_lesson_and_stays_away(start_app):
    ProgressFile(pytest.fail).change(lambda old: replace(old, lessons_done=LESSON_NAMES[:-1]))
    player = await start_app()
    assert "New here? :learn" in player.status
    await player.type(":learn knots\rnn1bc\x1b")
    assert "Deal 2" in player.status
    assert ":learn" not in player.status
    assert ":learn" not in (await start_app("3")).status


@pytest.mark.parametrize("text", ["{", '{"format": 99}'])
def test_a_peek_at_an_unreadable_file_changes_nothing(home, text):
    (home / "progress.json").write_text(text)
    assert peek_at_progress() == Progress()
    assert [path.name for path in home.iterdir()] == ["progress.json"]

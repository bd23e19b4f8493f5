"""Lessons and puzzles as lines of text."""

from flowertui.learning.lessons import LESSONS
from flowertui.learning.puzzles import puzzle
from tests.support.plain import transcript


def typed(line):
    return " ".join(map(str, line))


async def test_every_lesson_is_played_to_its_end(home):
    exercises = [exercise for lesson in LESSONS for exercise in lesson.exercises]
    said = await transcript(
        home,
        "learn\n" + "".join(f"{typed(exercise.line)}\n\n" for exercise in exercises) + "help\n",
    )
    assert said.count("'learn' has six lessons") == 1
    assert "To send the A♥ home, type ah-f." in said
    assert [
        exercise for exercise in exercises if exercise.praise.rpartition("}")[2] not in said
    ] == []
    assert "Puzzle 1, Original Flower Garden, Moves 0, Level 1" in said
    assert said.count("(done)") == len(LESSONS)
    assert not any(word in said for word in ("press", "click", "key", "Enter", "Esc"))


async def test_leaving_returns_to_the_game_untouched(home):
    lines = "ac-f\npuzzle 14\n" + "hint\n\n" * 4 + "rescue\nverdict on\nstats\nleave\nshare\nundo\n"
    said = await transcript(home, lines)
    assert "Solved, and no line is shorter." in said
    assert said.count("is for your game; 'leave' returns to it") == 3
    back = said.partition("Deal 2, Flower Venus Garden, Moves 1")[2]
    assert "Undid A♣ to the foundation. Moves 0" in back
    assert "help" not in back
    assert "six lessons" not in await transcript(home, "")


async def test_the_next_run_goes_on_where_this_one_stopped(home):
    first, *rest = puzzle(7).line
    await transcript(home, f"learn bridges\njh-3\npuzzle 7\nhint\n{first}\n")
    said = await transcript(home, f"learn\ntc-3\npuzzle\n{typed(rest)}\n")
    assert "Lesson 4, Original Flower Garden, Moves 1, Part 1 of 2" in said
    assert "is a bridge" in said
    assert "brings an easier one, at level 1" in said  # the hint is remembered


async def test_cards_are_said_in_words(home):
    said = (await transcript(home, "learn runs\nwords on\nshow\nhint\n")).partition(
        "Cards in words"
    )[2]
    assert "Hint: jack of hearts to bed 2, to move jack of hearts, ten of clubs onto" in said
    assert not set(said) & set("♣♦♥♠")

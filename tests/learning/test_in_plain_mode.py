"""Lessons and puzzles as lines of text."""

import pytest

from flowertui.learning.lessons import COURSES, LESSONS
from flowertui.learning.puzzles import puzzle
from flowertui.storage.progress import Ladder, peek_at_progress
from tests.support.plain import transcript


def typed(line):
    return " ".join(map(str, line))


def level(rules="original"):
    return peek_at_progress().ladders.get(rules, Ladder()).level


def exercises_of(course):
    return [exercise for lesson in course.lessons for exercise in lesson.exercises]


def answers(course):
    return "".join(f"{typed(exercise.line)}\n\n" for exercise in exercises_of(course))


async def test_every_lesson_is_played_to_its_end(home):
    venus, original = COURSES
    said = await transcript(home, f"learn\n{answers(venus)}learn\n{answers(original)}help\n")
    assert said.count("'learn' has five short lessons") == 1
    assert "To send the A♥ home, type ah-f." in said
    for exercise in (*exercises_of(venus), *exercises_of(original)):
        assert exercise.praise.rpartition("}")[2] in said
    between = said.partition("deals a gentle game")[2].partition("Lesson 3")[0]
    assert "gentle" in between
    assert "'learn 3' begins the Original course" in between
    assert "Puzzle venus-1, Flower Venus Garden, Moves 0, Level 1" in said
    assert said.count("(done)") == len(LESSONS)
    assert not any(word in said for word in ("press", "click", "key", "Enter", "Esc"))


async def test_the_course_ends_with_a_new_deal_and_keeps_the_game_under_way(home):
    said = await transcript(home, "ac-f\nlearn knots\nnext\nnext\nnext\nundo\n")
    assert "Deal 2 is kept" in said
    assert "Deal 2, Flower Venus Garden, Moves 1" in said.rpartition("Lesson 9")[2]


async def test_leaving_returns_to_the_game_untouched(home):
    lines = "ac-f\npuzzle 2\n" + "hint\n\n" * 3 + "rescue\nverdict on\nstats\nleave\nshare\nundo\n"
    said = await transcript(home, lines)
    assert "Solved, and no line is shorter." in said
    assert said.count("is for your game; 'leave' returns to it") == 3
    back = said.partition("Deal 2, Flower Venus Garden, Moves 1")[2]
    assert "Undid A♣ to the foundation. Moves 0" in back
    assert "help" not in back
    assert "short lessons" not in await transcript(home, "")


async def test_the_next_run_goes_on_where_this_one_stopped(home):
    first, *rest = puzzle(7).line
    await transcript(home, f"learn bridges\njh-3\npuzzle 7\nhint\n{first}\n")
    said = await transcript(home, f"learn\ntc-3\npuzzle\n{typed(rest)}\n")
    assert "Lesson 4, Original Flower Garden, Moves 1, Part 1 of 2" in said
    assert "is a bridge" in said
    assert "brings one under Venus rules, at level 1" in said
    assert level() == 1  # the hint is remembered


async def test_cards_are_said_in_words(home):
    said = (await transcript(home, "learn runs\nwords on\nshow\nhint\n")).partition(
        "Cards in words"
    )[2]
    assert "Hint: jack of hearts to bed 2, which solves it" in said
    assert not set(said) & set("♣♦♥♠")


ANSWER = "3s-4\nqc-3\n"  # to puzzle 1


@pytest.mark.parametrize(
    "route",
    [
        "puzzle 11\npuzzle 1\n",
        "puzzle 11\nhint\nnext\npuzzle 1\n",
        "next\npuzzle 1\n",
        "3s-4\nrestart\n",
        "learn\npuzzle 1\n",
        "leave\npuzzle\n",
        f"{ANSWER}puzzle 1\n",
    ],
)
async def test_a_hint_stays_with_its_puzzle_in_this_run_and_the_next(home, route):
    for lines in (f"puzzle 1\nhint\n{route}{ANSWER}", f"puzzle 1\n{ANSWER}"):
        assert "Solved" in await transcript(home, lines)
        assert level() == 1


async def test_a_hint_in_another_puzzle_costs_this_one_nothing(home):
    said = await transcript(home, f"puzzle 11\nhint\npuzzle 1\n{ANSWER}")
    assert "An empty line returns to puzzle 11, which you have begun." in said
    assert level() == 2


async def test_a_look_at_other_exercises_keeps_the_place_in_the_unfinished(home):
    await transcript(home, "puzzle 1\n3s-4\npuzzle 11\nlearn bridges\njh-3\nlearn 1\n")
    said = await transcript(home, "puzzle\nlearn\n")
    assert "Puzzle 1, Original Flower Garden, Moves 1" in said
    assert "Lesson 4, Original Flower Garden, Moves 1" in said


async def test_going_on_to_a_begun_lesson_resumes_it_and_a_skipped_one_is_let_go(home):
    said = await transcript(home, "learn bridges\njh-3\nlearn beds\nnext\nnext\nnext\n")
    assert "Lesson 4, Original Flower Garden, Moves 1" in said
    progress = peek_at_progress()
    assert ([mark.id for mark in progress.lessons], progress.lessons_done) == (["bridges"], ())

"""Lessons and puzzles at the real table."""

import re
from dataclasses import replace

import pytest

from flowertui.learning.lessons import COURSES, LESSONS
from flowertui.learning.puzzles import puzzle
from flowertui.model import format_board, parse_card
from flowertui.model.moves import Area, Place
from flowertui.screens.lesson import try_moment
from flowertui.terminal.decoder import Mouse
from tests.support.cards import keys_for, moves
from tests.support.exercises import BEST, ENDING, MOMENT, WORSE
from tests.support.solvers import InlineSolver
from tests.support.terminal import UP

pytestmark = pytest.mark.slow

ESC = "\x1b"
# For each lesson, the keys that solve each of its exercises.
KEYS = {
    "moving": ["6f", "45", "4f"],
    "bouquet": ["af" + "lf", "4b4b", "e2" + "3b"],
    "beds": ["2324", "12", "1f13"],
    "bridges": ["w313", "r2e262"],
    "waiting": ["12", "e262", "c"],
    "runs": ["12", f"1{UP}2", "12"],
    "waste": ["1bc", "1b2bc", "2b1bc"],
    "slots": ["4b4f" + ":7c-f\r:8c-f\r", "5b" + ":8c-5\r:7c-5\r" + "2b2b"],
    "knots": ["1bc", "2bc", "1bc"],
}


def words(player):
    return " ".join(player.screen.split())


def solution(number):
    return "".join(keys_for(puzzle(number).position, puzzle(number).line))


def cell(player, thing):
    screen = player.app.screen
    geometry = screen.card_table.geometry
    if isinstance(thing, str):
        rect = geometry.rect_of(screen.game.position, parse_card(thing))
    else:
        rect = geometry.spots[thing].top
    return rect.x + 1, rect.y + screen.card_table.region.y


@pytest.mark.parametrize("size", [(80, 24), (46, 19)])
async def test_every_lesson_is_played_to_its_end(start_app, size):
    player = await start_app(size=size)
    assert ":learn" in player.status
    for course in COURSES:
        assert "Deal" in player.status
        await player.type(":learn\r")
        for lesson in course.lessons:
            for exercise, keys in zip(lesson.exercises, KEYS[lesson.name], strict=True):
                assert f"Lesson {LESSONS.index(lesson) + 1}" in player.status
                assert exercise.text.rpartition("}")[2] in words(player)
                assert "unfold" not in player.status
                await player.type(keys)
                assert "Solved" in player.status, player.screen
                assert exercise.praise.rpartition("}")[2] in words(player)
                await player.type("\r")
    assert "Puzzle venus-1" in player.status
    await player.type("m")
    assert player.screen.count("✓") == len(LESSONS)


async def test_the_game_is_left_just_as_it_was(start_app):
    player = await start_app("2", "original", autoplay=True, laughing_flowers=False)
    await player.type("24")
    before, table = player.session.autosave.record, player.screen.split("\n")[:-2]
    await player.type(":puzzle\r")
    player.time += 200
    await player.type("h\r", "vRE", ":deal 5\r:rules moon\r:restart\r:8h-2\r")
    await player.type(":demo\r")
    assert "demo is for your game; Esc returns to it" in player.screen
    await player.type(ESC)
    assert "Back in your game" in player.screen
    assert player.screen.split("\n")[:-2] == table
    assert player.session.autosave.record == before
    assert [record.id for record in player.session.store.recent()] == [before.id]
    player.time += 5
    assert player.session.clock.seconds == 5


async def test_a_wrong_move_is_explained_and_the_hint_takes_it_back(start_app):
    player = await start_app()
    await player.type(":learn waiting\r2f")
    assert "the 9♣ can never move. u takes a move back" in words(player)
    await player.type("h")
    assert "Hint: take back 10♥ to the foundation" in player.screen
    await player.type("\rh")
    assert "Hint: 9♣ to bed 2, to free the 8♣" in player.screen
    await player.click("Hint:")
    assert "Solved" in player.status


async def test_a_lesson_names_the_players_own_keys(start_app, home):
    (home / "config.toml").write_text('sort = "rank"\n[keys]\nfoundation = "F"\n')
    player = await start_app(keyboard="azerty")
    await player.type(":learn 2\r")
    keys = re.search(r"press (.) then (.)", words(player)).groups()
    assert keys == ("a", "F")
    await player.type(*keys)
    assert player.app.screen.game.position.foundations[1] == (parse_card("AD"),)


async def test_the_mouse_alone_will_do(start_app):
    player = await start_app()
    await player.type(":learn\r")
    await player.click(cell(player, "AH"))
    await player.click(cell(player, Place(Area.FOUNDATION, 2)))
    await player.click("go on")
    source, target = cell(player, "5S"), cell(player, "6S")
    await player.send(Mouse("press", *source), Mouse("release", *target))
    assert "The A♦ is free" in player.screen
    await player.click("your game")
    assert "Deal 2" in player.status


async def test_puzzles_typed_ahead_get_harder_and_help_makes_them_easier(start_app):
    player = await start_app("2", "original")
    await player.type(f":puzzle\r{solution(1)}uU\r{solution(2)}\r")
    assert re.search("Puzzle 3 .* Level 3", player.status)
    await player.type("h\r" * 4)
    assert "an easier one, at level 2" in player.screen
    await player.type("\r")
    assert "Puzzle 12" in player.status
    assert player.moves == 0


async def test_a_hint_in_a_second_window_counts_in_the_first(start_app):
    first, second = await start_app("2", "original"), await start_app("3", "original")
    await first.type(":puzzle\r")
    await second.type(":puzzle\rh")
    await first.type(solution(1))
    assert "brings another, at level 1" in first.screen


async def test_a_mistaken_number_leaves_the_game_on_the_table(start_app):
    player = await start_app()
    await player.type(":puzzle x\r")
    assert "'x' is not a puzzle" in player.screen
    await player.type(":learn 10\r")
    assert "'10' is not a lesson" in player.screen
    assert "Deal 2" in player.status
    assert not player.session.clock.is_paused


def keys_in_ending(move):
    return "".join(keys_for(ENDING, moves(move)))


async def test_keys_typed_ahead_wait_for_each_verdict(start_app):
    player = await start_app(size=(46, 19), solver=InlineSolver())
    await player.type(":puzzle\r")
    player.solver.gate.clear()
    await player.press(keys_in_ending(WORSE), keys_in_ending(BEST))
    assert "weighing your answer" in player.screen
    player.solver.gate.set()
    await player.type("")
    assert "Solved" in player.status
    assert "The 10♥ now lies over the 8♥, so it has to move again." in words(player)


async def test_a_moment_is_tried_over_the_review_with_the_mouse(start_app):
    player, closed = await start_app(size=(46, 19)), []
    await player.type("1f:review\r")
    review = player.app.screen
    hidden = frozenset({parse_card("8H")})
    moment, app = replace(MOMENT, unseen=hidden), player.app
    app.call_later(try_moment, app, app.ui, moment, lambda: closed.append(1))
    await player.settle()
    await player.click(cell(player, "JH"))
    await player.click(cell(player, Place(Area.BED, 5)))
    await player.type("")
    assert "J♥ to bed 6 is a best move" in words(player)
    await player.click(cell(player, "8H"))
    assert "8♥" not in player.screen
    await player.click("go on")
    assert (player.app.screen, closed) == (review, [1])


async def test_a_long_reason_waits_until_the_hinted_move_is_made(start_app):
    player = await start_app(size=(46, 19))
    await player.type(":puzzle venus-10\rh")
    assert "Hint:" in player.screen
    assert all(card.label in player.screen for card in player.app.screen.game.position.bouquet)
    await player.type("\r")
    assert "is buried for good" in words(player)


async def test_practice_with_nothing_left_returns_to_the_game(start_app):
    player = await start_app(ENDING)
    await player.type(keys_in_ending(WORSE), ":demo\r")
    await player.type(":practice\r", keys_in_ending(WORSE))
    assert "10♥ to bed 2 costs 2 moves. Try again" in words(player)
    await player.type("h\r\r")
    assert player.app.screen is player.app.game_screen
    assert "The next moment is due tomorrow" in words(player)
    assert not player.session.clock.is_paused


def test_a_dropped_link_keeps_the_moment_and_its_miss(launch, home):
    (home / "ending.txt").write_text(format_board(ENDING))
    game = launch(f"--board {home / 'ending.txt'}")
    game.send(f"{keys_in_ending(WORSE)}:deal 3\r:practice\r{keys_in_ending(WORSE)}")
    game.expect("costs 2 moves")
    game.process.kill()
    game.process.wait()
    game = launch()
    game.send(f":practice\r{keys_in_ending(BEST)}")
    game.expect("This one will come again")


def test_a_dropped_link_loses_neither_the_game_nor_the_puzzle(launch):
    game = launch("--deal 2 --rules original")
    game.send(f"1f:puzzle\r{solution(1)}\r{solution(2)[:4]}")
    game.expect("Puzzle 2 .* Moves 2")
    game.process.kill()
    game.process.wait()
    game = launch(ready="Deal 2 .* Moves 1")
    game.send(":puzzle\r")
    game.expect("Puzzle 2 .* Moves 2")
    game.send(solution(2)[4:])
    game.expect("a harder one, at level 3")

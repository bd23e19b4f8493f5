"""Dealing by grade, and when a grade is told."""

import re
from functools import cache

import pytest

from flowertui.dealer import graded_deals
from flowertui.dealer.graded_deals import shipped_ratings
from flowertui.model import MASTER, ORIGINAL, VENUS, parse_deal
from flowertui.model.grades import GRADES, Grade
from flowertui.results.backfill import backfill_verdicts
from flowertui.results.statistics import tallies
from flowertui.results.summaries import share_line
from flowertui.solver import Limit
from flowertui.solver.grading import grade
from tests.support.sessions import HeadlessPlayer, play, win_by_demo
from tests.support.waiting import until

A_GRADE = re.compile("gentle|fair|hard|fierce|[Pp]ar ")


@cache
def graded(deal, rules=VENUS):
    return grade(parse_deal(deal).position, rules, Limit(states=200_000))


@pytest.mark.parametrize("word", GRADES)
async def test_a_deal_of_any_grade_comes_with_no_wait_for_the_solver(home, word):
    async with HeadlessPlayer(home) as seat:
        seat.solver.gate.clear()
        said = seat.type(f"new {word.upper()}")
        deal = seat.game.history.deal
        assert shipped_ratings("venus")[deal.id].grade is GRADES[word]
        assert f"{deal.title} is {word} under Venus rules. Par is" in said
        assert not seat.session.autosave.record.helped


@pytest.mark.slow
async def test_the_setting_grades_the_first_deal_and_each_new_one(start_app):
    player = await start_app(None, difficulty="fierce")
    deals = [player.game.history.deal.id]
    for _ in range(3):
        await player.press("n")
        deals.append(player.game.history.deal.id)
    assert len(set(deals)) == 4
    assert {shipped_ratings("venus")[deal].grade for deal in deals} == {Grade.FIERCE}
    await player.press(":new any\r")
    assert not A_GRADE.search(player.screen)


async def test_a_wrong_grade_is_refused_and_the_game_stays(home):
    async with HeadlessPlayer(home) as seat:
        assert "choose from gentle, fair, hard, fierce, any" in seat.type("ac-f", "new easy")
        assert seat.moves == 1


async def test_masters_garden_has_no_grades_and_ignores_the_setting(home):
    async with HeadlessPlayer(home, rules=MASTER) as seat:
        assert "no grades" in await seat.ask("grade")
        assert "no grades" in await seat.ask("default master", "new hard")
        assert not A_GRADE.search(await seat.ask("difficulty hard", "new"))
        assert seat.game.history.deal.id != "2"


@pytest.mark.slow
async def test_once_the_table_is_used_up_fresh_deals_are_graded_ahead(home, monkeypatch):
    one = dict([next((d, r) for d, r in shipped_ratings("venus").items() if r.grade is Grade.FAIR)])
    monkeypatch.setattr(graded_deals, "shipped_ratings", lambda _: one)
    async with HeadlessPlayer(home) as seat:
        seat.type("new fair")
        assert seat.game.history.deal.id in one
        await until(lambda: not seat.session.grader.deals.task.is_running)
        seat.type("new fair")
        assert (deal := seat.game.history.deal.id) not in one
    assert graded(deal).rating.grade is Grade.FAIR


@pytest.mark.slow
async def test_nothing_tells_the_grade_before_it_is_asked_for(start_app):
    player = await start_app()
    await player.type("1f:share\r")
    assert not A_GRADE.search(player.screen)
    await player.type(":stats\r")
    assert not A_GRADE.search(player.screen)
    await player.type("\x1b", ":grade\r")
    rating = graded("2").rating
    assert f"is {rating.grade.value} under Venus rules. Par is {rating.par} moves" in player.screen
    assert not player.session.autosave.record.helped


async def test_a_lost_deal_has_no_grade(home):
    async with HeadlessPlayer(home, "1", ORIGINAL) as seat:
        assert "has no grade: it is lost from the start" in await seat.ask("grade")


@pytest.mark.slow
@pytest.mark.parametrize("size", [(46, 19), (80, 24)])
async def test_a_win_shows_its_moves_against_par(start_app, size):
    player, result = await start_app(size=size), graded("2")
    *line, last = map(str, result.moves)
    detour = f"{line[-1][:2]}-b {line[-1]}"
    play(player.session, f"{' '.join(line)} {detour} {last}")
    await player.type()
    assert f"2 over par {result.rating.par} on a {result.rating.grade.value} deal" in player.screen


async def test_a_win_under_mixed_rules_has_no_par(home):
    async with HeadlessPlayer(home) as seat:
        await seat.ask("ac-f", "rules moon", "demo")
        assert seat.game.position.is_won
        assert seat.session.grader.against_par is None
        assert not A_GRADE.search(share_line(seat.session.autosave.record, seat.session.store))


@pytest.mark.slow
async def test_statistics_grade_wins_and_games_that_were_left(home):
    won, left = graded("2"), graded("4")
    async with HeadlessPlayer(home) as seat:
        await seat.ask(" ".join(map(str, won.moves)), "deal 4", str(left.moves[0]))
        await backfill_verdicts(seat.session.store, seat.solver, seconds=None)
        played = seat.session.store.played()
    assert [record.rating for record in played] == [won.rating, left.rating]
    figures = tallies(played)["venus"].grades
    assert sum(each.played for each in figures.values()) == 2
    assert figures[won.rating.grade.value][1:] == (1, 0, 0.0)


async def test_a_grade_is_forgotten_when_the_game_begins_again_under_other_rules(home):
    async with HeadlessPlayer(home) as seat:
        await seat.ask("ac-f")
        await backfill_verdicts(seat.session.store, seat.solver, seconds=None)
        assert seat.session.store.played()[0].rating
        await seat.ask("undo", "rules original", "ac-f")
        (record,) = seat.session.store.played()
    assert (record.played_rules, record.rating, record.start_verdict) == ("original", None, None)


@pytest.mark.slow
async def test_on_a_phone_the_statistics_need_no_sideways_scrolling(start_app):
    player = await start_app("daily", size=(46, 19))
    await win_by_demo(player.session)
    await player.type(":stats\r")
    assert "Fewest moves" in player.screen
    lines = str(player.app.screen.query_one("ScrollableContainer Static").content).splitlines()
    assert max(map(len, lines)) <= len("Winnable deals won (█ alone, ▒ with help)")
    assert lines[-2].endswith("Moves over par")

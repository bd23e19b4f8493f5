"""What cannot be written yet is found like anything else, and is written when it can be."""

import random
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from flowertui.model.grades import Grade, Rating
from flowertui.storage.day_record import DayRecord
from flowertui.storage.games import GameStore
from tests.support.stores import locked, query, random_game, won_game

DAY = date(2026, 1, 1)
RATING = Rating(Grade.FAIR, 60)


@pytest.fixture
def path(home):
    return home / "games.sqlite3"


@pytest.fixture
def store(path):
    with closing(GameStore(path)) as store:
        yield store


def answers(store, games):
    return [
        list(store.recent()),
        store.played(),
        store.daily_wins(),
        store.played_of(["1", "20260101"]),
        store.tries_of("20260101"),
        store.has_played(),
        [store.unfinished(game.board, game.rules) for game in games],
    ]


@pytest.mark.parametrize("seed", range(3))
def test_each_query_has_the_same_answer_before_and_after_the_games_are_written(store, path, seed):
    rng = random.Random(seed)
    versions = [random_game(1, 2), replace(random_game(1, 4), helped=True), random_game(2, 3)]
    versions.append(replace(won_game(1), deal="20260101"))
    games = [store.save(rng.choice(versions)) for _ in range(3)]
    with locked(path):
        games.append(store.save(versions[-1]))
        for game in rng.choices(games, k=3):
            store.save(replace(rng.choice(versions), id=game.id))
        assert store.has_pending
        while_pending = answers(store, games)
    store.flush()
    assert (store.has_pending, store.unsaved()) == (False, [])
    assert answers(store, games) == while_pending


def test_a_pending_games_rating_outlasts_later_saves_and_is_written_with_it(store, path):
    with locked(path):
        game = store.save(won_game(1))
        store.set_rating(game, RATING)
        store.save(replace(game, seconds=400.0), touch=False)
        assert store.with_findings(game).rating == store.played()[0].rating == RATING
    store.flush()
    assert query(path, "SELECT grade, par, seconds FROM games") == [("fair", 60, 400)]


def test_a_finding_holds_only_for_the_rules_that_were_played(store, path):
    game = store.save(random_game(1, 2))
    store.set_start_verdict(game, "winnable")
    store.save(game)
    assert query(path, "SELECT start_verdict FROM games") == [("winnable",)]
    store.save(replace(game, played_rules="venus"))
    store.set_rating(game, RATING)
    store.save(replace(game, played_rules="venus"))
    assert query(path, "SELECT start_verdict, grade FROM games") == [(None, None)]


def test_a_finding_that_cannot_be_written_counts_now_and_is_asked_for_again(path):
    with closing(GameStore(path)) as store:
        game = store.save(random_game(1, 2))
    with closing(GameStore(path)) as store:
        with locked(path):
            store.set_start_verdict(game, "lost")
        assert [record.start_verdict for record in store.played()] == ["lost"]
        assert (store.has_pending, store.unsaved()) == (False, [])
        assert [record.id for record in store.unchecked()] == [game.id]


def test_only_games_under_rules_that_have_grades_wait_for_one(store):
    venus = store.save(won_game(1))
    store.save(replace(won_game(2), played_rules="master"))
    assert [record.id for record in store.ungraded()] == [venus.id]


def test_a_pending_day_is_found_and_is_written_with_the_next(store, path):
    best = DayRecord(DAY, "original", "lost", goal=9, home=7)
    store.days.save(best._replace(home=2))
    with locked(path):
        store.days.save(best)
        assert (store.days.find(DAY, "original"), store.days.lost()) == (best, {DAY: best})
    store.days.save(DayRecord(DAY, "venus", "winnable"))
    assert query(path, "SELECT rules, home FROM days") == [("original", 7), ("venus", 0)]

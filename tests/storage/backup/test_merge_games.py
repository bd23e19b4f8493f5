import tempfile
from dataclasses import replace
from datetime import date
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowertui.storage.backup.merge_store import StoreChanges
from flowertui.storage.day_record import DayRecord
from tests.support.cards import DATA
from tests.support.computers import Computer, played_on, with_win
from tests.support.sessions import play, started_session
from tests.support.stores import query, random_game, saved_steps, won_game


@pytest.fixture
def shared(a, b):
    """A game of three moves that both computers have."""
    game = a.save(random_game(2, 3))
    assert b.restore(a).store == StoreChanges(added=1)
    return game


def exchange(a, b):
    b.restore(a)
    a.restore(b)
    assert (a.lines(), a.statistics()) == (b.lines(), b.statistics())
    return a.statistics()["master"]


@pytest.mark.parametrize("undo", [0, 2])
def test_a_game_that_went_on_in_one_place_is_updated_and_an_old_backup_is_idle(a, b, shared, undo):
    old = a.backup()
    later = b.change(lambda game: played_on(game, 5, undo=undo))
    assert a.restore(b).store == StoreChanges(updated=1)
    assert a.restore(old).store == b.restore(old).store == StoreChanges()
    assert saved_steps(a.path) == saved_steps(b.path) == [later.steps]


def test_a_game_continued_on_both_keeps_both_lines_and_is_played_once(a, b, shared):
    here, there = a.change(lambda g: played_on(g, 0)), b.change(lambda g: played_on(g, 1))
    assert b.restore(a).store == StoreChanges(forked=1)
    assert exchange(a, b)["played"] == 1
    assert set(saved_steps(a.path)) == {here.steps, there.steps}
    a.change(lambda game: with_win(game, 80), index=1)
    tally = exchange(a, b)
    assert (tally["played"], tally["won"], len(a.lines())) == (1, 1, 2)


def test_one_window_that_plays_both_lines_loses_neither(a, b, shared):
    with a.store() as store:
        here = store.save(played_on(store.take_over(shared), 0))
        b.restore(a)
        b.change(lambda game: played_on(game, 1))
        a.restore(b)
        here = store.save(played_on(here, 3))
        (there,) = (game for game in store.recent() if game.id != here.id)
        there = store.take_over(there)
        for bed in range(3):
            there = store.save(played_on(there, bed))
    exchange(a, b)
    assert set(saved_steps(b.path)) == {here.steps, there.steps}


@pytest.mark.parametrize(
    ("here", "there", "counted"),
    [
        ((90, False), (70, True), (90, 0)),
        ((90, False), (70, False), (70, 0)),
        ((90, True), None, (90, 1)),
        ((90, False), None, (90, 0)),
    ],
)
def test_the_win_that_counts_stays_as_it_was_won(a, b, shared, here, there, counted):
    a.change(lambda game: with_win(played_on(game, 0), here[0], helped=here[1]))
    if there:
        b.change(lambda game: with_win(played_on(game, 1), there[0], helped=there[1]))
    else:
        b.change(lambda game: replace(played_on(game, 1), helped=not here[1]))
    with b.store() as store:
        store.helped_boards.add(shared.board)
    exchange(a, b)
    assert [(game.won_moves, game.helped) for game in a.played()] == [counted]


async def test_restored_help_applies_to_an_open_game_but_not_to_a_win(a, b):
    a.save(won_game(1))
    session = await started_session(a.home)
    play(session, "AC-f")
    with b.store() as store:
        store.helped_boards.add(won_game(1).board)
        store.helped_boards.add(session.autosave.record.board)
    assert a.restore(b).store == StoreChanges(helped_boards=2)
    play(session, "AH-f")
    await session.close()
    assert [(game.deal, game.helped) for game in a.played()] == [("easy-1", 0), ("2", 1)]


@pytest.mark.parametrize(("moves", "lines"), [("", []), ("AS-f", ["AC-f AS-f"])])
async def test_an_open_window_neither_loses_moves_nor_overwrites_a_restore(a, b, moves, lines):
    window = await started_session(a.home)
    play(window, "AC-f")
    b.restore(a)
    other = await started_session(b.home)
    play(other, "AH-f")
    await other.close()
    assert a.restore(b).store == StoreChanges(updated=1)
    play(window, moves)
    assert window.autosave.try_save()
    await window.close()
    exchange(a, b)
    assert sorted(saved_steps(a.path)) == ["AC-f AH-f", *lines]
    assert len(a.played()) == 1


def test_an_open_window_keeps_a_win_that_a_restore_gave_its_game(a, b, shared):
    b.change(lambda game: with_win(game, 80))
    with a.store() as store:
        game = store.save(played_on(store.take_over(shared), 0))
        a.restore(b)
        for bed in (1, 2):
            game = store.save(played_on(game, bed))
    assert query(a.path, "SELECT steps, won_moves FROM games") == [(game.steps, 80)]


def test_streaks_follow_the_order_in_which_games_began_on_either_computer(a, b):
    for number, (computer, is_won) in enumerate([(a, 1), (b, 0), (a, 1), (b, 1), (a, 1)], 1):
        game = replace(random_game(number, 2), id=10**15 + number)
        computer.save(with_win(game, 70) if is_won else game)
    tally = exchange(a, b)
    assert [game.deal for game in b.played()] == list("12345")
    assert (tally["streak"], tally["best_streak"]) == (3, 3)


def test_games_of_the_first_release_with_one_id_stay_apart_and_go_by_day(a, b):
    for computer, number, deal, day in [(a, 1, 7, 1), (a, 2, 8, 2), (b, 1, 7, 3), (b, 2, 9, 4)]:
        computer.save(replace(random_game(deal, 2), id=number, day=f"2026-01-0{day}"))
    exchange(a, b)
    exchange(a, b)
    assert [game.deal for game in a.played()] == [game.deal for game in b.played()] == list("7879")


@pytest.mark.parametrize("version", range(1, 6))
def test_plain_copies_of_a_file_of_any_format_have_the_same_games(tmp_path, version):
    sample = DATA / f"format-{version}" / "games.sqlite3"
    a, b, untouched = (Computer(tmp_path / name, sample) for name in "abc")
    assert b.restore(a).store == StoreChanges()
    exchange(a, b)
    assert (a.lines(), a.statistics()) == (untouched.lines(), untouched.statistics())


def test_copies_of_an_old_file_tell_going_on_from_forking(tmp_path, a):
    a.save(random_game(2, 3))
    query(a.path, "UPDATE games SET versions = NULL")
    b, c = (Computer(tmp_path / name, a.path) for name in "bc")
    b.change(lambda game: played_on(game, 5, undo=2))
    c.change(lambda game: played_on(game, 0))
    assert a.restore(b).store == StoreChanges(updated=1)
    assert a.restore(c).store == StoreChanges(forked=1)


def test_an_old_backup_does_not_change_which_game_resumes_but_a_newer_one_does(a, b):
    b.save(replace(random_game(1, 2), id=10**15 + 1))
    a.save(replace(random_game(2, 2), id=10**15 + 2))
    a.restore(b)
    b.restore(a)
    for computer in (a, b):
        with computer.store() as store:
            assert [game.deal for game in store.recent()] == ["2", "1"]


def test_days_findings_and_borrowed_games_travel(a, b, shared):
    day = DayRecord(date(2026, 12, 7), "original", "lost", 5, 2)
    with a.store() as here, b.store() as there:
        here.days.save(day)
        there.days.save(day._replace(verdict="unknown", goal=0, home=4))
        here.set_start_verdict(shared, "unknown")
        there.set_start_verdict(shared, "winnable")
        here.save(replace(random_game(3, 2), played_rules=None, borrowed=1))
    exchange(a, b)
    for computer in (a, b):
        with computer.store() as store:
            assert list(store.days.lost().values()) == [day._replace(home=4)]
            assert [game.start_verdict for game in store.played()] == ["winnable"]
            assert sorted(game.borrowed for game in store.recent()) == [0, 1]


def act(computers, who, action, number):
    computer = computers[who]
    if action == "deal":
        computer.save(random_game(1 + number % 2, 2))
    elif action == "move":
        computer.change(lambda game: played_on(game, number, undo=number % 3), number // 3)
    elif action == "win":
        computer.change(lambda game: with_win(game, 60 + number, helped=number % 2), number // 3)
    else:
        computer.restore(computers[(who + 1 + number % 2) % 3])


ACTIONS = st.tuples(
    st.integers(0, 2),
    st.sampled_from(["move", "move", "move", "restore", "restore", "win", "deal"]),
    st.integers(0, 5),
)


@pytest.mark.slow
@settings(max_examples=12)
@given(st.lists(ACTIONS, min_size=8, max_size=20), st.sampled_from([1, 10**15]))
def test_three_computers_agree_whatever_the_order_and_however_often(actions, first_id):
    with tempfile.TemporaryDirectory() as name:
        origin = Computer(Path(name, "origin"))
        origin.save(replace(random_game(1, 3), id=first_id))
        query(origin.path, "UPDATE games SET versions = NULL")
        computers = [Computer(Path(name, each), origin.path) for each in "abc"]
        for action in actions:
            act(computers, *action)
        games = [game for computer in computers for game in computer.played()]
        backups = [computer.backup() for computer in computers]

        outcomes = []
        for number, order in enumerate(permutations(backups)):
            fresh = Computer(Path(name, f"fresh-{number}"))
            for backup in order:
                fresh.restore(backup)
            outcomes.append(fresh.statistics())
        assert outcomes == outcomes[:1] * 6

        a, b, c = computers
        for target, source in [(b, a), (c, b), (a, c), (b, c)]:
            target.restore(source)
        assert a.lines() == b.lines() == c.lines()
        assert a.statistics() == b.statistics() == c.statistics() == outcomes[0]
        assert [game.identity for game in a.played()] == sorted({game.identity for game in games})
        assert {g.identity for g in a.played() if g.is_won and not g.helped} == {
            g.identity for g in games if g.is_won and not g.helped
        }
        before = a.contents()
        for backup in (*backups, b.backup()):
            assert a.restore(backup).store == StoreChanges()
        assert a.contents() == before

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from flowertui.cli import stats
from flowertui.model import format_board, parse_deal
from flowertui.results.statistics import tallies
from flowertui.storage.database import Database, NotSavedError
from flowertui.storage.day_record import DayRecord
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record
from flowertui.storage.schema import FORMAT_VERSION, prepare
from flowertui.storage.settings_file import SettingsFile
from tests.support.cards import DATA
from tests.support.sessions import play, started_session
from tests.support.stores import (
    connected,
    fill,
    locked,
    multiply,
    query,
    random_game,
    saved_steps,
    won_game,
    zeroed,
)
from tests.support.terminal import run

FROZEN = DATA / "format-1"


@pytest.fixture
def path(home):
    return shutil.copy(FROZEN / "games.sqlite3", home / "games.sqlite3")


def test_there_is_a_frozen_sample_of_each_format_version():
    assert all((DATA / f"format-{n}").is_dir() for n in range(1, FORMAT_VERSION + 1))


async def test_games_and_statistics_of_format_1_open_whole(home, path):
    session = await started_session(home, None)
    game, history = session.game, session.game.history
    assert (history.deal.id, game.rules.id, history.state.moves) == ("2", "moon", 3)
    assert (len(history.steps), history.cursor, history.leap) == (6, 4, 6)
    assert (str(game.position.slots[12]), int(session.autosave.record.seconds)) == ("AC", 75)
    assert [r.replay().state.moves for r in session.store.recent()] == [3, 2, 85, 69]
    venus = tallies(session.store.played())["venus"]
    await session.close()
    assert (venus.won, venus.won_with_help, venus.easy, venus.rules_changed) == (
        1,
        1,
        (1, 1),
        (1, 0),
    )


def test_settings_of_format_1_open_whole():
    settings, problems = SettingsFile(FROZEN / "config.toml").load()
    defaults = type(settings)()
    assert problems == []
    assert len([n for n, value in vars(settings).items() if value != getattr(defaults, n)]) == 14


def test_migrating_format_1_adds_empty_columns_and_changes_no_game(path):
    before = query(path, "SELECT * FROM games")
    with closing(GameStore(path)) as store:
        assert (store.notices, store.error) == ([], None)
    assert query(path, "SELECT * FROM games") == [
        (*row, *[None] * 5, 0, None, None) for row in before
    ]
    assert query(path, "PRAGMA user_version") == [(FORMAT_VERSION,)]


def test_migrating_format_1_notes_the_daily_deals_that_it_had_proven_lost(path):
    hopeless = "deal = '20261207', day = '2026-12-07', played_rules = 'original'"
    query(path, f"UPDATE games SET {hopeless}, start_verdict = 'lost' WHERE id = 1")
    with closing(GameStore(path)) as store:
        assert list(store.days.lost().values()) == [
            DayRecord(date(2026, 12, 7), "original", "lost")
        ]


def test_a_migration_that_fails_half_way_leaves_format_1_as_it_was(path):
    query(path, "CREATE TABLE days (in_the_way)")
    before = query(path, "SELECT * FROM games")
    with connected(path) as connection, pytest.raises(sqlite3.OperationalError):
        prepare(connection)
    assert query(path, "SELECT * FROM games") == before
    assert query(path, "PRAGMA user_version") == [(1,)]


def test_format_1_behind_a_lock_is_read_at_once_and_migrated_later(path):
    with locked(path):
        store = GameStore(path)
        assert len(list(store.recent())) == 4
        store.save(random_game(9, 3))
    store.close()
    assert query(path, "PRAGMA user_version") == [(FORMAT_VERSION,)]
    assert query(path, "SELECT count(*) FROM games") == [(5,)]


def test_grades_and_days_of_format_2_open_whole(home):
    path = shutil.copy(DATA / "format-2" / "games.sqlite3", home)
    before = query(path, "SELECT * FROM games")
    with closing(GameStore(home / "games.sqlite3")) as store:
        assert (store.notices, store.error) == ([], None)
        assert [(r.deal, r.grade, r.par) for r in store.played()] == [
            ("20261225", "fierce", 67),
            ("20261207", None, None),
            ("500197", "hard", 94),
        ]
        assert list(store.days.lost().values()) == [
            DayRecord(date(2026, 12, 7), "original", "lost", 1, 1)
        ]
    assert [row[: len(before[0])] for row in query(path, "SELECT * FROM games")] == before


@pytest.mark.parametrize("sample", ["format-1", "format-2"])
@pytest.mark.parametrize("is_damaged", [False, True])
def test_help_in_an_earlier_format_passes_to_the_cards(home, sample, is_damaged):
    path = Path(shutil.copy(DATA / sample / "games.sqlite3", home))
    games = query(path, "SELECT board, max(helped) FROM games GROUP BY board")
    if is_damaged:
        path.write_bytes(bytes(100) + path.read_bytes()[100:])
    with closing(GameStore(path)) as store:
        assert [(board, board in store.helped_boards) for board, _ in games] == games
    assert any(helped for _, helped in games)


@pytest.mark.parametrize("is_damaged", [False, True])
def test_help_and_ranked_wins_of_format_3_open_whole(home, is_damaged):
    path = Path(shutil.copy(DATA / "format-3" / "games.sqlite3", home))
    if is_damaged:
        path.write_bytes(bytes(100) + path.read_bytes()[100:])
    with closing(GameStore(path)) as store:
        played = [(r.deal, r.won_seconds, r.ranked_seconds) for r in store.played()]
        assert played == [("20261225", None, None), ("20261225", 40, 100), ("3", None, None)]
        boards = [format_board(parse_deal(deal).position) for deal in ("2", "3")]
        assert [board in store.helped_boards for board in boards] == [True, False]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_shortest_wins_of_format_4_open_whole(home, is_damaged):
    path = Path(shutil.copy(DATA / "format-4" / "games.sqlite3", home))
    if is_damaged:
        path.write_bytes(bytes(100) + path.read_bytes()[100:])
    with closing(GameStore(path)) as store:
        assert [(r.deal, r.shortest_known, r.shortest_at_least) for r in store.played()] == [
            ("2", 62, 62),
            ("3", 61, 61),
            ("6", 99, 89),
            ("4", None, None),
        ]
        assert tallies(store.played())["venus"].waste.recent == [0, 2]


@pytest.mark.parametrize("is_damaged", [False, True])
def test_borrowed_games_and_forks_of_format_5_open_whole(home, is_damaged):
    path = Path(shutil.copy(DATA / "format-5" / "games.sqlite3", home))
    versions = query(path, "SELECT versions FROM games")
    if is_damaged:
        path.write_bytes(bytes(100) + path.read_bytes()[100:])
    with closing(GameStore(path)) as store:
        recent = [(r.deal, r.moves, r.borrowed) for r in store.recent()]
        assert recent == [("easy-1", 85, 1), ("2", 5, 0), ("2", 3, 0)]
        assert [r.deal for r in store.played()] == ["2"]
    assert query(path, "SELECT versions FROM games") == versions


def test_a_borrowed_game_is_saved_but_never_has_a_result(home):
    history = won_game(1).replay()
    borrowed = replace(Record.new(history, date(2026, 1, 1)), borrowed=1).updated(history, 9)
    assert (borrowed.finished, borrowed.played_rules, borrowed.won_moves) == (1, None, None)
    with closing(GameStore()) as store:
        saved = store.save(borrowed)
        assert list(store.recent()) == [saved]
        assert (store.played(), store.tries_of("easy-1"), store.has_played()) == ([], [], False)


def test_settings_of_format_2_open_whole():
    settings, problems = SettingsFile(DATA / "format-2" / "config.toml").load()
    assert (settings.rules, settings.difficulty, problems) == ("original", "gentle", [])


async def test_a_store_from_a_newer_version_is_left_untouched(home, path):
    query(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    session = await started_session(home)
    play(session, "AC-f")
    assert "from a newer flowertui" in session.messages.lines[0]
    assert (session.autosave.is_saving, list(session.switcher.other_games())) == (False, [])
    await session.close()
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


@pytest.mark.slow
def test_in_a_read_only_folder_the_game_resumes_and_plays_on(home, path):
    path.chmod(0o444)
    home.chmod(0o555)
    result = run("--plain", "ah-f\nautoplay on\n", bound_by_modes=True)
    home.chmod(0o755)
    assert result.returncode == 0
    assert "Not saving: cannot write to" in result.stdout
    assert "Not saving this setting" in result.stdout
    assert "Moves 4" in result.stdout
    assert "Deal 2 was not saved at 4 moves" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("side", ["-shm", "-wal"])
@pytest.mark.parametrize("is_ours", [True, False])
def test_a_read_only_side_file_does_not_stop_the_saving(home, path, side, is_ours):
    blocker = home / f"games.sqlite3{side}"
    with connected(path) as connection:
        connection.execute("UPDATE games SET seconds = 99")
        left = {file: file.read_bytes() for file in home.glob("games.sqlite3*")}
    for file, data in left.items():
        file.write_bytes(data)
    blocker.chmod(0o444)
    if not is_ours:
        if os.geteuid():
            pytest.skip("only root can give a file away")
        os.chown(blocker, 1, 1)
    result = run("--plain --deal 2 --new", "ac-f\n", bound_by_modes=True)
    assert "Not saving" not in result.stdout + result.stderr
    assert saved_steps(path)[-1] == "AC-f"
    assert query(path, "SELECT seconds FROM games WHERE id = 1") == [(99,)]


def test_a_folder_in_the_place_of_the_file_is_named_and_left(home, capsys):
    (home / "games.sqlite3").mkdir()
    assert stats.run([]) == 0
    assert "it is not a file" in capsys.readouterr().err
    assert (home / "games.sqlite3").is_dir()


def test_a_linked_store_stays_linked_when_it_is_salvaged(home, path):
    target = path.rename(home / "elsewhere")
    target.write_bytes(zeroed(target.read_bytes(), 1))
    path.symlink_to(target)
    GameStore(path).close()
    assert (path.is_symlink(), len(saved_steps(target))) == (True, 4)


async def test_an_overlong_game_is_refused_by_name_and_left_as_it_is(home, path):
    query(path, "UPDATE games SET steps = replace(hex(zeroblob(999999)), '00', '=moon ')")
    session = await started_session(home, None)
    assert "its moves take over 500,000 characters" in session.messages.lines[0]
    await session.close()
    assert query(path, "SELECT length(steps) FROM games WHERE id = 1") == [(6 * 999999,)]


def test_a_game_is_never_saved_too_long_to_reopen(path):
    with closing(GameStore(path)) as store:
        record = store.save(random_game(7, 3))
        store.save(replace(record, steps="=moon " * 99_999))
        assert "over 500,000 characters" in str(store.error_for(record))
        assert (store.has_pending, len(store.unsaved())) == (False, 1)
    assert saved_steps(path)[-1] == record.steps


@pytest.mark.parametrize(
    "nonsense",
    ["seconds = 1e300", "seconds = -1", "day = '0001-01-01'", "moves = 'x'", "steps = x'00'"],
)
def test_a_row_that_is_no_game_is_passed_over(path, nonsense):
    query(path, f"UPDATE games SET {nonsense} WHERE id = 1")
    with closing(GameStore(path)) as store:
        assert len(list(store.recent())) == 3


async def test_the_recent_list_is_in_order_and_bounded_and_older_games_still_resume(home):
    fill(path := home / "games.sqlite3", 10)
    multiply(path, 1000)
    query(path, "UPDATE games SET touched = touched / 7")  # ties must not hide a game
    with closing(GameStore(path)) as store:
        oldest = store.save(random_game(77, 3))
    query(path, f"UPDATE games SET touched = -1 WHERE id = {oldest.id}")
    session = await started_session(home, new=True)
    wins = [n for n in range(1000, 0, -1) if n % 5 == 4]
    wanted = [n for n in range(1000, 0, -1) if n not in wins[20:]]
    assert [record.id for record in session.switcher.recent_games()] == wanted[:500]
    assert session.switcher.resume(parse_deal("77"))
    await session.close()


@pytest.mark.parametrize(
    ("max_bytes", "free_bytes", "cause"),
    [
        (4 << 20, 1 << 30, "the host's disk is full"),
        (1 << 16, 0, "the host's disk is full"),
        (1 << 16, 1 << 30, "your games fill the room"),
    ],
)
def test_a_hosts_full_disk_is_told_from_a_players_full_share(
    home, monkeypatch, max_bytes, free_bytes, cause
):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free_bytes))

    def overfill(connection):
        connection.execute("PRAGMA max_page_count = 1")
        connection.execute("INSERT INTO helped_boards VALUES (zeroblob(100000))")

    database = Database(home / "games.sqlite3", print, max_bytes)
    with closing(database), pytest.raises(NotSavedError, match=cause):
        database.write(overfill)

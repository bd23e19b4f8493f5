"""Damage costs only the games that it touched."""

import random
import shutil
import subprocess
from contextlib import closing

import pytest

from flowertui.cli import stats
from flowertui.results.report import statistics_lines
from flowertui.storage import database
from flowertui.storage.games import GameStore
from tests.support.cards import DATA
from tests.support.sessions import play, started_session
from tests.support.stores import (
    PAGE,
    connected,
    fill,
    pages_of,
    query,
    save_game,
    saved_steps,
    zeroed,
)
from tests.support.terminal import FLOWERTUI, run

GAMES = 30
EVERYTHING = "SELECT * FROM games"


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    fill(path := tmp_path_factory.mktemp("good") / "games.sqlite3", GAMES, long_games=1)
    return path


@pytest.fixture
def path(home, good):
    return shutil.copy(good, home / "games.sqlite3")


def set_aside(path):
    return sorted(path.parent.glob("*.damaged-????????-?"))


def zero_first(path, kind):
    """Returns how many games lay on that page."""
    page, own = next((n, own) for n, (found, own) in pages_of(path).items() if found == kind)
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
    return len(own)


@pytest.mark.slow
def test_each_zeroed_page_costs_its_own_games_and_the_file_is_kept(path, good):
    games = query(good, EVERYTHING)
    for page, (_, own) in pages_of(good).items():
        path.write_bytes(damaged := zeroed(good.read_bytes(), page))
        GameStore(path).close()
        assert query(path, EVERYTHING) == [game for game in games if game[0] not in own], page
        (aside,) = set_aside(path)
        assert aside.read_bytes() == damaged
        aside.unlink()


@pytest.mark.parametrize(
    "command", ["stats", "stats --json", pytest.param("--plain", marks=pytest.mark.slow)]
)
def test_whichever_command_opens_the_file_says_how_many_were_carried_over(path, command, capsys):
    lost = zero_first(path, "games")
    if command == "--plain":
        said = run(command).stdout
    else:
        stats.run(command.split()[1:])
        said = capsys.readouterr().err
    assert f"{GAMES - lost} games carried over" in said
    assert str(*set_aside(path)) in said
    assert len(saved_steps(path)) == GAMES - lost


@pytest.mark.parametrize(
    ("at", "scribble"), [(0, b"x" * 100), (16, b"\x20"), (18, b"\x09"), (24, b"\xff" * 76)]
)
def test_a_spoiled_header_costs_nothing(path, good, at, scribble):
    data = path.read_bytes()
    path.write_bytes(data[:at] + scribble + data[at + len(scribble) :])
    GameStore(path).close()
    assert query(path, EVERYTHING) == query(good, EVERYTHING)


def test_a_file_cut_short_keeps_the_games_before_the_cut(path, good):
    pages = pages_of(good)
    last = max(page for page, (kind, _) in pages.items() if kind == "games")
    path.write_bytes(path.read_bytes()[: (last - 1) * PAGE + 5])
    GameStore(path).close()
    lost = set().union(*(own for page, (_, own) in pages.items() if page >= last))
    assert len(saved_steps(path)) == GAMES - len(lost) > 0


def test_an_empty_file_is_reported_once(home):
    (home / "games.sqlite3").touch()
    with closing(GameStore()) as store:
        assert ["was empty" in notice for notice in store.notices] == [True]
    with closing(GameStore()) as store:
        assert store.notices == []


@pytest.mark.parametrize("damage", ["emptied", "header", "index"])
def test_steps_that_a_kill_left_in_the_log_are_carried_over_too(home, path, damage):
    page = next(n for n, (kind, _) in pages_of(path).items() if kind == "index")
    with connected(path) as connection:
        for seconds in (1, 2, 3):
            connection.execute(f"UPDATE games SET seconds = {seconds} WHERE finished")
        data, log = path.read_bytes(), (home / "games.sqlite3-wal").read_bytes()
    path.write_bytes({"emptied": b"", "header": zeroed(data, 1)}.get(damage, zeroed(data, page)))
    (home / "games.sqlite3-wal").write_bytes(log)
    GameStore(path).close()
    assert query(path, "SELECT seconds FROM games WHERE finished") == [(3,)] * (GAMES // 5)


@pytest.mark.parametrize("kind", ["games", "index", "interior", "rest of a long game"])
async def test_damage_in_a_file_too_large_to_check_first_is_still_found(
    home, path, kind, monkeypatch
):
    monkeypatch.setattr(database, "MAX_BYTES_CHECKED_ON_OPEN", 0)
    lost = zero_first(path, kind)
    session = await started_session(home, "2", "venus", new=True)
    play(session, "AC-f")
    await session.close()
    assert ["carried over" in message for message in session.messages.lines] == [True]
    assert len(saved_steps(path)) == GAMES - lost + 1


async def test_damage_met_by_a_read_in_mid_run_is_salvaged_at_once(home, path, monkeypatch):
    monkeypatch.setattr(
        database, "MAX_BYTES_CHECKED_ON_OPEN", 0
    )  # so that no page is in SQLite's cache
    session = await started_session(home, new=True)
    lost = zero_first(path, "games")
    assert len(session.store.played()) == GAMES - lost
    assert "carried over" in session.messages.lines[0]
    await session.close()


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["a page zeroed", "scribbled over", "emptied", "moved away"])
async def test_a_running_game_saves_into_the_store_that_another_copy_put_there(
    launch, home, path, fate
):
    game = launch("--plain --deal 2 --new")
    game.send("ac-f\r")
    game.expect("Moves 1")
    query(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    if fate == "a page zeroed":
        zero_first(path, "games")
    elif fate == "moved away":
        path.rename(path.with_name("elsewhere"))
    else:
        path.write_bytes(b"" if fate == "emptied" else b"x" * 9999)
    await save_game(home, "AH-f", new=True)
    game.send("ad-f\r")
    game.expect("Moves 2")
    assert saved_steps(path)[-2:] == ["AC-f AD-f", "AH-f"]


@pytest.mark.slow
def test_of_copies_that_start_at_once_only_one_sets_the_file_aside(path):
    lost = zero_first(path, "games")
    command = [*FLOWERTUI, "--plain", "--deal", "2", "--new"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "text": True}
    for copy in [subprocess.Popen(command, **pipes) for _ in range(4)]:
        copy.communicate("ac-f\n")
    assert (len(set_aside(path)), len(saved_steps(path))) == (1, GAMES - lost + 4)


@pytest.mark.slow
def test_a_salvage_that_fails_leaves_the_file_in_place_and_its_games_in_view(home, path):
    lost = zero_first(path, "games")
    damaged = path.read_bytes()
    home.chmod(0o555)
    result = run("--plain --new", "recent\n", bound_by_modes=True)
    home.chmod(0o755)
    assert f"recent {GAMES - lost}:" in result.stdout
    assert (path.read_bytes(), set_aside(path)) == (damaged, [])


def test_a_store_without_its_table_is_set_aside(path):
    query(path, "ALTER TABLE games RENAME TO other")
    with closing(GameStore(path)) as store:
        assert (len(set_aside(path)), len(store.played())) == (1, GAMES)


@pytest.mark.slow
async def test_no_damage_raises(home, path):
    data, rng = (DATA / "format-1" / "games.sqlite3").read_bytes(), random.Random(5)
    used = [n for n, byte in enumerate(data) if byte]
    for _ in range(30):
        damaged = bytearray(data)
        for at in rng.sample(used, rng.choice([1, 3, 30])):
            damaged[at] = rng.randrange(256)
        path.write_bytes(damaged)
        session = await started_session(home, None)
        for record in list(session.switcher.other_games()):
            session.switcher.reopen(record)
        assert statistics_lines(session.store.played(), session.today())
        await session.close()
        assert session.store.unsaved() == []

"""A lock or a full disk stops nothing, and what could not be saved is never dropped in silence."""

import asyncio
import os
import resource
import sqlite3
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from flowertui.model import format_board, parse_deal
from flowertui.model.history import Step
from flowertui.results.backfill import BACKFILL_SECONDS, backfill_verdicts
from flowertui.storage.database import Timeouts
from flowertui.storage.exit_notes import read_note
from flowertui.storage.lock import file_lock
from tests.support.cards import moves
from tests.support.sessions import play, started_session
from tests.support.solvers import InlineSolver
from tests.support.stores import fill, locked, query, save_game, saved_steps
from tests.support.terminal import FLOWERTUI, run
from tests.support.waiting import until

NO_ROOM = ["sh", "-c", 'ulimit -S -f 0; exec "$@"', "sh", *FLOWERTUI]
needs_prlimit = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")


@pytest.fixture
def path(home):
    fill(home / "games.sqlite3", 0)
    return home / "games.sqlite3"


@pytest.fixture
def connections(path, monkeypatch):
    """The connections that are made to the store's file from here on."""
    made = []
    connect = sqlite3.connect

    def record(file, **options):
        connection = connect(file, **options)
        if file == path.resolve():
            made.append(connection)
        return connection

    monkeypatch.setattr(sqlite3, "connect", record)
    return made


def make_room(game):
    resource.prlimit(
        game.process.pid, resource.RLIMIT_FSIZE, resource.getrlimit(resource.RLIMIT_FSIZE)
    )


def last_words(game):
    game.wait_for_exit()
    return game.output.decode().rpartition("flowertui: ")[2].splitlines()[0]


@pytest.mark.slow
def test_the_game_is_saved_after_a_lock_with_no_further_key(launch, path):
    game = launch("--deal 2")
    with locked(path):
        game.send("1f3f")
        game.expect(r"(?s)(?=.*Not saving).*Moves 2\b")
    game.wait_for(lambda: saved_steps(path) == ["AC-f AH-f"])
    game.wait_for(lambda: "Not saving" not in game.text)


async def test_only_the_first_save_waits_for_a_lock(home, path, connections):
    session = await started_session(home)
    statements = []
    connections[-1].set_trace_callback(statements.append)
    with locked(path):
        play(session, "AC-f AH-f AD-f")
    timeouts = [
        int(statement.split()[-1]) for statement in statements if "busy_timeout" in statement
    ]
    assert [timeout > 0 for timeout in timeouts] == [True, False, False]
    await session.close()


async def test_one_timer_retries_until_saving_works_and_none_outlives_it(home, path, monkeypatch):
    session = await started_session(home)
    timers = []

    def call_later(_seconds, callback):
        timers.append(callback)
        return Mock(asyncio.TimerHandle)

    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "call_later", call_later)
        with locked(path):
            play(session, "AC-f AH-f")
            timers.pop()()
            assert (session.autosave.is_saving, len(timers)) == (False, 1)
        timers.pop()()
    assert (list(session.messages.lines), timers) == (["Saving again"], [])
    assert saved_steps(path) == ["AC-f AH-f"]
    await session.close()


@pytest.mark.slow
@pytest.mark.parametrize("lock", ["write", "exclusive", "another copy's file lock"])
async def test_a_game_resumed_behind_a_lock_is_saved_in_its_own_row(home, path, lock, monkeypatch):
    monkeypatch.setattr("flowertui.storage.database.OPENING_TIMEOUTS", Timeouts(0, 0))
    await save_game(home, "AC-f")
    holder = {"write": locked(path), "exclusive": locked(path, exclusively=True)}
    with holder.get(lock, file_lock(path, 0)):
        session = await started_session(home, None)
        play(session, "AH-f")
        assert not session.autosave.is_saving
    await until(lambda: session.autosave.is_saving)
    assert saved_steps(path) == ["AC-f AH-f"]
    await session.close()


async def test_a_game_resumed_behind_a_lock_never_overwrites_anothers_later_moves(home, path):
    first = await started_session(home)
    play(first, "AC-f")
    with locked(path):
        second = await started_session(home)
        play(second, "AH-f")
    play(first, "AD-f")
    await second.close()
    await first.close()
    assert saved_steps(path) == ["AC-f AD-f"]
    assert [game.record.steps for game in second.store.unsaved()] == ["AC-f AH-f"]


@pytest.mark.slow
async def test_games_left_while_not_saving_can_be_reopened_and_are_saved_once(home, path):
    with locked(path):
        session = await started_session(home)
        play(session, "AC-f")
        session.switcher.restart()
        assert "Deal 2 is not saved yet" in session.messages.lines[-1]
        play(session, "AH-f")
        session.switcher.start(parse_deal("3"))
        assert [record.steps for record in session.switcher.recent_games()] == ["AH-f", "AC-f"]
        assert len(session.store.played()) == 2
        session.switcher.reopen_recent("2")
        play(session, "AD-f")
        session.switcher.start(parse_deal("4"))
    await until(lambda: session.autosave.is_saving)
    session.switcher.undo()
    play(session, "AH-f")
    await session.close()
    assert query(path, "SELECT steps FROM games") == [("AC-f AD-f AH-f",), ("AH-f",)]


async def test_quitting_makes_a_last_try(home, path):
    session = await started_session(home)
    with locked(path):
        play(session, "AC-f")
    await session.close()
    assert (saved_steps(path), session.store.unsaved()) == (["AC-f"], [])


async def test_a_taken_over_game_is_reported_only_for_moves_made_since(home, path):
    old = await started_session(home)
    play(old, "AC-f")
    new = await started_session(home)
    old.autosave.save_clock()
    assert (old.autosave.is_taken_over, old.store.unsaved()) == (True, [])
    play(old, "AH-f")
    old.switcher.reopen_recent("1")
    assert old.autosave.is_saving
    await old.close()
    await new.close()
    assert [game.record.steps for game in old.store.unsaved()] == ["AC-f AH-f"]


@pytest.mark.slow
def test_q_while_not_saving_says_what_was_lost(launch, path):
    game = launch("--deal 2")
    with locked(path):
        game.send("1f3f")
        game.expect(r"Moves 2\b")
        game.send("q")
        line = last_words(game)
    assert line.startswith("Deal 2 was not saved at 2 moves: cannot write to")
    assert line.endswith("AC-f AH-f | flowertui --plain --new --deal 2 --rules venus")


@pytest.mark.slow
@pytest.mark.parametrize("start", ["--deal 2", "--board {home}/board"])
def test_the_line_on_exit_replays_every_game_that_was_not_saved(home, path, start):
    (home / "board").write_text(format_board(parse_deal("2").position))
    typed = "ac-f\nrules master\nah-f\nad-f\nundo\nrestart\nah-f\nautoplay on\n"
    with locked(path):
        result = run(f"--plain {start.format(home=home)}", typed)
    assert (len(result.stderr.splitlines()), saved_steps(path)) == (2, [])
    bin_first = f"{Path(FLOWERTUI[0]).parent}:{os.environ['PATH']}"
    for line in result.stderr.splitlines():
        command = line.partition("To replay it: ")[2]
        env = os.environ | {"PATH": bin_first, "TMPDIR": str(home)}
        subprocess.run(command, shell=True, check=True, env=env, capture_output=True)
    assert saved_steps(path) == ["AC-f =master AH-f", "AH-f"]


@pytest.mark.slow
def test_after_a_dropped_link_the_next_run_says_what_was_not_saved(launch, path):
    game = launch("--deal 2")
    with locked(path):
        game.send("1f")
        game.expect(r"Moves 1\b")
        game.hang_up()
        game.process.wait()
    assert "Deal 2 was not saved at 1 move" in run("--plain").stderr
    assert read_note() == []


@pytest.mark.slow
@needs_prlimit
@pytest.mark.parametrize("earlier", [[], ["AC-f"]])
async def test_saving_resumes_when_a_disk_that_was_full_at_the_start_has_room(
    launch, home, earlier
):
    for move in earlier:
        await save_game(home, move)
    game = launch("--deal 2", command=NO_ROOM)
    game.send("3f")
    game.expect(rf"(?s)(?=.*Not saving).*Moves {len(earlier) + 1}\b")
    make_room(game)
    game.wait_for(lambda: "Not saving" not in game.text)
    assert saved_steps(home / "games.sqlite3") == [" ".join([*earlier, "AH-f"])]
    assert list(home.glob("*.damaged-*")) == []


@pytest.mark.slow
async def test_a_disk_that_fills_up_in_play_is_caught_up_with(home, path, connections):
    session = await started_session(home, "2", "master")
    connection = connections[-1]
    connection.execute("PRAGMA max_page_count = 1")  # SQLite's own way to run out of room
    for move in moves("AC-2 AC-1 " * 599):  # a history that outgrows its page
        session.game.history.push(Step((move,)))
    play(session, "AC-2 AC-1")
    assert "disk is full" in session.messages.lines[-1]
    connection.execute("PRAGMA max_page_count = 10000")
    await until(lambda: session.autosave.is_saving)
    assert query(path, "SELECT moves FROM games") == [(1200,)]
    await session.close()


@pytest.mark.slow
@needs_prlimit
def test_a_failed_export_leaves_nothing_in_the_way_of_the_next(launch, home):
    game = launch("--plain --deal 2", command=NO_ROOM)
    game.send("export out.txt\r")
    game.expect("out.txt: File too large")
    assert not (home / "out.txt").exists()
    make_room(game)
    game.send("export out.txt\rquit\r")
    game.wait_for_exit()
    assert (home / "out.txt").read_text() == format_board(parse_deal("2").position)


async def test_checking_starts_is_bounded_by_default_and_carries_on_next_time(home, monkeypatch):
    class Stalling(InlineSolver):
        asked = 0

        async def solve(self, request):
            self.asked += 1
            if self.asked == 3:
                bounds[-1].reschedule(0)
                await asyncio.Event().wait()
            return await super().solve(request)

    def timeout(seconds, real=asyncio.timeout):
        assert seconds == BACKFILL_SECONDS
        bounds.append(real(None))
        return bounds[-1]

    fill(home / "games.sqlite3", 4)
    query(home / "games.sqlite3", "UPDATE games SET start_verdict = NULL")
    session, solver, bounds = await started_session(home), Stalling(), []
    monkeypatch.setattr(asyncio, "timeout", timeout)
    for unchecked in (2, 0):
        await backfill_verdicts(session.store, solver)
        assert len(list(session.store.unchecked())) == unchecked
    await session.close()

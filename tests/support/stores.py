"""Stores to test with, and ways to look into them that do not go through the game's own code."""

import random
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date, timedelta

from flowertui.model import MASTER, VENUS, Move, Target, parse_deal
from flowertui.model.history import History, Step
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record
from tests.support.sessions import play, started_session

PAGE = 4096


def random_game(deal, steps):
    """Return a record of random moves. Under Master's rules they never run out."""
    history, rng = History(parse_deal(str(deal)), MASTER), random.Random(deal)
    for _ in range(steps):
        beds = history.state.position.beds
        source = rng.choice([n for n, bed in enumerate(beds) if bed])
        target = rng.choice([n for n, bed in enumerate(beds) if n != source and len(bed) < 12])
        history.push(Step((Move(beds[source][-1], Target(target)),)))
    return Record.new(history, date(2026, 1, 1)).updated(history, 61.5)


def won_game(deal):
    history = History(parse_deal(f"easy-{deal}"), VENUS)
    for move in history.deal.line:
        history.push(Step((move,)))
    return Record.new(history, date(2026, 1, 1)).updated(history, 300.0)


def fill(path, games, long_games=0):
    """Save games as play does: each grows in its row, so the file has free space too."""
    with closing(GameStore(path)) as store:
        for number in range(1, games + 1):
            begun = store.save(random_game(number, 1))
            length = 2500 if number <= long_games else 2 + number % 90
            record = won_game(number) if number % 5 == 0 else random_game(number, length)
            store.save(replace(record, id=begun.id))
            store.set_start_verdict(begun, "winnable")


async def save_game(home, moves, deal="2", rules=None, *, new=False):
    """Play some moves in a session of their own, and quit."""
    session = await started_session(home, deal, rules, new=new)
    play(session, moves)
    await session.close()


def multiply(path, games):
    """Copy the store's games until there are `games`: ten a day, one of them the daily deal."""
    with connected(path) as connection:
        cursor = connection.execute("SELECT * FROM games")
        names = [column[0] for column in cursor.description]
        samples = [dict(zip(names, row, strict=True)) for row in cursor]
        connection.executescript("BEGIN; DELETE FROM games")
        for number in range(1, games + 1):
            row, day = samples[number % len(samples)], date(2000, 1, 1) + timedelta(number // 10)
            row = {**row, "id": number, "touched": number, "day": day.isoformat()}
            if row["finished"]:
                row["deal"] = f"{day:%Y%m%d}" if number % 10 == 4 else str(number)
            connection.execute(f"INSERT INTO games VALUES (:{', :'.join(names)})", row)
        connection.execute("COMMIT")


def connected(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def query(path, statement):
    with connected(path) as connection:
        return connection.execute(statement).fetchall()


def saved_steps(path):
    rows = query(path, "SELECT steps FROM games WHERE steps != '' ORDER BY id")
    return [steps for (steps,) in rows]


@contextmanager
def locked(path, *, exclusively=False):
    with connected(path) as connection:
        if exclusively:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        connection.execute("BEGIN IMMEDIATE")
        yield


def zeroed(data, page):
    return data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :]


def pages_of(path):
    """Return the kind of each page, and the IDs of the games on it, by SQLite's own account."""
    ids = [row_id for (row_id,) in query(path, "SELECT id FROM games ORDER BY id")]
    pages = {n: ("free", set()) for n in range(1, path.stat().st_size // PAGE + 1)}
    on_leaf = []
    listing = "SELECT pageno, name, pagetype, ncell, path FROM dbstat ORDER BY name, path"
    for page, name, kind, cells, way in query(path, listing):
        if name != "games":
            pages[page] = ("header or schema" if name.startswith("sqlite_") else "index", set())
        elif kind == "internal":
            pages[page] = ("interior", set())
        elif kind == "leaf":
            on_leaf, ids = ids[:cells], ids[cells:]
            pages[page] = ("games", set(on_leaf))
        else:
            cell = int(way.rpartition("/")[2].partition("+")[0], 16)
            pages[page] = ("rest of a long game", {on_leaf[cell]})
    return pages

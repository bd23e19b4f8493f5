"""Measures how fast a host's board opens when it holds a year of 100 players' wins.

    python -m benchmarks.board [--players N] [--days N] [--runs N]

Every player wins every day under all four rule sets. One of them, whose saved games hold all those
wins, plays the real game, hosted, in a pseudo-terminal. Prints its table for docs/performance.md.
"""

import argparse
import os
import random
import select
import statistics
import string
import tempfile
import time
import timeit
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import pyte

from flowertui.hosting.folder import HostFolder
from flowertui.model import parse_deal
from flowertui.model.history import History
from flowertui.model.rules import RULE_SETS
from flowertui.results.standings import day_tables, month_tables
from flowertui.storage.games import GameStore
from flowertui.storage.leaderboard import Leaderboard
from flowertui.storage.leaderboard_file import transaction
from flowertui.storage.record import Record
from tests.support.terminal import FLOWERTUI, Terminal

QUIET_SECONDS = 0.5
CODE_LENGTH = 110  # of a usual win; opening the board reads no code, so any letters do


def fill(path, players, days, rng):
    """Write a board on which everybody has won everything."""
    keys = [f"SHA256:{''.join(rng.choices(string.ascii_letters, k=43))}" for _ in range(players)]
    keys[0] = "everyone"  # the player of `--hosted` with no folder
    tables = [(str(date.today() - timedelta(n)), r) for n in range(days)[::-1] for r in RULE_SETS]
    with transaction(path) as board:
        for number, key in enumerate(keys):
            name = f"Player {number}"
            board.execute("INSERT INTO names VALUES (?, ?, ?)", (key, name, name.casefold()))
            board.execute("INSERT INTO consents VALUES (?, 1)", (key,))
        for day, rules in tables:
            board.execute("INSERT INTO shortest_wins VALUES (?, ?, 70, 68)", (day, rules))
            wins = [
                (day, rules, key, rng.randrange(70, 140), rng.uniform(90, 900), "x" * CODE_LENGTH)
                for key in keys
            ]
            board.executemany("INSERT INTO wins VALUES (?, ?, ?, ?, ?, ?)", wins)
    return len(tables) * players


def save_wins(path, days):
    """Save one player's results of those days, which the calendar and the streak are read from."""
    with closing(GameStore(path)) as store:
        for day in (date.today() - timedelta(n) for n in range(days)):
            for rules in RULE_SETS.values():
                game = Record.new(History(parse_deal("daily", day), rules), day)
                won = {"won_moves": 90, "won_seconds": 300.0, "ranked_seconds": 300.0}
                store.save(replace(game, played_rules=rules.id, finished=1, **won), touch=True)


def time_to_read(read):
    """Time a function that reads the board's tables, in ms."""
    return 1000 * statistics.median(timeit.repeat(read, number=1))


def time_to_open(game, command):
    """Type a command, and time it from Enter until the bytes come that complete the screen.

    They are decoded only afterwards, since the terminal's emulator is slow and is not the game.
    """
    game.send(f":{command}")
    game.drain(QUIET_SECONDS)
    began, arrivals = time.perf_counter(), []
    game.send("\r")
    while select.select([game.fd], [], [], QUIET_SECONDS)[0]:
        arrivals.append((os.read(game.fd, 65536), time.perf_counter()))
    stream, screens = pyte.ByteStream(game.screen), []
    for data, when in arrivals:
        stream.feed(data)
        screens.append((game.text, when))
    assert "Player" in game.text and "Tab calendar" in game.text, game.text
    ended = next(when for text, when in screens if text == game.text)
    game.send("q")
    game.drain(QUIET_SECONDS)
    return 1000 * (ended - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--runs", type=int, default=31)
    options = parser.parse_args()
    today = date.today()
    last_month = today.replace(day=1) - timedelta(1)
    with tempfile.TemporaryDirectory() as home:
        path = HostFolder(Path(home)).leaderboard
        wins = fill(path, options.players, options.days, random.Random(1))
        save_wins(Path(home, "games.sqlite3"), options.days)
        board = Leaderboard(path, None)
        views = {
            "today's board": ("board", partial(day_tables, board, today)),
            "a whole month's standings": (
                f"board {last_month:%Y-%m}",
                partial(month_tables, board, last_month),
            ),
        }
        print(f"{wins:,} wins in {path.stat().st_size / 2**20:.0f} MB")
        print("| ms | reading and ranking | Enter to the screen: median | first | most |")
        for label, (command, read) in views.items():
            with Terminal([*FLOWERTUI, "--hosted", "--no-animation"], Path(home)) as game:
                game.expect("won today's deal")
                waits = [time_to_open(game, command) for _ in range(options.runs)]
            figures = time_to_read(read), statistics.median(waits), waits[0], max(waits)
            print(f"| {label} | {' | '.join(f'{figure:.0f}' for figure in figures)} |")


if __name__ == "__main__":
    main()

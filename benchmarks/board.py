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
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pyte

from flowertui.hosting.folder import HostFolder
from flowertui.model import parse_deal
from flowertui.model.history import History
from flowertui.model.rules import RULE_SETS
from flowertui.storage.games import GameStore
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


def clocks(game):
    """Return the time, and the processor time that the game's main thread has used, in ms."""
    nanoseconds, *_ = Path(f"/proc/{game.process.pid}/schedstat").read_text().split()
    return 1000 * time.perf_counter(), int(nanoseconds) / 1e6


def time_to_open(game, command):
    """Type a command, and time it from Enter until the bytes come that complete the screen.

    They are decoded only afterwards, since the terminal's emulator is slow and is not the game.
    """
    game.send(f":{command}")
    game.drain(QUIET_SECONDS)
    began, arrivals = clocks(game), []
    game.send("\r")
    while select.select([game.fd], [], [], QUIET_SECONDS)[0]:
        arrivals.append((os.read(game.fd, 65536), clocks(game)))
    stream, screens = pyte.ByteStream(game.screen), []
    for data, when in arrivals:
        stream.feed(data)
        screens.append((game.text, when))
    assert "Player" in game.text and "Tab calendar" in game.text, game.text
    ended = next(when for text, when in screens if text == game.text)
    game.send("q")
    game.drain(QUIET_SECONDS)
    return ended[0] - began[0], ended[1] - began[1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    last_month = date.today().replace(day=1) - timedelta(1)
    commands = {"today's board": "board", "a whole month's standings": f"board {last_month:%Y-%m}"}
    with tempfile.TemporaryDirectory() as home:
        path = HostFolder(Path(home)).leaderboard
        wins = fill(path, options.players, options.days, random.Random(1))
        save_wins(Path(home, "games.sqlite3"), options.days)
        print(f"{wins:,} wins in {path.stat().st_size / 2**20:.0f} MB")
        print("| Enter to the Daily screen, ms | first | median | most | processor time, median |")
        for label, command in commands.items():
            with Terminal([*FLOWERTUI, "--hosted", "--no-animation"], Path(home)) as game:
                game.expect("won today's deal")
                runs = [time_to_open(game, command) for _ in range(options.runs)]
            waits, used = zip(*runs, strict=True)
            figures = waits[0], statistics.median(waits), max(waits), statistics.median(used)
            print(f"| {label} | {' | '.join(f'{figure:.0f}' for figure in figures)} |")


if __name__ == "__main__":
    main()

"""Measures how the store survives damage and `kill -9`, and how its speed scales.

    python -m benchmarks.store [pages] [scale] [kills] [--kills N] [--seed N]

Prints its tables for docs/performance.md, and exits with 1 if a game or a move was lost.
"""

import argparse
import asyncio
import math
import random
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from datetime import date
from pathlib import Path

from flowertui.model import MASTER, VENUS, Move, Target, parse_deal, parse_rules
from flowertui.results import summaries
from flowertui.results.report import statistics_lines
from flowertui.storage.games import GameStore
from tests.support.sessions import new_session
from tests.support.stores import fill, multiply, pages_of, query, zeroed
from tests.support.terminal import FLOWERTUI, Terminal

GAMES = 200
LONG_GAMES = 3
LARGE_STORE_GAMES = 50_000
EVERYTHING = "SELECT * FROM games"


def pages(home, _):
    """Zero each page of a store in turn, and count the games that are recovered."""
    good = home / "good.sqlite3"
    fill(good, GAMES, LONG_GAMES)
    data, games = good.read_bytes(), set(query(good, EVERYTHING))
    recovered, wrong = defaultdict(list), Counter()
    for page, (kind, own) in pages_of(good).items():
        path = home / str(page) / "games.sqlite3"
        path.parent.mkdir()
        path.write_bytes(damaged := zeroed(data, page))
        GameStore(path).close()
        found = set(query(path, EVERYTHING))
        kept = [file.read_bytes() for file in path.parent.glob("*.damaged-*[0-9]")]
        recovered[kind].append(len(found & games))
        lost = {game[0] for game in games - found}
        if not lost <= own or (kept != [damaged] and kind != "free"):
            wrong[kind] += 1
    print(f"| page zeroed | pages | games recovered of {GAMES} | failures |")
    for kind, counts in recovered.items():
        span = " to ".join(map(str, sorted({min(counts), max(counts)})))
        print(f"| {kind} | {len(counts)} | {span} | {wrong[kind]} |")
    return not wrong


def scale(home, _):
    """Time a session on a small store and on a large one."""
    columns = []
    for games in (10, LARGE_STORE_GAMES):
        folder = home / str(games)
        fill(folder / "games.sqlite3", 10)
        multiply(folder / "games.sqlite3", games)
        runs = [asyncio.run(timings(folder)) for _ in range(9)]
        columns.append({name: statistics.median(run[name] for run in runs) for name in runs[0]})
    print(f"| ms | 10 games | {LARGE_STORE_GAMES:,} games |")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(f'{1000 * column[name]:.1f}' for column in columns)} |")
    return True


async def timings(home):
    seconds, last = {}, time.perf_counter()

    def lap(name):
        nonlocal last
        seconds[name], last = time.perf_counter() - last, time.perf_counter()

    session = new_session(home)
    store = session.store
    await session.begin(None, None, new=False)
    store.has_played()
    latest = session.autosave.record
    lap("start, and resume the latest game")
    assert not session.switcher.resume(parse_deal("999"))
    lap("look for a game by its deal")
    assert not session.switcher.resume(None, parse_rules("moon"))
    lap("look for a game by its rules")
    session.game.change_rules(VENUS)
    session.game.undo()
    lap("save two steps")
    assert any(session.switcher.other_games())
    lap("a key in the menu")
    session.switcher.recent_games()
    lap("the recent list")
    session.switcher.start_daily()
    session.switcher.reopen(latest)
    lap("the daily deal, and back")
    summaries.share_line(session.autosave.record, store)
    lap("share")
    statistics_lines(store.played(), date.today(), store.days.lost())
    lap("statistics")
    await session.close()
    lap("quit")
    return seconds


def kills(home, options):
    """Kill the game in mid-play, and check that every move that was shown was saved.

    It uses Master's rules, under which moves never run out. A new game begins every 50 kills.
    """
    rng, path = random.Random(options.seed), home / "games.sqlite3"
    lost = shown_in_all = in_flight = 0
    for kill in range(options.kills):
        arguments = ["--deal", "2", "--rules", "master"]
        if kill % 50 == 0:
            arguments.append("--new")
            line = []
        with Terminal([*FLOWERTUI, *arguments], home) as game:
            game.expect(rf"Moves {len(line)}\b")  # the game itself resumes all that was saved
            resumed = len(line)
            play_until_killed(game, line, rng)
            shown = int(re.search(r"Moves (\d+)", game.text)[1])
        saved = steps_left_by_the_kill(path)
        lost += len([n for n in range(shown) if saved[n : n + 1] != [str(line[n])]])
        shown_in_all += shown - resumed
        in_flight += 1 if shown < len(line) else 0
        del line[len(saved) :]
    damaged = len(list(home.glob("*.damaged-*")))
    print("| kills | with keys in flight | moves shown | shown moves lost | files damaged |")
    print(f"| {options.kills:,} | {in_flight:,} | {shown_in_all:,} | {lost} | {damaged} |")
    return not lost and not damaged


def play_until_killed(game, line, rng):
    position = MASTER.play(parse_deal("2").position, line)
    end = math.inf
    while (left := end - time.monotonic()) > 0:
        heights = list(map(len, position.beds))
        source = rng.choice([bed for bed in range(6) if heights[bed]])
        target = rng.choice([bed for bed in range(6) if bed != source and heights[bed] < 12])
        line.append(Move(position.beds[source][-1], Target(target)))
        position = MASTER.play(position, line[-1:])
        game.send(f"{source + 1}{target + 1}")
        if end == math.inf:  # however slow the machine, the kill comes once play is under way
            game.expect(rf"Moves {len(line)}\b")
            end = time.monotonic() + rng.uniform(0, 0.2)
        game.read(min(left, rng.uniform(0, 0.03)))
    game.process.kill()
    game.wait_for_exit()  # and read all that it had sent


def steps_left_by_the_kill(path):
    """Read the saved steps from a copy, so that the game's next start must recover the log."""
    with tempfile.TemporaryDirectory() as folder:
        for file in path.parent.glob(f"{path.name}*"):
            shutil.copy(file, folder)
        steps, *_ = query(Path(folder, path.name), "SELECT steps FROM games ORDER BY id")[-1]
    return steps.split()


def main():
    measures = {measure.__name__: measure for measure in (pages, scale, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(measures))
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    results = []
    for name in options.parts:
        with tempfile.TemporaryDirectory() as home:
            results.append(measures[name](Path(home), options))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

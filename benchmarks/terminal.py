"""Measures the installed game in a pseudo-terminal, set up as an SSH login is.

    python -m benchmarks.terminal [PART ...]

Prints the table in docs/performance.md, or only the parts named: `bytes` is the quickest. Bytes
are counted at 80x24 and 160x50, and the rest at 80x24. Linux only, since it reads /proc.
"""

import argparse
import os
import random
import re
import statistics
import sys
import tempfile
import termios
import time
from contextlib import contextmanager
from pathlib import Path

from flowertui.model import MASTER, Move, Target, parse_deal
from tests.support.terminal import FLOWERTUI, LEFT, RIGHT, Terminal, wait_until_gone

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("Moves 0")
Empty().run()
"""
STARTS = 41
KEYS = 300
MOVES = 5000
OPENINGS = 1000
# The keys that open each screen, and words that show when it is open.
SCREENS = (
    ("m", "Type to find a command"),
    ("?", "Esc close"),
    ("n", "New game"),
    ("/", "Find:"),
    (":learn {lesson}\r", r"Lesson \d "),
    (":puzzle {number}\r", r"Puzzle \d+ "),
    (":review\r", "b better line"),
    (":stats\r", "Statistics"),
    (":calendar {year}-{lesson}\r", "Mo +Tu"),
    (":flower\r", "Flower colour"),
    (":rules\r", "Enter choose"),
    (":pause\r", "Paused"),
)
GAME_FOOTER = "help  q quit"
BYTE_SIZES = (80, 24), (160, 50)
VAST = 5000, 3000
HARD_DEAL = "105"
QUIET_SECONDS = 0.4


@contextmanager
def game(home, *arguments, size=(80, 24)):
    with Terminal([*FLOWERTUI, "--new", *arguments], home, size) as terminal:
        terminal.expect("Moves 0")
        terminal.drain(1)
        yield terminal


def cost(terminal, keys):
    """The bytes that answer `keys`, however long a busy machine takes to begin its answer."""
    before = len(terminal.output)
    terminal.send(keys)
    terminal.wait_for(lambda: len(terminal.output) > before, "an answer")
    terminal.drain(QUIET_SECONDS)
    return len(terminal.output) - before


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1000


def wire(home):
    for size in BYTE_SIZES:
        for name, figure in bytes_at(home, size):
            yield f"{name} at {size[0]}×{size[1]}", figure


def bytes_at(home, size):
    with game(home, "--deal", "2", "--rules", "original", size=size) as terminal:
        yield "first screen", f"{len(terminal.output):,} B"
        cost(terminal, RIGHT)
        steps = [cost(terminal, key) for key in (RIGHT,) * 5 + (LEFT,) * 5]
        yield "cursor step", spread(steps)
        picks, puts = [], []
        for source, target in ("24", "1f", "3f", "if", "jf", "6f", "tf", "yf", "wf", "6f"):
            picks.append(cost(terminal, source))
            puts.append(cost(terminal, target))
        terminal.expect("Moves 10")
        yield "picking a card up", spread(picks)
        yield "putting a card down", spread(puts)


def idling(home):
    with game(home, "--deal", "2", "--rules", "original") as terminal:
        cost(terminal, "1f")
        before = cpu_seconds(terminal.process.pid)
        idle = terminal.drain(5)
        yield "5 s idle", f"{idle} B, {20 * (cpu_seconds(terminal.process.pid) - before):.1f}% CPU"


def spread(counts):
    return f"median {statistics.median(counts):,.0f} B, most {max(counts):,} B"


def latency(home):
    """The live verdict keeps the solver busy on a deal that it cannot decide quickly."""
    delays = []
    with game(home, "--deal", HARD_DEAL, "--rules", "original") as terminal:
        while len(delays) < KEYS:
            cost(terminal, "v")
            (solver,) = terminal.wait_for(terminal.children)
            while "thinking" in terminal.text:
                busy, start = cpu_seconds(solver), time.perf_counter()
                terminal.send((RIGHT, LEFT)[len(delays) % 2])
                terminal.read(1)
                delay = time.perf_counter() - start
                terminal.drain(0.02 + len(delays) % 17 / 1000)  # out of step with the frame rate
                if cpu_seconds(solver) > busy:
                    delays.append(delay)
            assert "unknown" in terminal.text, "the deal was decided: choose a harder one"
            cost(terminal, "v")
    slow = statistics.quantiles(delays, n=20)[-1]
    yield "key to screen, 95th percentile, while the solver runs", f"{1000 * slow:.0f} ms"


def exits(home):
    ways = {"q": lambda terminal: terminal.send("q"), "a closed terminal": Terminal.hang_up}
    for name, end in ways.items():
        with game(home, "--deal", HARD_DEAL, "--rules", "original") as terminal:
            terminal.send("h")
            processes = [terminal.process.pid, *terminal.wait_for(terminal.children)]
            terminal.drain(1)
            start = time.perf_counter()
            end(terminal)
            wait_until_gone(processes)
            yield f"game and solver gone after {name}", f"{time.perf_counter() - start:.2f} s"


def start_up(home):
    def seconds(command):
        start = time.perf_counter()
        with Terminal(command, home) as terminal:
            while b"Moves" not in terminal.output:
                terminal.output += os.read(terminal.fd, 65536)
            return time.perf_counter() - start

    commands = ([*FLOWERTUI, "--deal", "2", "--new"], [sys.executable, "-c", EMPTY_APP])
    runs = [list(map(seconds, commands)) for _ in range(STARTS)]
    ours, empty = map(statistics.median, zip(*runs, strict=True))
    ratio = statistics.median(one / other for one, other in runs)  # pairs share the machine's drift
    yield "start to first screen", f"{ratio:.2f}× ({ours:.2f} s against {empty:.2f} s)"


def wander(terminal):
    """Make random moves on deal 2, and yield the count after each.

    Under Master's rules cards can wander for ever, so no two steps need be alike.
    """
    position, dice = parse_deal("2").position, random.Random(1)
    for count in range(1, MOVES + 1):
        heights = list(map(len, position.beds))
        source = dice.choice([bed for bed in range(6) if heights[bed]])
        target = dice.choice([bed for bed in range(6) if bed != source and heights[bed] < 12])
        position = MASTER.play(position, [Move(position.beds[source][-1], Target(target))])
        terminal.send(f"{source + 1}{target + 1}")
        terminal.expect(rf"Moves {count}\b")
        yield count


def memory(home):
    readings = []
    with game(home, "--deal", "2", "--rules", "master") as terminal:
        for count in wander(terminal):
            if count in (1, 1000, MOVES):
                readings.append(f"{megabytes(terminal.process.pid):.1f} MB at move {count:,}")
    yield "memory without the solver", ", ".join(readings)


def openings(home):
    """The screens open in turn between the moves. No puzzle comes twice."""
    readings = []
    with game(home, "--deal", "2", "--rules", "master") as terminal:
        for count in wander(terminal):
            opened, moves_since = divmod(count, MOVES // OPENINGS)
            if moves_since:
                continue
            turn, index = divmod(opened, len(SCREENS))
            keys, words = SCREENS[index]
            terminal.send(keys.format(number=turn + 1, lesson=turn % 6 + 1, year=2000 + turn % 25))
            terminal.expect(words)
            terminal.wait_for(lambda: GAME_FOOTER not in terminal.text)
            terminal.send("\x1b")
            terminal.expect(GAME_FOOTER)
            if opened in (100, OPENINGS // 2, OPENINGS):
                readings.append(f"{megabytes(terminal.process.pid):.1f} MB after {opened:,}")
    yield f"memory over {OPENINGS:,} openings and {MOVES:,} moves", ", ".join(readings)


def vast_window(home):
    readings = []
    for way, first_size in (("resized to it", (80, 24)), ("started in it", VAST)):
        with Terminal([*FLOWERTUI, "--new", "--deal", "2"], home, first_size) as terminal:
            terminal.wait_for(lambda: b"Moves" in terminal.output)
            termios.tcsetwinsize(terminal.fd, VAST[::-1])
            terminal.drain(2)
            terminal.send("m")
            terminal.wait_for(lambda: b"Menu" in terminal.output)
            terminal.drain(2)
            readings.append(f"{megabytes(terminal.process.pid):.1f} MB {way}")
    yield "memory in a window of 5,000×3,000", ", ".join(readings)


PARTS = {
    "bytes": wire,
    "idle": idling,
    "latency": latency,
    "exits": exits,
    "start_up": start_up,
    "memory": memory,
    "openings": openings,
    "vast_window": vast_window,
}


def main():
    parser = argparse.ArgumentParser(description="Measure the game in a pseudo-terminal.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"from {', '.join(PARTS)}")
    chosen = parser.parse_args().parts or PARTS
    if unknown := [part for part in chosen if part not in PARTS]:
        parser.error(f"no part is called {unknown[0]}; choose from {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as home:
        with game(home, "--deal", "2") as first_run:  # so that a newcomer's tip is not counted
            cost(first_run, "1f")
        for part in chosen:
            for name, figure in PARTS[part](home):
                print(f"| {name} | {figure} |", flush=True)


if __name__ == "__main__":
    main()

"""Measures the solver against its targets, and exits 1 if it misses one or gives a wrong verdict.

    python benchmarks/solver.py [--solvitaire BINARY] [PART...]

With no PART it runs them all, which takes about half an hour and wants Linux and two idle cores.
"""

import argparse
import csv
import json
import platform
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from pathlib import Path
from statistics import median
from typing import Any

from flowertui.model import (
    ORIGINAL,
    Position,
    format_board,
    parse_card,
    parse_deal,
    parse_move,
    parse_rules,
)
from flowertui.solver.answer import schedule_for
from flowertui.solver.plan import Plan
from flowertui.solver.tuning.options import scan_arguments

DATA = Path(__file__).parents[1] / "tests" / "data"
SOLVITAIRE_RULES = {
    "tableau piles": {"count": 6},
    "reserve": {"size": 16},
    "foundations": {"removable": False},
}
# Solves each deal in turn, and prints the peak resident bytes after each. Not from getrusage(),
# whose peak starts at that of the parent process.
PEAKS = """
import re, sys
from flowertui.model import ORIGINAL, parse_deal
from flowertui.solver import configure
solver = configure(sys.argv[2:])
for deal in sys.argv[1].split():
    states = solver.solve(parse_deal(deal).position, ORIGINAL).states
    peak = re.search("VmHWM:(.*)kB", open("/proc/self/status").read())
    print(states, 1024 * int(peak[1]))
"""
# Undecided at a million states, so a search of it stops only at its limit.
STUBBORN = "20020"

Record = dict[str, Any]
faults: list[str] = []


def report(what: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:58}{figure:28}{verdict}".rstrip(), flush=True)
    if not met:
        faults.append(what)


def rows(name: str) -> dict[str, dict[str, str]]:
    with (DATA / name).open(encoding="utf-8") as lines:
        return {row["deal"]: row for row in csv.DictReader(lines, delimiter="\t")}


KNOWN = rows("verdicts.tsv") | rows("positions.tsv")


def position_of(row: dict[str, str]) -> Position:
    beds = (map(parse_card, bed.split()) for bed in row["beds"].split("/"))
    return Position.of(beds, map(parse_card, row["bouquet"].split()))


def solve(arguments: str, files: Iterable[Path] = ()) -> list[Record]:
    """Run the real command, and check all that it says about the listed deals and positions."""
    command = [sys.executable, "-m", "flowertui", "solve", "--json", *arguments.split()]
    output = subprocess.run([*command, *files], capture_output=True, check=True).stdout
    records = [json.loads(line) for line in output.splitlines()]
    for record in records:
        row = KNOWN[Path(record["deal"]).stem]
        expected = row.get("verdict") or row[record["rules"]]
        end = parse_rules(record["rules"]).play(position_of(row), map(parse_move, record["moves"]))
        contradicted = {expected, record["verdict"]} == {"winnable", "lost"}
        if contradicted or end.is_won != (record["verdict"] == "winnable"):
            report(f"{record['deal']} under {record['rules']}", "WRONG", met=False)
    return records


def decided(records: Sequence[Record]) -> float:
    return sum(record["verdict"] != "unknown" for record in records) / len(records)


def tally(records: Sequence[Record]) -> str:
    counts = Counter(record["verdict"] for record in records)
    return f"{decided(records):.1%} ({counts['winnable']} won, {counts['lost']} lost)"


def report_line(name: str, records: Sequence[Record], most: int | None = None) -> None:
    length = median(len(record["moves"]) for record in records if record["moves"])
    target = f"{most}" if most else ""
    report(f"{name}, median line", f"{length:g} moves", target, not most or length <= most)


def original(options: argparse.Namespace) -> None:
    ours = solve("--deals 1-200 --rules original --time 2")
    report("Original 1-200, decided in 2 s", tally(ours), "90%", decided(ours) >= 0.9)
    seconds = median(record["seconds"] for record in ours)
    report("Original, median time", f"{seconds:.3f} s", "0.1 s", seconds <= 0.1)
    report_line("Original", ours, 90)
    speed = sum(record["states"] for record in ours) / sum(record["seconds"] for record in ours)
    report("Original, speed", f"{speed:,.0f} states/s")
    plain = solve("--deals 1-200 --rules original --time 2 -l plain")
    report("  baseline: single-card best-first, 2 s", tally(plain))
    if options.solvitaire:
        theirs = [solvitaire(options.solvitaire, number) for number in range(1, 201)]
        report("  Solvitaire, exact mode, 2 s", tally(theirs))


def solvitaire(binary: Path, number: int) -> Record:
    with tempfile.TemporaryDirectory() as folder:
        rules, board = Path(folder, "rules.json"), Path(folder, "board.json")
        rules.write_text(json.dumps(SOLVITAIRE_RULES))
        board.write_text(format_board(parse_deal(str(number)).position, "solvitaire"))
        flags = ["--custom-rules", str(rules), "--classify", "--timeout", "2000"]
        output = subprocess.run([binary.absolute(), *flags, board], capture_output=True, check=True)
    outcome = output.stdout.split()[-1]
    return {"verdict": {b"solved": "winnable", b"unsolvable": "lost"}.get(outcome, "unknown")}


def race(_: argparse.Namespace) -> None:
    records = solve("--deals 1-200 --rules original --time 30 --jobs 2 --race")
    report("Original 1-200, 30 s, two jobs racing", tally(records), "94%", decided(records) >= 0.94)


def gentle(_: argparse.Namespace) -> None:
    for name, longest in (("Venus", 85), ("Moon", None)):
        records = solve(f"--deals 1-1000 --rules {name} --time 30")
        report(f"{name} 1-1000, decided", tally(records), "all", decided(records) == 1)
        times = sorted(record["seconds"] for record in records)
        most = times[ceil(0.99 * len(times)) - 1]
        figure = f"{most:.3f} s (all: {times[-1]:.2f} s)"
        report(f"{name}, 99% of them within", figure, "0.5 s", most <= 0.5)
        report_line(name, records, longest)


def peaks(deals: Iterable[str], arguments: str) -> list[tuple[int, int]]:
    command = [sys.executable, "-c", PEAKS, " ".join(deals), *arguments.split()]
    lines = subprocess.check_output(command, text=True).splitlines()
    return [(int(states), int(peak)) for states, peak in map(str.split, lines)]


def memory(_: argparse.Namespace) -> None:
    ((_states, idle),) = peaks([STUBBORN], "--states 1")
    for limit in (100_000, 300_000, 1_000_000):
        ((states, peak),) = peaks([STUBBORN], f"--states {limit}")
        each = (peak - idle) / states
        met = states == limit and each <= 150
        report(f"Memory for each of {states:,} states", f"{each:.0f} bytes", "150", met)
    for megabytes, scans in ((64, ""), (512, "--single-cards --scan sweep")):
        ((states, peak),) = peaks([STUBBORN], f"--megabytes {megabytes} {scans}")
        figure = f"{peak / 2**20:.0f} MB, {states:,} states"
        report(f"Peak with --megabytes {megabytes}", figure, "no more", peak <= megabytes * 2**20)
    recycled = peaks(map(str, range(1, 401)), "--states 5000")
    growth = (recycled[-1][1] - recycled[99][1]) / 2**20
    report("Growth of one solver from deal 100 to 400", f"{growth:.1f} MB", "under 1", growth < 1)


def preset(_: argparse.Namespace) -> None:
    """These deals took no part in fitting the weights or the prelude."""
    setting = "--deals 1-500 --rules original --states 50000"
    tuned, best = solve(setting), 0.0
    for scan in schedule_for(Plan(), ORIGINAL).scans:
        alone = solve(f"{setting} {scan_arguments(scan)}")
        report(f"  the scan {scan.name} alone", tally(alone))
        best = max(best, decided(alone))
    report(
        "Tuned preset, Original 1-500, 50,000 states", tally(tuned), "more", decided(tuned) > best
    )


def jobs(_: argparse.Namespace) -> None:
    def seconds(count: int) -> float:
        started = time.monotonic()
        solve(f"--deals 1-200 --rules original --states 20000 --jobs {count}")
        return time.monotonic() - started

    # Several short rounds, because a shared machine's speed drifts from one minute to the next.
    gains = sorted(seconds(1) / seconds(2) for _round in range(3))
    figure = f"{median(gains):.2f}x ({gains[0]:.2f} to {gains[-1]:.2f})"
    report("--jobs 2 on Original 1-200, 20,000 states", figure, "1.7x", median(gains) >= 1.7)


def positions(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for rules in ("original", "venus", "moon"):
            chosen = [row for row in KNOWN.values() if row.get("rules") == rules]
            files = [Path(folder, f"{row['deal']}.txt") for row in chosen]
            for file, row in zip(files, chosen, strict=True):
                file.write_text(format_board(position_of(row)))
            records = solve(f"--rules {rules} --states 200000", files)
            report(f"{len(files)} mid-game positions, {rules}", tally(records))


PARTS = {part.__name__: part for part in (original, race, gentle, memory, preset, jobs, positions)}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--solvitaire", type=Path, metavar="BINARY", help="run it beside ours")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    if options.solvitaire and not options.solvitaire.is_file():
        parser.error(f"{options.solvitaire} is not a file")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in options.parts or PARTS:
        PARTS[name](options)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

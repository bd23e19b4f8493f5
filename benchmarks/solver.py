"""Measures the solver against its targets, and exits 1 if it misses one or gives a wrong verdict.

    python benchmarks/solver.py [--released PYTHON] [--solvitaire BINARY] [PART...]

Run it on Linux, from an install with the compiled kernel. It uses one core, and all its times are
processor time. With no PART it runs them all, which takes about half an hour.
"""

import argparse
import csv
import platform
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import ceil, sqrt
from pathlib import Path
from random import Random
from statistics import median

from solver_contenders import Flowertui, Record, solvitaire, without_compiled_files

from flowertui.model import MOON, ORIGINAL, VENUS, Position, Rules, parse_deal, parse_move
from flowertui.solver import Limit, solve
from flowertui.solver.kernel import is_compiled

with (Path(__file__).parents[1] / "tests/data/verdicts.tsv").open(encoding="utf-8") as lines:
    KNOWN = {int(row["deal"]): row for row in csv.DictReader(lines, delimiter="\t")}
LISTED = range(1, 1001)
# Undecided after 200,000 states.
HARD = (105, 1125, 1214, 1575)
# A restart frees its store, which would flatter the figures for memory. This scan never restarts.
ONE_STORE = "--scan best-first"
# The longest wait between two checks for cancellation, and then the time that stopping takes.
CANCEL = """
from time import process_time
from flowertui.model import ORIGINAL, parse_deal
from flowertui.solver import Limit
from flowertui.solver.answer import answer
from flowertui.solver.request import Request
from flowertui.solver.search.budget import Budget, Interrupted
from flowertui.solver.tuning.options import read_config

looks, stop_reason = [], Budget.stop_reason
def watched(budget, needed):
    looks.append(process_time())
    if budget.states > 1_100_000:
        raise Interrupted
    return stop_reason(budget, needed)
Budget.stop_reason = watched
number, *arguments = input().split()
try:
    answer(Request(parse_deal(number).position, ORIGINAL, Limit()), read_config(arguments))
except Interrupted:
    pass
stopping = process_time() - looks[-1]
print(max(b - a for a, b in zip(looks, looks[1:])), stopping)
"""

faults: list[str] = []


def report(what: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:62}{figure:36}{verdict}".rstrip(), flush=True)
    if not met:
        faults.append(what)


def deal(number: int) -> Position:
    return parse_deal(str(number)).position


def on_deals(who: Flowertui, numbers: Sequence[int], rules: Rules, arguments: str) -> list[Record]:
    """Replays every line, and compares every verdict with the known one."""
    records = who.solve([deal(number) for number in numbers], rules, arguments)
    for number, record in zip(numbers, records, strict=True):
        end = rules.play(deal(number), map(parse_move, record["moves"]))
        known = KNOWN[number][rules.id] if number in KNOWN else "unknown"
        if differ(known, record["verdict"]) or end.is_won != (record["verdict"] == "winnable"):
            report(f"{who.name}: deal {number} under {rules.id}", "WRONG", met=False)
    return records


def differ(*verdicts: str) -> bool:
    return {"winnable", "lost"} <= set(verdicts)


def report_decided(what: str, records: Sequence[Record], least: float | None = None) -> None:
    counts = Counter(record["verdict"] for record in records)
    share = 100 * (len(records) - counts["unknown"]) / len(records)
    figure = f"{share:.1f}% ({counts['winnable']} won, {counts['lost']} lost)"
    report(what, figure, f"{least}%" if least else "", share >= (least or 0))


def report_line(what: str, records: Sequence[Record], most: int | None = None) -> None:
    length = median(len(record["moves"]) for record in records if record["moves"])
    report(f"{what}, median line", f"{length:g} moves", f"{most or ''}", length <= (most or length))


def report_time(what: str, records: Sequence[Record], most: float | None = None) -> None:
    times = sorted(record["seconds"] for record in records)
    nearly_all = times[ceil(0.99 * len(times)) - 1]
    figure = f"{nearly_all:.3f} s (median {median(times):.3f} s)"
    report(f"{what}, 99% within", figure, f"{most} s" if most else "", nearly_all <= (most or 1e9))


def original(options: argparse.Namespace) -> None:
    records = on_deals(options.compiled, LISTED, ORIGINAL, "--time 1")
    report_decided("compiled: Original 1-1000 in 1 s", records, 99)
    report_decided("  of them, 1-200", records[:200])
    report_line("  those", records, 83)
    report_time("  those", records)
    records = on_deals(options.compiled, LISTED, ORIGINAL, "--states 1000000 --beam 0")
    report_decided("compiled: Original 1-1000 in 1,000,000 states", records, 99.5)
    records = on_deals(options.interpreted, LISTED, ORIGINAL, "--time 2 --beam 0")
    report_decided("interpreted: Original 1-1000 in 2 s", records, 95)
    if options.released:
        records = on_deals(options.released, LISTED, ORIGINAL, "--time 1")
        report_decided("released: Original 1-1000 in 1 s", records)
        report_decided("  of them, 1-200", records[:200])
        report_line("  those", records)
    if options.solvitaire:
        records = [solvitaire(options.solvitaire, deal(number), 1) for number in LISTED[:200]]
        report_decided("Solvitaire: Original 1-200 in 1 s", records)


def speed(options: argparse.Namespace) -> None:
    """States a second. The builds take turns deal by deal, in case the machine's speed drifts."""
    everyone = [who for who in (options.compiled, options.interpreted, options.released) if who]
    records = {who: list[Record]() for who in everyone}
    for number in HARD:
        for who in everyone:
            records[who] += on_deals(who, [number], ORIGINAL, "--states 200000")
    rates = {
        who: sum(r["states"] for r in each) / sum(r["seconds"] for r in each)
        for who, each in records.items()
    }
    for who, rate in rates.items():
        report(f"{who.name}: hard deals", f"{rate:,.0f} states a second")
    if options.released:
        gain = rates[options.compiled] / rates[options.released]
        report("compiled against released", f"{gain:.1f}x", "10x", gain >= 10)


def venus_moon(options: argparse.Namespace) -> None:
    for rules in (VENUS, MOON):
        records = on_deals(options.compiled, LISTED, rules, "--time 30")
        report_decided(f"compiled: {rules.short_name} 1-1000", records, 100)
        report_time("  those", records, 0.1)
        report_line("  those", records, 69)
        records = on_deals(options.interpreted, LISTED, rules, "--time 30 --beam 0")
        report_decided(f"interpreted: {rules.short_name} 1-1000", records, 100)
        report_time("  those, to the verdict", records, 0.5)
        if options.released:
            records = on_deals(options.released, LISTED, rules, "--time 30")
            report_decided(f"released: {rules.short_name} 1-1000", records)
            report_time("  those", records)
            report_line("  those", records)


def widths(options: argparse.Namespace) -> None:
    for width in (0, 10, 100, 1000):
        arguments = f"--states 1000000 --beam {width}"
        records = on_deals(options.compiled, LISTED[:200], ORIGINAL, arguments)
        report_line(f"compiled: Original 1-200, --beam {width}", records)
        report_time("  those", [record for record in records if record["moves"]])


def memory(options: argparse.Namespace) -> None:
    for who in (options.compiled, options.interpreted):
        (idle,) = on_deals(who, HARD[:1], ORIGINAL, f"--states 1 {ONE_STORE}")
        (full,) = on_deals(who, HARD[:1], ORIGINAL, f"--states 1000000 {ONE_STORE}")
        each = (full["peak"] - idle["peak"]) / full["states"]
        met = full["states"] == 1_000_000 and each <= 100
        report(f"{who.name}: memory a state, at a million", f"{each:.0f} bytes", "100", met)
    for megabytes, scans in ((40, ""), (64, ONE_STORE), (512, ""), (512, ONE_STORE)):
        arguments = f"--megabytes {megabytes} {scans}"
        (record,) = on_deals(options.compiled, HARD[:1], ORIGINAL, arguments)
        figure = f"{record['peak'] / 2**20:.0f} MB, {record['states']:,} states"
        report(f"peak with {arguments}", figure, "no more", record["peak"] <= megabytes * 2**20)
    recycled = on_deals(options.compiled, range(1, 401), ORIGINAL, "--states 5000")
    growth = (recycled[-1]["peak"] - recycled[99]["peak"]) / 2**20
    report("growth of one solver from deal 100 to 400", f"{growth:.1f} MB", "under 1", growth < 1)


def cancel(options: argparse.Namespace) -> None:
    for who in (options.compiled, options.interpreted):
        seconds = who.run(CANCEL, f"{HARD[0]} {ONE_STORE}").split()
        wait, stop = (1000 * float(word) for word in seconds)
        figure = f"{wait + stop:.0f} ms ({wait:.0f} to notice)"
        report(f"{who.name}: slowest cancel, to 1.1 million", figure, "50 ms", wait + stop < 50)


def mid_game() -> Iterator[Position]:
    """Part of a winning line, if there is one, and then some moves at random."""
    for number in count(30_001):
        random, position = Random(number), deal(number)
        line = solve(position, ORIGINAL, Limit(states=8000)).moves
        position = ORIGINAL.play(position, line[: random.randrange(25)])
        for _ in range(random.randint(1, 8)):
            if moves := list(ORIGINAL.moves(position)):
                position = position.after(random.choice(moves))
        yield position


def positions(options: argparse.Namespace) -> None:
    def compare(what: str, ours: Sequence[Record], theirs: Sequence[Record], least: int) -> None:
        pairs = [(a["verdict"], b["verdict"]) for a, b in zip(ours, theirs, strict=True)]
        both = [pair for pair in pairs if "unknown" not in pair]
        wrong = [pair for pair in both if differ(*pair)]
        figure = f"{len(wrong)} differ of {len(both):,} decided"
        report(what, figure, "none", not wrong and len(both) >= least)

    chosen, limit = list(islice(mid_game(), 2400)), "--states 300000 --beam 0"
    refined = options.compiled.solve(chosen, ORIGINAL, limit)
    report_decided(f"{len(chosen):,} mid-game positions, refining search", refined)
    exact = options.compiled.solve(chosen, ORIGINAL, f"{limit} --scan best-first")
    compare("  against the exact scan", refined, exact, 2000)
    if options.released:  # whose exact scan shares no code with these, and skips no state
        lost = [each for each in zip(chosen, refined, strict=True) if each[1]["verdict"] == "lost"]
        boards, ours = zip(*lost, strict=True)
        theirs = options.released.solve(boards, ORIGINAL, "--states 10000 --scan best-first")
        compare("  its losses, against the released exact scan", ours, theirs, 1)


def share(options: argparse.Namespace) -> None:
    numbers, arguments = range(1, 10_001), "--states 10000000 --megabytes 2000 --beam 0"
    records = on_deals(options.compiled, numbers, ORIGINAL, arguments)
    report_decided("Original 1-10,000 in 10,000,000 states", records)
    counts = Counter(record["verdict"] for record in records)
    low = wilson(counts["winnable"], len(numbers))[0]
    high = wilson(counts["winnable"] + counts["unknown"], len(numbers))[1]
    report("  winnable, 95% interval, open deals either way", f"{low:.2%} to {high:.2%}")
    left = [n for n, record in zip(numbers, records, strict=True) if record["verdict"] == "unknown"]
    report("  left open", " ".join(map(str, left)))


def wilson(hits: int, trials: int, z: float = 1.96) -> tuple[float, float]:
    middle, spread = hits + z * z / 2, z * sqrt(hits * (trials - hits) / trials + z * z / 4)
    return (middle - spread) / (trials + z * z), (middle + spread) / (trials + z * z)


PARTS = {
    part.__name__: part
    for part in (original, speed, venus_moon, widths, memory, cancel, positions, share)
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    add("--released", type=Path, metavar="PYTHON", help="a Python with an earlier flowertui")
    add("--solvitaire", type=Path, metavar="BINARY", help="run it beside ours")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    for path in (options.released, options.solvitaire):
        if path and not path.is_file():
            parser.error(f"{path} is not a file")
    if not is_compiled():
        parser.error("the kernel is not compiled; install with `pip install .`, without -e")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    with tempfile.TemporaryDirectory() as folder:
        options.compiled = Flowertui("compiled")
        options.interpreted = without_compiled_files(Path(folder))
        options.released = options.released and Flowertui("released", options.released)
        for name in options.parts or PARTS:
            PARTS[name](options)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

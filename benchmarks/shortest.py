"""Measures shortest lines against their targets, and exits 1 on a miss or a wrong length.

    python benchmarks/shortest.py [--released PYTHON] [--deals A-B] [PART...]

Run it on Linux, from an install with the compiled kernel. It uses one core, and all its times are
processor time. With no PART it runs them all, which takes about 20 minutes.
"""

import argparse
import csv
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median
from time import process_time

from solver import CANCEL, KNOWN, LISTED, deal, faults, on_deals, report, report_decided
from solver import report_time as report_tail
from solver_contenders import Flowertui, Record, without_compiled_files

from flowertui.cli.solve.deals import parse_range
from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, Rules
from flowertui.model.rules import Build
from flowertui.solver import configure
from flowertui.solver.kernel import is_compiled
from flowertui.solver.search.prove import Prover

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT))  # last, so that the installed flowertui is the one measured
from tests.support.brute_force import fewest_moves  # noqa: E402
from tests.support.tables import drawn  # noqa: E402

with (ROOT / "tests/data/shortest.tsv").open(encoding="utf-8") as lines:
    LENGTHS = {int(row["deal"]): row for row in csv.DictReader(lines, delimiter="\t")}
# Half of what a prototype in C++ reached.
LEAST_STATES_A_SECOND = {VENUS: 445_000, MOON: 405_000, ORIGINAL: 92_000}
OTHER_RULES = (
    Rules("strict", "Strict", "Strict Garden", Build.SAME_COLOUR, 0, False),
    Rules("pocket", "Pocket", "Pocket Garden", Build.ANY_SUIT, 1, False),
    Rules("regret", "Regret", "Regret Garden", Build.ANY_SUIT, 0, True),
    Rules("heap", "Heap", "Heap Garden", Build.ANY_CARD, 0, False),
)
COMPILED = Flowertui("compiled")


def winnable(rules: Rules, numbers: Sequence[int]) -> list[int]:
    return [number for number in numbers if KNOWN[number][rules.id] == "winnable"]


def solved(rules: Rules, numbers: Sequence[int], arguments: str) -> list[Record]:
    """Replays every line, and checks that the known length is from the bound to the line's."""
    records = on_deals(COMPILED, numbers, rules, arguments)
    for number, record in zip(numbers, records, strict=True):
        record["deal"], known = number, LENGTHS[number][rules.id]
        if known != "-" and record["moves"]:
            record["over"] = len(record["moves"]) - int(known)
            if record["over"] < 0 or record["at_least"] > int(known):
                report(f"deal {number} under {rules.id}", "WRONG LENGTH", met=False)
    return records


def is_proven(record: Record) -> bool:
    return record["at_least"] == len(record["moves"])


def report_share(what: str, hits: int, total: int, least: float = 0) -> None:
    figure = f"{100 * hits / total:.1f}% ({hits} of {total})"
    report(what, figure, f"{least}%" if least else "", 100 * hits >= least * total)


def report_proven(what: str, records: Sequence[Record], least: float = 0) -> None:
    report_share(f"{what}, proven", sum(map(is_proven, records)), len(records), least)


def venus_moon(_: argparse.Namespace) -> None:
    for rules in (VENUS, MOON):
        numbers = winnable(rules, LISTED)
        records = solved(rules, numbers, "--shortest --states 1000000")
        report_proven(f"--shortest: {rules.short_name} 1-1000 in 1,000,000 states", records, 100)
        report_tail("  those", records, 0.2)
        records = solved(rules, LISTED, "")
        report_proven(f"no flag: {rules.short_name} 1-1000", [r for r in records if r["moves"]], 97)
        report_tail("  those, with the lost ones", records, 0.1)


def ordinary(_: argparse.Namespace) -> None:
    numbers = [number for number, row in LENGTHS.items() if row["original"] != "-"]
    records = solved(ORIGINAL, numbers, "")
    over = [record["over"] for record in records]
    report_share("no flag: Original deals in the table, shortest", over.count(0), len(over), 75)
    report("  moves over, mean", f"{mean(over):.2f} (most {max(over)})", "under 1", mean(over) < 1)
    seconds = median(record["seconds"] for record in records)
    report("  median time", f"{seconds:.3f} s", "0.25 s", seconds < 0.25)
    report_proven("  those", records)


def decided(options: argparse.Namespace) -> None:
    numbers = options.deals or LISTED
    records = solved(ORIGINAL, numbers, "--time 1")
    report_decided(f"no flag: Original {numbers[0]}-{numbers[-1]} in 1 s", records, 99.8)


def original(options: argparse.Namespace) -> None:
    records = solved(ORIGINAL, winnable(ORIGINAL, LISTED[:100]), "--shortest --states 1000000")
    report_proven("--shortest: Original 1-100 in 1,000,000 states", records, 80)
    quick = sum(is_proven(record) and record["seconds"] <= 1 for record in records)
    report_share("  proven within 1 s", quick, len(records))
    report("  left open", " ".join(str(r["deal"]) for r in records if not is_proven(r)))


def original_long(options: argparse.Namespace) -> None:
    numbers = winnable(ORIGINAL, options.deals or LISTED[:100])
    records = solved(ORIGINAL, numbers, "--shortest --states 10000000 --megabytes 1024")
    what = f"--shortest: Original {numbers[0]}-{numbers[-1]} in 10,000,000 states"
    report_proven(what, records, 0 if options.deals else 90)
    for record in records:
        if not is_proven(record):
            report(f"  deal {record['deal']}", f"{record['at_least']} to {len(record['moves'])}")
    peak = records[-1]["peak"] / 2**20
    report("  peak memory", f"{peak:.0f} MB", "1024", peak <= 1024)


def speed(_: argparse.Namespace) -> None:
    """The states that A* stores, over the time that it takes. The beams are left out of both."""
    spent, prove = [0.0, 0.0], Prover._prove

    def timed(prover: Prover, states: int | None) -> bool:
        started, before = process_time(), prover._budget.states
        can_go_on = prove(prover, states)
        spent[0] += prover._budget.states - before
        spent[1] += process_time() - started
        return can_go_on

    Prover._prove = timed
    solver = configure(["--shortest", "--states", "1000000"])
    for rules, least in LEAST_STATES_A_SECOND.items():
        spent[:] = 0, 0
        for number in winnable(rules, LISTED[:25] if rules is ORIGINAL else LISTED):
            solver.solve(deal(number), rules)
        rate = spent[0] / spent[1]
        what = f"A* under {rules.short_name}, states a second"
        report(what, f"{rate:,.0f}", f"{least:,}", rate >= least)
    Prover._prove = prove


def brute_force(_: argparse.Namespace) -> None:
    solvers = [configure(["--shortest"]), configure(["--shortest", "--beam", "0"])]
    for rules in (ORIGINAL, VENUS, MOON, MASTER, *OTHER_RULES):
        positions = [drawn(seed, rules, in_beds=12, in_bouquet=seed % 5) for seed in range(60)]
        wrong = 0
        for position in positions:
            fewest = fewest_moves(position, rules)
            results = [solver.solve(position, rules) for solver in solvers]
            wrong += any((each.at_least, each.length) != (fewest, fewest) for each in results)
        figure = f"{wrong} differ of {len(positions)}"
        report(f"{rules.short_name}, against brute force", figure, "none", not wrong)


def interpreted(options: argparse.Namespace) -> None:
    """The time for a hint without the compiled kernel, and the time to cancel a proof."""
    with tempfile.TemporaryDirectory() as folder:
        slow = without_compiled_files(Path(folder))
        released = options.released and Flowertui("released", options.released)
        for rules in (ORIGINAL, VENUS, MOON):
            times = {who: list[float]() for who in (slow, released) if who}
            for first in range(0, 60, 10):  # they take turns, in case the machine's speed drifts
                for who in times:
                    numbers = LISTED[first : first + 10]
                    records = on_deals(who, numbers, rules, "--beam 10 --states 20000")
                    times[who] += [record["seconds"] for record in records]
            for who, each in times.items():
                figure = f"mean {mean(each):.3f} s, median {median(each):.3f} s"
                report(f"{who.name}: a hint on {rules.short_name} 1-60", figure)
        for who, states in ((COMPILED, "1_100_000"), (slow, "100_000")):
            program = CANCEL.replace("1_100_000", states)
            program = program.replace("Limit())", "Limit(), shortest=True)")
            seconds = sum(map(float, who.run(program, "11 --beam 200").split()))
            what = f"{who.name}: slowest cancel of a proof, to {int(states):,}"
            report(what, f"{1000 * seconds:.0f} ms", "50 ms", seconds < 0.05)


PARTS = {
    part.__name__: part
    for part in (
        venus_moon,
        ordinary,
        decided,
        original,
        original_long,
        speed,
        brute_force,
        interpreted,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    add("--released", type=Path, metavar="PYTHON", help="a Python with an earlier, interpreted one")
    add(
        "--deals",
        type=lambda text: parse_range(text).numbers,
        metavar="A-B",
        help="a share of the deals of decided or original_long",
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is called {unknown.pop()}")
    if not is_compiled():
        parser.error("the kernel is not compiled; install with `pip install .`, without -e")
    for name in options.parts or PARTS:
        PARTS[name](options)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

"""Measures whether grades are even, stable and quick, and exits 1 if they are not.

    python -P benchmarks/grades.py [--first 1] [--last 400]

`-P` makes it measure the installed package, which may be compiled. The borders were fitted on
deals above 500,000. Times are the processor's, for the verdict, the grade and par together.
"""

import argparse
import sys
import time
from collections import Counter
from statistics import median, quantiles

from flowertui.model import Rules, parse_deal
from flowertui.model.grades import Grade
from flowertui.model.rules import RULE_SETS
from flowertui.solver import Limit, Verdict
from flowertui.solver.grading import grade, run_trials
from flowertui.solver.kernel import is_compiled
from flowertui.solver.result import rating_in

SHARES = (0.15, 0.35)  # the least and the most of the winnable deals in one grade
STABLE = 0.95  # the share that other seeds must put in the same grade or the next
MEDIAN_SECONDS = 1.0
LIMIT = Limit(states=1_000_000)
ORDER = list(Grade)


def measure(rules: Rules, numbers: range) -> bool:
    pars: dict[Grade, list[int]] = {each: [] for each in Grade}
    shifts, verdicts, seconds = Counter[int](), Counter[Verdict](), []
    for number in numbers:
        position, began = parse_deal(str(number)).position, time.process_time()
        result = grade(position, rules, LIMIT)
        verdicts[result.verdict] += 1
        if rating := rating_in(result):
            seconds.append(time.process_time() - began)
            assert rules.play(position, result.moves).is_won and len(result.moves) == rating.par
            pars[rating.grade].append(rating.par)
            again = run_trials(position, rules, batch=1).grade(rules)
            shifts[abs(ORDER.index(again) - ORDER.index(rating.grade))] += 1
    won = len(seconds)
    shares = [len(each) / won for each in pars.values()]
    stable = (shifts[0] + shifts[1]) / won
    row = (
        rules.short_name,
        f"{won} ({verdicts[Verdict.UNKNOWN]})",
        " / ".join(f"{100 * share:.0f}" for share in shares),
        f"{100 * shifts[0] / won:.1f}",
        f"{100 * stable:.1f}",
        " / ".join(f"{median(each or [0]):.0f}" for each in pars.values()),
        f"{median(seconds):.3f}",
        f"{quantiles(seconds, n=20, method='inclusive')[-1]:.3f}",
    )
    print(f"| {' | '.join(row)} |", flush=True)
    is_even = SHARES[0] <= min(shares) and max(shares) <= SHARES[1]
    return is_even and stable >= STABLE and median(seconds) < MEDIAN_SECONDS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--last", type=int, default=400)
    options = parser.parse_args()
    print("The kernel is", "compiled" if is_compiled() else "interpreted")
    print(
        "| rules | winnable (undecided) | % in each grade | % same | % same or next"
        " | median par in each | median s | 95% within, s |"
    )
    numbers = range(options.first, options.last + 1)
    passes = [measure(rules, numbers) for rules in RULE_SETS.values() if rules.has_grades]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())

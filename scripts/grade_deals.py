"""Fits the borders between grades, or writes the shipped table. It needs the compiled kernel.

python -P scripts/grade_deals.py borders    # for BORDERS in flowertui/solver/grading.py
python -P scripts/grade_deals.py table > flowertui/dealer/graded_deals.tsv
"""

import argparse
from collections.abc import Iterator
from statistics import geometric_mean, quantiles

from flowertui.model import Rules, parse_deal
from flowertui.model.rules import RULE_SETS
from flowertui.solver import Limit
from flowertui.solver.grading import grade, run_trials
from flowertui.solver.result import rating_in

DEALS = [str(number) for number in range(500_001, 501_001)]
RULES = [rules for rules in RULE_SETS.values() if rules.has_grades]
LIMIT = Limit(states=200_000)


def efforts(rules: Rules) -> Iterator[float]:
    for deal in DEALS:
        position = parse_deal(deal).position
        trial = run_trials(position, rules)
        if trial.win or rating_in(grade(position, rules, LIMIT)):
            yield geometric_mean(trial.costs)


def cell(deal: str, rules: Rules) -> str:
    rating = rating_in(grade(parse_deal(deal).position, rules, LIMIT))
    return f"{rating.grade.value} {rating.par}" if rating else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("borders", "table"))
    if parser.parse_args().what == "borders":
        print({rules.id: tuple(map(round, quantiles(efforts(rules)))) for rules in RULES})
    else:
        print("deal", *(rules.id for rules in RULES), sep="\t")
        for deal in DEALS:
            print(deal, *(cell(deal, rules) for rules in RULES), sep="\t")


if __name__ == "__main__":
    main()

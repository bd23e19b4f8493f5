"""Measures how fast a review prices a game, and checks what it says against the lines.

    python -m benchmarks.review [--first 1] [--last 100] [--rules venus,moon,original] [--show]

Each deal is won by a careless player, who slips in random moves that keep the win. The game is then
reviewed through a real solver process, with nothing cached. The exit status is 1 if a claim is
false: exact prices that do not add up, a line that does not win, a better move that a fresh search
does not find best, or a reason that the two lines do not bear out.
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from statistics import median

from flowertui.dealer.analysis import Analyser
from flowertui.dealer.prices import Pricer
from flowertui.dealer.review.review import Review
from flowertui.model import Rules, parse_rules
from flowertui.model.bouquet_order import Order
from flowertui.model.game import Game
from flowertui.model.history import History
from flowertui.solver.client import ProcessClient
from flowertui.solver.task import TaskTracker
from tests.support.careless import careless_game, kind_of, reason_holds, search

RECHECK_STATES = 20_000


async def priced(history: History) -> tuple[Review, float]:
    """Return a game's review once its prices are in, and the seconds that they took."""
    game, client = Game(history, Order.DEALT), ProcessClient()
    analyser = Analyser(game, client)
    began = time.perf_counter()
    review = Review(analyser, Pricer(analyser, client), game, lambda: None, TaskTracker())
    review.start_pricing()
    await review.wait()
    seconds = time.perf_counter() - began
    await client.close()
    return review, seconds


async def false_claims(review: Review, kinds: Counter[str], *, show: bool) -> int:
    """Count the false claims in the review of a won game, and tally its reasons in `kinds`."""
    prices = [review.price(index) for index in range(1, review.last + 1)]
    states, distances = review.prices.states, review.prices.distances
    truths = [
        state.rules.play(state.position, distance.line).is_won
        for state, distance in zip(states, distances, strict=True)
    ]
    if all(price.is_exact for price in prices):
        truths.append(sum(price.extra for price in prices) == states[-1].moves - distances[0].moves)
    for index in review.prices.costly():
        review.go(index)
        review.tell()
        await review.wait()
        position, rules = states[index - 1].position, states[index - 1].rules
        before, after = distances[index - 1 : index + 1]
        worse = (*review.moved, *after.line)
        truths.append(reason_holds(review.why, position, rules, worse, before.line))
        then = rules.play(position, review.better)
        fresh = search(then, rules, RECHECK_STATES, shortest=True)
        left = before.moves - len(review.better)
        is_beaten = before.is_exact and 0 < len(fresh.moves) < left
        truths.append((fresh.at_least or 0) <= left and not is_beaten)
        kinds[kind_of(review.why)] += 1
        if show or not all(truths[-2:]):
            print(f"  {review.comment}. {review.why}")
    return truths.count(False)


async def measure(rules: Rules, numbers: range, *, show: bool) -> bool:
    """Print the figures for one rule set, and return whether every claim is true."""
    seconds, lengths, kinds = [], [], Counter()
    exact = false = 0
    for number in numbers:
        if history := careless_game(number, rules, seed=number):
            review, taken = await priced(history)
            seconds.append(taken)
            lengths.append(review.last)
            exact += sum(review.price(index + 1).is_exact for index in range(review.last))
            false += await false_claims(review, kinds, show=show)
    print(
        f"{rules.short_name}: {len(seconds)} games of {median(lengths):.0f} moves at the median;"
        f" {exact / sum(lengths):.1%} of prices exact; median {median(seconds):.2f} s,"
        f" longest {max(seconds):.2f} s, {sum(each < 2 for each in seconds)} under 2 s;"
        f" {kinds.total():,} reasons, {false} false claims"
    )
    for kind, count in kinds.most_common():
        print(f"{count:7,}  {kind}")
    return not false


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--last", type=int, default=100)
    parser.add_argument("--rules", default="venus,moon,original")
    parser.add_argument("--show", action="store_true", help="print every better move and reason")
    options = parser.parse_args()
    numbers = range(options.first, options.last + 1)
    rule_sets = map(parse_rules, options.rules.split(","))
    passed = [asyncio.run(measure(rules, numbers, show=options.show)) for rules in rule_sets]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())

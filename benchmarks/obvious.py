"""Measures how often the obvious move is the solver's move, and exits with 1 if too seldom.

    python -m benchmarks.obvious [--first 1] [--last 100]

For every move of the solver's line, the key of that card's pile is pressed twice. The result
agrees if the card lands where the line puts it, or in an empty bed when the line puts it in
another empty bed. Nothing else counts as alike, and a card taken back from a foundation is a miss.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator

from flowertui.model import ORIGINAL, VENUS, Deal, Move, Position, Rules, Target, parse_deal
from flowertui.model.game import Game
from flowertui.model.history import History
from flowertui.model.interactor import Interactor
from flowertui.solver import Limit, solve

TARGET = 0.97
LIMIT = Limit(states=200_000)


def kind(position: Position, target: Target | None) -> str:
    if target is None:
        return "no move"
    if target.is_bed:
        return "a bed" if position.beds[target] else "an empty bed"
    return target.label


def outcomes(deal: Deal, rules: Rules, line: Iterable[Move]) -> Iterator[str]:
    game = Game(History(deal, rules))
    hand = Interactor(game)
    for move in line:
        position, cursor = game.position, game.history.cursor
        hand.choose(position.find(move.card))
        hand.choose(position.find(move.card))
        made = None
        if game.history.cursor > cursor:
            made = game.history.done[-1].moves[0].to
            game.undo()
        wanted, got = kind(position, move.to), kind(position, made)
        if made is move.to:
            yield "same"
        elif wanted == got == "an empty bed":
            yield "alike"
        else:
            yield f"{got} instead of {wanted}"
        game.play(move)


def measure(rules: Rules, numbers: range) -> bool:
    tally: Counter[str] = Counter()
    won = 0
    for number in numbers:
        deal = parse_deal(str(number))
        if line := solve(deal.position, rules, LIMIT).moves:
            won += 1
            tally.update(outcomes(deal, rules, line))
    total, same, alike = tally.total(), tally.pop("same", 0), tally.pop("alike", 0)
    share = (same + alike) / max(1, total)
    print(
        f"{rules.short_name}: {share:.1%} of {total:,} moves in {won} lines"
        f" ({same:,} the same, {alike:,} alike); target {TARGET:.0%}:"
        f" {'met' if share >= TARGET else 'MISSED'}"
    )
    for miss, count in tally.most_common():
        print(f"  {count:5,} {miss}")
    return share >= TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--last", type=int, default=100)
    options = parser.parse_args()
    met = [measure(rules, range(options.first, options.last + 1)) for rules in (ORIGINAL, VENUS)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

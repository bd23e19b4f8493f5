"""Measures how often the Dealer's hints have a reason, and checks that what it says is true.

    python -m benchmarks.teaching [--first 1] [--last 100] [--only hints|losses]

Hints: each deal is won along the solver's line, and every reason, nudge and plan on the way is
checked against that line by `tests/support/claims.py`. The exit status is 1 if any is false, or if
over 2% of the hints that send no card home lack a reason.

Losses: each deal is played along its line for up to 11 moves, and then at random until the solver
proves that a move has lost it. What the review says there is compared with a search of every legal
move, if that is small enough to finish.
"""

import argparse
import sys
import time
from collections import Counter
from random import Random
from statistics import median

from flowertui.dealer.plan import nudge, plan
from flowertui.dealer.reasons import HORIZON_MOVES, reason_for
from flowertui.dealer.review.loss import loss_in_words
from flowertui.dealer.review.reachable import reachable
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import ORIGINAL, VENUS, Position, Rules, Target, parse_deal
from flowertui.model.history import History, Step
from flowertui.solver import Limit, Verdict, solve
from tests.support.claims import bears_out, check_against_brute_force, is_aimed_at, reaches_goal

MAX_SHARE_WITHOUT_REASON = 0.02
HINT_LIMIT = Limit(states=50_000)
LOSS_LIMIT = Limit(states=5_000)
BRUTE_FORCE_POSITIONS = 1000


def hints(rules: Rules, numbers: range) -> bool:
    """Check every hint along each deal's winning line. Return whether they pass."""
    tally: Counter[str] = Counter()
    for number in numbers:
        state = History(parse_deal(str(number)), rules).start
        line = solve(state.position, rules, HINT_LIMIT).moves
        tally.update(["lines"] if line else [])
        for made, move in enumerate(line):
            arguments = state.position, rules, line[made:], frozenset()
            why, words = reason_for(*arguments), plan(*arguments, autoplay=False).words(set())
            is_true = (
                (not why or bears_out(why.as_reason(set()), *arguments))
                and is_aimed_at(nudge(*arguments), *arguments)
                and reaches_goal(words, state, line[made:], set(), autoplay=False)
            )
            tally["true" if is_true else "false"] += 1
            if move.to is not Target.FOUNDATION:
                tally["none" if not why else "far" if why.moves > HORIZON_MOVES else "near"] += 1
            state = state.after(Step((move,)))
    total = tally["none"] + tally["far"] + tally["near"]
    share = tally["none"] / max(1, total)
    is_met = share <= MAX_SHARE_WITHOUT_REASON and not tally["false"]
    print(
        f"{rules.short_name}: of {total:,} hints that send no card home in {tally['lines']} lines,"
        f" {tally['none']} ({share:.1%}) lack a reason and {tally['far']} say 'later on';"
        f" {tally['false']} of all {tally['true'] + tally['false']:,} hints say something false:"
        f" {'passed' if is_met else 'FAILED'}"
    )
    return is_met


def just_lost(number: int, rules: Rules) -> Position | None:
    """Return a position of this deal just after a random move that lost it, if one is found."""
    rng, position = Random(number), parse_deal(str(number)).position
    if not (line := solve(position, rules, LOSS_LIMIT).moves):
        return None
    position = rules.play(position, line[: rng.randrange(12)])
    for _ in range(25):
        if not (legal := list(rules.moves(position))):
            break
        position = position.after(rng.choice(legal))
        if (verdict := solve(position, rules, LOSS_LIMIT).verdict) is not Verdict.WINNABLE:
            return position if verdict is Verdict.LOST else None
    return None


def losses(rules: Rules, numbers: range) -> None:
    """Print how many losses the review can explain, and check the small ones by brute force."""
    tally: Counter[str] = Counter()
    seconds = [0.0]
    for position in filter(None, (just_lost(number, rules) for number in numbers)):
        start = time.process_time()
        found = run_to_end(reachable(position, rules))
        seconds.append(time.process_time() - start)
        has_trap = found and loss_in_words(position, rules, found, set()).trap
        tally["card" if has_trap else "count" if found else "nothing"] += 1
        tally.update(
            ["checked"] if check_against_brute_force(position, rules, BRUTE_FORCE_POSITIONS) else []
        )
    print(
        f"{rules.short_name}: of {len(seconds) - 1} losses, {tally['card']} get a buried card,"
        f" {tally['count']} only a count and {tally['nothing']} neither; {tally['checked']} match"
        f" brute force; median {median(seconds):.3f} s, longest {max(seconds):.1f} s"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--last", type=int, default=100)
    parser.add_argument("--only", choices=("hints", "losses"))
    options = parser.parse_args()
    numbers = range(options.first, options.last + 1)
    met = [hints(r, numbers) for r in (ORIGINAL, VENUS) if options.only != "losses"]
    if options.only != "hints":
        for rules in (ORIGINAL, VENUS):
            losses(rules, numbers)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

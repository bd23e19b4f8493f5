"""Measures how often the Dealer's hints have a reason, and checks that what it says is true.

    python -m benchmarks.teaching [--first 1] [--last 100] [--only hints|losses|shuttling]

Hints: each deal is won along the solver's line, and every reason, nudge and plan on the way is
checked against that line, face up and face down, by `tests/support/claims.py`. The exit status is 1
if any is false, or if over 2% of the hints that send no card home lack a reason.

Losses: each deal is played along its line for up to 11 moves, and then at random until the solver
proves that a move has lost it. What the review says there is compared with a search of every legal
move, if that is small enough to finish.

Shuttling: each deal is played carelessly for up to 60 moves, face up and face down. Wherever the
table says that only shuttling is left, that is compared with the same search.
"""

import argparse
import sys
import time
from collections import Counter
from random import Random
from statistics import mean, median

from flowertui.dealer.guess import prove_shuttling
from flowertui.dealer.reasons import HORIZON_MOVES, reason_for
from flowertui.dealer.review.loss import loss_in_words
from flowertui.dealer.review.reachable import reachable
from flowertui.dealer.shuttling import has_plain_progress
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import MOON, ORIGINAL, VENUS, Position, Rules, Target, parse_deal
from flowertui.model.history import History
from flowertui.solver import Limit, Verdict, solve
from tests.support.claims import (
    careless_game,
    check_against_brute_force,
    check_shuttling,
    false_claims,
    states_along,
)

MAX_SHARE_WITHOUT_REASON = 0.02
HINT_LIMIT = Limit(states=50_000)
LOSS_LIMIT = Limit(states=5_000)
BRUTE_FORCE_POSITIONS = 1000
CARELESS_MOVES = 60
RULE_SETS = (ORIGINAL, VENUS, MOON)


def hints(rules: Rules, numbers: range) -> bool:
    """Check every hint along each deal's winning line. Return whether they pass."""
    tally: Counter[str] = Counter()
    for number in numbers:
        start = History(parse_deal(str(number)), rules).start
        if not (line := solve(start.position, rules, HINT_LIMIT).moves):
            continue
        tally.update(lines=1, hints=len(line))
        states = states_along(start, line)
        for is_face_down in (False, True):
            for claim in false_claims(states, line, is_face_down=is_face_down):
                print(f"{rules.short_name} deal {number}, face down {is_face_down}: {claim}")
                tally["false"] += 1
        for made, move in enumerate(line):
            if move.to is not Target.FOUNDATION:
                why = reason_for(states[made].position, rules, line[made:], frozenset())
                tally["none" if not why else "far" if why.moves > HORIZON_MOVES else "near"] += 1
    total = tally["none"] + tally["far"] + tally["near"]
    share = tally["none"] / max(1, total)
    is_met = share <= MAX_SHARE_WITHOUT_REASON and not tally["false"]
    print(
        f"{rules.short_name}: of {total:,} hints that send no card home in {tally['lines']} lines,"
        f" {tally['none']} ({share:.1%}) lack a reason and {tally['far']} say 'later on';"
        f" {tally['false']} false claims in all {tally['hints']:,} hints:"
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


def shuttling(rules: Rules, numbers: range) -> None:
    """Print how often the table finds only shuttling, and what the watch for it costs a move."""
    tally: Counter[str] = Counter()
    seconds = []
    for number in numbers:
        checked = set()  # one position of each game is enough for brute force, which is slow
        for state in careless_game(number, rules, CARELESS_MOVES):
            start = time.process_time()
            if not has_plain_progress(state.position, rules, frozenset()):
                tally["searches"] += 1
                run_to_end(prove_shuttling(state.position, rules, frozenset()))
            seconds.append(time.process_time() - start)
            for is_face_down in {False, True} - checked:
                found = check_shuttling(state, BRUTE_FORCE_POSITIONS, is_face_down=is_face_down)
                if found is not None:
                    checked.add(is_face_down)
                    tally.update(said=1, confirmed=found)
            if len(checked) == 2:
                break
    print(
        f"{rules.short_name}: only shuttling is left in {tally['said']} of {2 * len(numbers)}"
        f" games, and {tally['confirmed']} match brute force; {tally['searches']:,} of"
        f" {len(seconds):,} positions need a search; mean {1000 * mean(seconds):.1f} ms,"
        f" longest {1000 * max(seconds):.0f} ms"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--last", type=int, default=100)
    parser.add_argument("--only", choices=("hints", "losses", "shuttling"))
    options = parser.parse_args()
    numbers = range(options.first, options.last + 1)
    met = [hints(rules, numbers) for rules in RULE_SETS if options.only in (None, "hints")]
    for measure in (losses, shuttling):
        if options.only in (None, measure.__name__):
            for rules in RULE_SETS:
                measure(rules, numbers)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

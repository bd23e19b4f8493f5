"""What is said of a lost position, against a search of every legal move."""

import random
from dataclasses import replace

import pytest

from flowertui.dealer.review.loss import loss_in_words
from flowertui.dealer.review.reachable import ExhaustiveSearch, reachable
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import MOON, ORIGINAL, VENUS, Target, parse_deal
from flowertui.solver import Verdict, solve
from tests.support.cards import cards, moves, table
from tests.support.claims import named
from tests.support.tables import drawn


def search_every_line(start, rules, max_positions):
    """The most cards home, the cards that ever move and those ever on top; None if too many."""
    seen, waiting, home, moved, shown = set(), [start], 0, set(), set()
    while waiting:
        position = waiting.pop()
        home = max(home, sum(map(len, position.foundations)))
        if position.is_won:
            break
        if len(seen) > max_positions:
            return None
        shown.update(position.tops())
        for move in rules.moves(position):
            moved.add(move.card)
            after = position.after(move)
            if (key := (tuple(sorted(after.beds)), frozenset(after.bouquet))) not in seen:
                seen.add(key)
                waiting.append(after)
    return home, moved, shown


def after_random_moves(seed, rules):
    """A real deal after some careless moves."""
    rng, position = random.Random(seed), parse_deal(str(seed)).position
    for _ in range(rng.randint(6, 30)):
        if legal := list(rules.moves(position)):
            homeward = [move for move in legal if move.to is Target.FOUNDATION]
            position = position.after(rng.choice(rng.choice([homeward, legal]) or legal))
    return position


def check_against_brute_force(position, rules, max_positions):
    """Says whether brute force could finish, and so check the claims."""
    found = run_to_end(reachable(position, rules, max_positions))
    if not found or not (truth := search_every_line(position, rules, max_positions)):
        return False
    home, moved, shown = truth
    unmoved = {card for bed in position.beds for card in bed} - moved
    assert (found.most_home, found.is_exact, found.unmoved) == (home, True, unmoved)
    if not rules.bouquet_room and (
        loose := run_to_end(
            ExhaustiveSearch(rules, forgets_suits=True).run(position, max_positions)
        )
    ):
        assert (loose.most_home >= home, loose.unmoved <= unmoved) == (True, True)
    if trap := loss_in_words(position, rules, found, set()).trap:
        assert (trap.blocker in shown, trap.blocker in moved, trap.buried in shown) == (
            True,
            False,
            False,
        )
    hidden = {card for bed in position.beds for card in bed[:-1]}
    assert not hidden & named(loss_in_words(position, rules, found, hidden).words)
    return True


@pytest.mark.parametrize(
    ("rules", "in_beds", "in_bouquet", "seeds"),
    [(ORIGINAL, 20, 4, 20), (VENUS, 20, 16, 40), (MOON, 26, 16, 72)],
    ids=["original", "venus", "moon"],
)
def test_the_claims_match_brute_force(rules, in_beds, in_bouquet, seeds):
    small = (drawn(seed, rules, in_beds=in_beds, in_bouquet=in_bouquet) for seed in range(seeds))
    real = (after_random_moves(seed, rules) for seed in range(1, 21))
    assert sum(check_against_brute_force(position, rules, 150) for position in (*small, *real)) >= 8


@pytest.mark.parametrize(("rules", "in_bouquet"), [(ORIGINAL, 4), (VENUS, 17), (MOON, 16)])
def test_no_shortcut_hides_a_win(rules, in_bouquet):
    for seed in range(25):
        position = drawn(seed, rules, in_beds=19, in_bouquet=in_bouquet)
        if run_to_end(reachable(position, rules, 300)):
            assert solve(position, rules).verdict is Verdict.LOST, seed


def test_a_win_that_needs_a_take_back_is_not_missed():
    beds = ["7D 8D 9H", "8H JS 9S", "TC TS", "3S 7H", "8S 9D", "6H 4S"]
    position = table(beds, "7S JD KH TH 5S JC QC KD JH QH QD 6S KC TD QS KS")
    assert run_to_end(reachable(position, replace(MOON, take_back=False)))
    assert run_to_end(reachable(position, MOON, 2000)) is None


def test_the_reason_in_words():
    before = table(
        ["JS 7H 9S TD", "JD TH 8S KS", "7D 8H KH 9D", "JH TS QH QS 9H", "7S 8D KD QD"], "QC KC"
    )
    after = before.after(*moves("9H-6"))
    loss = loss_in_words(after, ORIGINAL, run_to_end(reachable(after, ORIGINAL)), set())
    assert "is buried for good in bed" in loss.words
    assert named(loss.words) == {loss.trap.blocker, loss.trap.buried}
    assert loss.trap.buried in cards("7H 7D 7S")

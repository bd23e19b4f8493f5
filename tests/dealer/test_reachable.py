"""What the review says of a lost position agrees with a search of every legal move."""

from dataclasses import replace

import pytest

from flowertui.dealer.review.loss import loss_in_words
from flowertui.dealer.review.reachable import reachable
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import MOON, ORIGINAL, VENUS
from flowertui.solver import Verdict, solve
from tests.support.cards import cards, moves, table
from tests.support.claims import (
    after_random_moves,
    check_against_brute_force,
    gives_the_cause,
    named,
    search_every_line,
)
from tests.support.tables import drawn


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "in_beds", "in_bouquet", "seeds"),
    [(ORIGINAL, 20, 4, 20), (VENUS, 20, 16, 40), (MOON, 26, 16, 72)],
    ids=["original", "venus", "moon"],
)
def test_the_claims_match_brute_force(rules, in_beds, in_bouquet, seeds):
    small = (drawn(seed, rules, in_beds=in_beds, in_bouquet=in_bouquet) for seed in range(seeds))
    real = (after_random_moves(seed, rules) for seed in range(1, 21))
    assert sum(check_against_brute_force(position, rules, 150) for position in (*small, *real)) >= 8


@pytest.mark.slow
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
    pile = after.beds[loss.trap.bed]
    assert named(loss.words) == {loss.trap.buried, *pile[pile.index(loss.trap.blocker) :]}
    assert loss.trap.buried in cards("7H 7D 7S")


@pytest.mark.slow
def test_a_card_that_must_move_first_is_named_as_the_cause():
    beds = ["KD", "TS 2C 2H 4C 6S 5C 4H 3H", "KS", "JS TC 9D", "7D 7H 6C QD JH TD 9H"]
    beds.append("8C 3C QS 7C KH KC QH JC TH 9C 8S 7S 6H")
    position = table(beds, "8H 5S 5H 4S 8D JD QC 9S")  # from deal 560868
    words = loss_in_words(
        position, ORIGINAL, run_to_end(reachable(position, ORIGINAL)), set()
    ).words
    assert words.startswith(
        "The 2♥ is buried for good in bed 2. The 4♥ over it needs a 5 to lie on or an empty bed,"
        " but the 3♥ must move first, and then it never gets one: no bed is left for the 5♥ or 5♠."
    )
    every = []
    assert search_every_line(position, ORIGINAL, 20_000, every.append)
    assert gives_the_cause(words, position, ORIGINAL, every)
    assert not gives_the_cause(
        words.replace("the 3♥ must move first", ""), position, ORIGINAL, every
    )

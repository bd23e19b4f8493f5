"""Soundness: the solver against known answers, against brute force, and against itself."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, Position, parse_move, parse_rules
from flowertui.model.cards import DECK
from flowertui.solver import Limit, Verdict, configure
from tests.support.brute_force import brute_force
from tests.support.cards import rows
from tests.support.tables import by_kernel, deal, drawn, table

WINNABLE, LOST, UNKNOWN = Verdict


def solve(position, rules, limit=None):
    """With no beam, which comes after the verdict and would take most of the time here."""
    return configure(["--beam", "0"]).solve(position, rules, limit)


def agree(*verdicts):
    return not {WINNABLE, LOST} <= set(verdicts)


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "share"), [(ORIGINAL, 5 / 6), (VENUS, 1), (MOON, 1)])
def test_deals_get_their_known_verdicts(rules, share):
    decided, known = 0, rows("verdicts.tsv")[: by_kernel(6, 60)]
    for row in known:
        position = deal(row["deal"])
        result = solve(position, rules, Limit(states=10_000))
        assert agree(result.verdict, Verdict(row[rules.id])), row["deal"]
        assert rules.play(position, result.moves).is_won == (result.verdict is WINNABLE)
        decided += result.verdict is not UNKNOWN
    assert decided >= share * len(known)


def test_lost_venus_deals_are_proven_lost():
    lost = [row["deal"] for row in rows("verdicts.tsv") if row["venus"] == "lost"]
    assert {solve(deal(number), VENUS).verdict for number in lost[: by_kernel(3, None)]} == {LOST}


@pytest.mark.slow
def test_positions_get_their_known_verdicts():
    verdicts = Counter()
    for row in rows("positions.tsv")[:: by_kernel(15, 1)]:
        position, rules = table(row["beds"], row["bouquet"]), parse_rules(row["rules"])
        verdict = solve(position, rules, Limit(states=10_000)).verdict
        assert agree(verdict, Verdict(row["verdict"])), row["deal"]
        verdicts[verdict] += 1
    assert verdicts[UNKNOWN] <= by_kernel(1, 10)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "in_beds", "in_bouquet", "positions"),
    [(ORIGINAL, 18, 2, 60), (ORIGINAL, 20, 4, 60), (VENUS, 18, 17, 60), (MOON, 18, 16, 150)],
)
def test_every_loss_is_one_that_brute_force_confirms(rules, in_beds, in_bouquet, positions):
    losses, positions = 0, positions // by_kernel(3, 1)
    for seed in range(positions):
        position = drawn(seed, rules, in_beds=in_beds, in_bouquet=in_bouquet)
        result = solve(position, rules)
        if result.verdict is LOST:
            assert brute_force(position, rules, 5000) is LOST, seed
            losses += 1
        else:
            assert rules.play(position, result.moves).is_won, seed
    assert by_kernel(2, 5) <= losses < positions


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "in_bouquet"), [(ORIGINAL, 3), (VENUS, 16), (MOON, 16)])
def test_verdicts_equal_those_of_brute_force(rules, in_bouquet):
    for seed in range(by_kernel(3, 12)):
        position = drawn(seed, rules, in_beds=12, in_bouquet=in_bouquet)
        assert solve(position, rules).verdict is brute_force(position, rules, 50_000), seed


@pytest.mark.parametrize(
    "position",
    [
        table(
            "7D 8D 9H/8H JS 9S/TC TS/3S 7H/8S 9D/6H 4S",
            "7S JD KH TH 5S JC QC KD JH QH QD 6S KC TD QS KS",
        ),
        *(table(r["beds"], r["bouquet"]) for r in rows("positions.tsv") if "back" in r["deal"]),
    ],
)
def test_a_moon_win_may_need_a_take_back(position):
    assert brute_force(position, replace(MOON, take_back=False), 5000) is LOST
    assert MOON.play(position, solve(position, MOON).moves).is_won


@pytest.mark.slow
def test_a_bridge_may_need_one_particular_suit():
    position = table(
        "5C KH KC 3C/9C 9H QS KD QC/4C 5H 8H 6C/AC 7C JH 6H/QD 9D 2C TD/7H QH TC", "JD KS JC TH 8C"
    )
    assert brute_force(position.after(parse_move("JC-2")), ORIGINAL, 5000) is LOST
    assert brute_force(position, ORIGINAL, 5000) is WINNABLE
    assert solve(position, ORIGINAL).moves[0] == parse_move("JD-2")


@pytest.mark.slow
def test_bridges_and_the_relaxed_game_lose_no_win_that_single_cards_find():
    single = configure(["--single-cards", "--beam", "0"])
    relaxed = configure(["--scan", "sweep", "--relaxed"])
    limit, seen = Limit(states=3000), Counter()
    for seed in range(by_kernel(16, 80)):
        position = drawn(seed, ORIGINAL, in_beds=24, in_bouquet=7)
        plain, loose = (each.solve(position, ORIGINAL, limit).verdict for each in (single, relaxed))
        assert agree(plain, loose, solve(position, ORIGINAL, limit).verdict), seed
        assert loose is not WINNABLE
        seen[plain, loose] += 1
    assert seen[LOST, LOST] >= by_kernel(1, 5)
    assert seen[WINNABLE, UNKNOWN] >= by_kernel(2, 10)


@pytest.mark.slow
def test_the_relaxed_game_proves_a_loss_that_is_out_of_the_exact_games_reach():
    exact = ["--states", "10000", "--scan", "sweep"]
    assert configure(exact).solve(deal(1147), ORIGINAL).verdict is UNKNOWN
    assert configure([*exact, "--relaxed"]).solve(deal(1147), ORIGINAL).verdict is LOST


@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON, MASTER])
def test_a_won_position_is_winnable_with_no_moves(rules):
    result = solve(table(""), rules, Limit(states=1))
    assert (result.verdict, result.moves) == (WINNABLE, ())


def test_masters_garden_needs_no_search_even_with_foundations_out_of_order():
    position = deal(1).after(parse_move("TH-f")).after(parse_move("3S-b"))
    result = solve(position, MASTER, Limit(states=1))
    assert (len(result.moves), result.states) == (51, 0)
    assert MASTER.play(position, result.moves).is_won


@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON])
def test_a_position_left_by_masters_garden_is_solved_as_the_rules_adopt_it(rules):
    position = MASTER.play(deal(1), map(parse_move, ["TH-f", "AC-f", "3C-f", "KS-b"]))
    assert len(rules.adopt(position).bouquet) > 16
    assert rules.play(rules.adopt(position), solve(position, rules).moves).is_won


def test_the_bouquet_may_hold_the_whole_deck():
    cards = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    # With the aces buried nothing is safe, so the search has to weigh every move of the rest.
    crowded = table("AC AD AH AS KC", " ".join(cards[4:-4] + cards[-3:]))
    for rules in (ORIGINAL, VENUS, MOON):
        for position in (table("", " ".join(cards)), crowded):
            assert rules.play(position, solve(position, rules).moves).is_won


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON])
def test_any_split_of_the_deck_gets_a_sound_answer(rules):
    solver = configure(["--states", "400"])
    for seed in range(by_kernel(8, 30)):
        random, cards = Random(seed), list(DECK)
        random.shuffle(cards)
        cuts = sorted(random.choice([0, 52, random.randrange(53)]) for _ in range(6))
        *beds, bouquet = (cards[a:b] for a, b in pairwise([0, *cuts, 52]))
        position = Position.of(beds, bouquet)
        result = solver.solve(position, rules)  # which replays a win, and checks a guess
        if result.verdict is LOST and len(bouquet) < 6:
            assert brute_force(position, rules, 300) is not WINNABLE, seed


def test_a_bed_may_hold_the_whole_deck():
    cards = " ".join(rank + suit for rank in "A23456789TJQK" for suit in "CDHS")
    assert solve(table(cards), ORIGINAL).verdict is WINNABLE
    assert solve(table(" ".join(reversed(cards.split()))), ORIGINAL).verdict is WINNABLE

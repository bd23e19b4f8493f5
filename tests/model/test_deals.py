import hashlib
from datetime import date
from itertools import combinations, pairwise

import pytest

from flowertui.model import InputError, format_board, parse_deal
from flowertui.model.rules import RULE_SETS
from tests.support.cards import cards, rows


@pytest.fixture(scope="module")
def easy_deals():
    return [parse_deal(f"easy-{number}") for number in range(1, 1001)]


@pytest.mark.parametrize("table", ["verdicts.tsv", "large-numbers.tsv"])
def test_numbered_deals_have_the_cards_of_pysolfc(table):
    for row in rows(table):
        position = parse_deal(row["deal"]).position
        assert position.beds == tuple(map(cards, row["beds"].split("/")))
        assert position.bouquet == cards(row["bouquet"])


def test_daily_is_short_for_the_date():
    assert parse_deal("Daily", date(2026, 12, 25)) == parse_deal("20261225")


@pytest.mark.parametrize(
    "name",
    ["", "0", "-1", "1.5", "1_0", "٢", "easy-", "easy-0", "easy-daily", "1" + "0" * 20, "9" * 5000],
)
def test_a_bad_id_says_what_a_good_one_is(name):
    with pytest.raises(InputError, match="is not a deal; give a number from 1"):
        parse_deal(name)


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("617", ["#617", "#ms617", "MS617", "# 617", "#00000000000000000617", "Game #00617"]),
        ("20000", [f"20{mark}000" for mark in ",. _-'’\xa0\u202f"] + ["#ms20,000"]),
        ("1234567", ["1,234,567", "12,34,567", "1.234.567", "1-234-567", "123 4567"]),
        ("12345678901234567890", ["12345-67890-12345-67890", "#1234 5678 9012 3456 7890"]),
        ("20261225", ["2026-12-25"]),
        ("easy-1000", ["easy-1,000", "#easy-1000", "Easy 1000"]),
    ],
)
def test_numbers_as_people_write_them(name, spellings):
    assert [parse_deal(text) for text in spellings] == [parse_deal(name)] * len(spellings)


@pytest.mark.parametrize("name", ["1-100", "1,5", "1,000.000", "6 17", "#", "ms0", "ms8589934592"])
def test_a_number_that_could_mean_something_else_is_refused(name):
    with pytest.raises(InputError, match="is not a deal"):
        parse_deal(name)


def test_from_32000_ms_is_microsofts_shuffle():
    def first_cards(seed):
        """Microsoft's FreeCell: the first row of its deal."""
        deck = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
        for _ in range(6):
            seed = (seed * 214013 + 2531011) % 2**31
            at = (seed >> 16) % len(deck)
            deck[at], deck[-1] = deck[-1], deck[at]
            yield deck.pop()

    for number in (31999, 32000, 1_000_000):
        deal = parse_deal(f"#ms{number}")
        assert [str(bed[0]) for bed in deal.position.beds] == list(first_cards(number))
        assert parse_deal(deal.id) == deal
        assert (deal == parse_deal(str(number))) == (number < 32000)


@pytest.mark.slow
def test_easy_deals_win_under_every_rule_set(easy_deals):
    for deal in easy_deals:
        assert [len(bed) for bed in deal.position.beds] == [6] * 6
        assert len(deal.position.bouquet) == 16
    for deal in easy_deals[::40]:
        for rules in RULE_SETS.values():
            assert rules.play(deal.position, deal.line).is_won
    # Replaying them all is slow. These are lines that were each replayed under every rule set.
    lines = "\n".join(" ".join(map(str, deal.line)) for deal in easy_deals)
    assert hashlib.sha256(lines.encode()).hexdigest()[:32] == "23a616aaae42c7d852b6a4d87860534c"


@pytest.mark.slow
def test_easy_deals_differ_and_look_shuffled(easy_deals):
    assert len({deal.position for deal in easy_deals}) == 1000
    for deal in easy_deals:
        beds = deal.position.beds
        higher = sum(b.rank > a.rank for bed in beds for a, b in combinations(bed, 2))
        assert 0.33 <= higher / 90 <= 0.67
        for bed in beds:
            rises = [b.rank - a.rank for a, b in pairwise(bed)]
            assert min(rises) < 0 < max(rises)
        touching = [pair for bed in beds for pair in pairwise(bed)]
        assert sum(a.suit == b.suit and abs(a.rank - b.rank) == 1 for a, b in touching) <= 3
        assert cards_that_go_straight_home(deal.position) <= 12


def cards_that_go_straight_home(position):
    piles = [list(bed) for bed in position.beds] + [[card] for card in position.bouquet]
    heights = [0] * 4
    while pile := next((p for p in piles if p and p[-1].rank == heights[p[-1].suit] + 1), None):
        heights[pile.pop().suit] += 1
    return sum(heights)


@pytest.mark.slow
def test_an_easy_id_means_the_same_cards_for_ever(easy_deals):
    assert easy_deals[0].position.beds[0] == cards("TC 3S JC 2S QC AS")
    assert easy_deals[0].position.bouquet == cards(
        "9H 8S 7H 4S 9C KD 5H 8H 3H 6H 5S 7S JS QD 9S 6S"
    )
    assert easy_deals[616].position.beds[5] == cards("KD 6C 3H 9C 4H KS")
    assert parse_deal("easy-" + "9" * 20).position.beds[0] == cards("5C KH 6C 8C KS 4C")
    boards = "".join(format_board(deal.position) for deal in easy_deals)
    assert hashlib.sha256(boards.encode()).hexdigest()[:32] == "25548caa627651b81779542ec11acf4a"

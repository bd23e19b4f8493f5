"""The shipped puzzles for Venus and Moon, their IDs, and the measures that they are made by."""

from hashlib import sha256

import pytest

from flowertui.dealer.analysis import Analyser
from flowertui.dealer.prices import Pricer
from flowertui.learning.best_move_puzzles import (
    PUZZLE_RULES,
    best_move_puzzle,
    last_number,
    parse_best_move_id,
)
from flowertui.model import MOON, ORIGINAL, VENUS, Deal, InputError, parse_move
from flowertui.model.game import Game
from flowertui.model.history import History
from scripts.puzzle_difficulty import Features, choices, distinct_moves, features, hasty_move
from tests.support.cards import moves, table
from tests.support.solvers import InlineSolver

each_rule_set = pytest.mark.parametrize("rules", PUZZLE_RULES, ids=lambda rules: rules.id)


# New rows get a new case. An old case is never edited.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "first", "last", "digest"),
    [(VENUS, 1, 500, "12c5c6acf916cf47"), (MOON, 1, 300, "fe10ecb19612d194")],
    ids=["venus", "moon"],
)
def test_an_id_keeps_its_puzzle(rules, first, last, digest):
    text = ""
    for number in range(first, last + 1):
        made = best_move_puzzle(rules, number)
        piles = (*made.position.beds, made.position.slots)
        text += f"{made.id} {made.level} {[list(map(str, pile)) for pile in piles]}\n"
    assert sha256(text.encode()).hexdigest()[:16] == digest


@pytest.mark.slow
@each_rule_set
def test_every_puzzle_is_fit_to_set(rules):
    puzzles = [best_move_puzzle(rules, number) for number in range(1, last_number(rules) + 1)]
    assert len(puzzles) % 10 == 0
    assert len({made.position for made in puzzles}) == len(puzzles) >= 300
    for made in puzzles:
        position = made.position
        assert max(map(len, position.beds)) <= 9, made.id
        assert not rules.safe_moves(position), made.id
        assert made.obvious == hasty_move(position, rules), made.id
        assert made.obvious not in made.best, made.id
        assert 1 <= len(made.best) <= 2, made.id
        assert all(rules.allows(position, move) for move in made.best), made.id
        assert len(choices(position, rules)) >= 4 * len(made.best), made.id


@pytest.mark.slow
@each_rule_set
@pytest.mark.parametrize("number", [1, 3])
async def test_the_best_moves_are_those_that_the_dealer_prices_at_nothing(rules, number):
    made, solver = best_move_puzzle(rules, number), InlineSolver()
    game = Game(History(Deal(None, made.position), rules))
    prices = await Pricer(Analyser(game, solver), solver).prices(game.history.state)
    assert all(price.is_exact for price in prices.values())
    best = [move for move in distinct_moves(made.position, rules) if prices[move].extra == 0]
    assert tuple(best) == made.best
    assert prices[made.obvious].before.moves == made.moves_to_win


def test_a_puzzle_knows_its_id_level_and_origin():
    made = best_move_puzzle(VENUS, 10)
    assert (made.id, made.level, made.rules) == ("venus-10", 10, VENUS)
    assert made.origin == "Cut from deal 600014"
    assert best_move_puzzle(MOON, 123).level == 3


@pytest.mark.parametrize(
    "text",
    ["moon-17", " Moon 17 ", "#MOON-17", "moon #17", "moon17", "moon - 017", "moon–17", "moon_17"],
)
def test_ids_as_people_type_them(text):
    assert parse_best_move_id(text) == (MOON, 17)


@pytest.mark.parametrize("text", ["", "17", "#17", "original-17", "easy-17"])
def test_other_text_is_not_an_id(text):
    assert parse_best_move_id(text) is None


@pytest.mark.parametrize("number", ["0", "", "x", "1.5", "1-2", "100,000", "9" * 5000])
def test_a_bad_number_is_told_the_range(number):
    with pytest.raises(InputError, match=f"give venus-1 to venus-{last_number(VENUS)}$"):
        parse_best_move_id(f"venus-{number}")


@each_rule_set
def test_the_last_number_is_the_last_that_opens(rules):
    last = last_number(rules)
    assert parse_best_move_id(best_move_puzzle(rules, last).id) == (rules, last)
    with pytest.raises(InputError, match="is not a puzzle"):
        parse_best_move_id(f"{rules.id}-{last + 1}")
    with pytest.raises(InputError, match="is not a puzzle"):
        best_move_puzzle(rules, last + 1)


def test_original_has_no_best_move_puzzles():
    assert last_number(ORIGINAL) == 0
    with pytest.raises(InputError, match="no best-move puzzles under Original"):
        best_move_puzzle(ORIGINAL, 1)


def test_a_hasty_player_digs_for_the_least_buried_card_that_is_needed():
    position = table(["TS KS QS", "JH KH", "QH JS"])
    assert hasty_move(position, VENUS) == parse_move("KH-4")


def test_a_hasty_player_sends_home_a_card_that_is_not_safe():
    position = table(["9C KS KC QC JC TC", "QS"])
    assert not MOON.safe_moves(position)
    assert hasty_move(position, MOON) == parse_move("QS-f")


def test_the_measures_of_a_position():
    position = table(["JS KS", "QS"])
    assert choices(position, VENUS) == list(moves("KS-3 KS-b QS-1 QS-b"))
    measured = features(position, VENUS, [moves("KS-b JS-f QS-f KS-f")])
    assert measured == Features(cards_left=3, choices=4, best=1, decoys=2, payoff=1, is_odd=True)

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowertui.model import MOON, ORIGINAL, VENUS, Suit, parse_card
from flowertui.model.events import MoveRefused
from flowertui.model.game import PlayOptions
from flowertui.model.moves import Area
from flowertui.model.rules import RULE_SETS
from tests.support.cards import dealt, game_with, moves
from tests.support.hands import Hand, bed, foundation, slot

FULL = ["KC", "KD", "KH", "KS"]


def made(hand):
    return tuple(move for step in hand.game.history.done for move in step.moves)


@pytest.mark.parametrize(
    ("beds", "rules", "expected"),
    [
        (["QH AH", "2H"], VENUS, "AH-f"),
        (["QH 5H", "2C 6C", "9C 6D", "4C 6S"], ORIGINAL, "5H-3"),
        (["QH 5H", "", "9C 6D", "9S 6S"], ORIGINAL, "5H-3"),
        (["QH 5H", "6C", "", "2C 6D"], MOON, "5H-4"),
        (["QH 5H", "6C"], VENUS, "5H-3"),
        (["QH 5H", *FULL], VENUS, "5H-b"),
        (["5H"], VENUS, "5H-b"),
        (["5H"], ORIGINAL, ""),
        (["QH 5H", *FULL], ORIGINAL, ""),
    ],
)
@pytest.mark.parametrize("way", ["key", "cursor"])
def test_the_order_of_preference(beds, rules, expected, way):
    hand = Hand(game_with(beds, rules=rules, rest=6))
    if way == "key":
        hand.keys(bed(1), bed(1))
    else:
        hand.move_cursor(bed(1))
        hand.activate()
        hand.activate()
    assert (made(hand), hand.held) == (moves(expected), None)


def test_a_face_down_card_has_no_say():
    hand = Hand(game_with(["QH 5H", "2C 6C", "9C 6D"], rules=ORIGINAL, rest=6))
    hand.game.set_options(PlayOptions(laughing_flowers=False))
    hand.keys(bed(1), bed(1))
    assert made(hand) == moves("5H-2")


def test_a_bouquet_card_takes_an_empty_bed():
    hand = Hand(game_with(["KC"], "5H", rest=6))
    hand.keys(slot(1), slot(1))
    assert made(hand) == moves("5H-2")


def test_a_card_on_a_foundation_is_put_back_and_the_game_says_so():
    hand, heard = Hand(game_with(["KS"])), []
    hand.game.listen(heard.append)
    hand.keys(foundation(Suit.SPADES), foundation(Suit.SPADES))
    assert heard == [MoveRefused(parse_card("QS"), "Q♠ has no obvious move, so it is put back")]
    assert hand.held is None


@pytest.mark.slow
@settings(max_examples=10)
@given(st.integers(1, 10**6), st.sampled_from(list(RULE_SETS.values())), st.integers())
def test_it_is_one_legal_move_that_one_undo_takes_back(number, rules, seed):
    game, rng = dealt(str(number), rules), random.Random(seed)
    hand = Hand(game)
    for _ in range(60):
        before, steps = game.position, game.history.cursor
        card = rng.choice(list(before.tops()))
        place = before.find(card)
        hand.keys(place, place)
        legal = list(rules.moves_of(before, card))
        assert hand.held is None
        if game.history.cursor == steps:
            is_alone = place.area is Area.BED and len(before.pile(place)) == 1
            assert not legal or is_alone or place.area is Area.FOUNDATION
            continue
        (move,) = game.history.done[-1].moves
        assert move in legal
        game.undo()
        assert game.position == before
        game.redo()

import pytest

from flowertui.model import (
    MASTER,
    MOON,
    ORIGINAL,
    VENUS,
    InputError,
    Suit,
    parse_card,
    parse_deal,
    parse_move,
    parse_rules,
)
from tests.support.cards import cards, moves, table

EIGHTS = table(["8H", "8D", "8S", "QC", "", "7H"], rest=6)


@pytest.mark.parametrize(
    ("rules", "targets"), [(ORIGINAL, "1235"), (VENUS, "15b"), (MOON, "125b"), (MASTER, "12345fb")]
)
def test_where_a_seven_of_hearts_can_go(rules, targets):
    assert "".join(m.to.letter for m in rules.moves_of(EIGHTS, parse_card("7H"))) == targets


@pytest.mark.parametrize(
    ("rules", "move", "reason"),
    [
        (VENUS, "7H-2", "7♥ needs the 8♥ under Venus rules"),
        (MOON, "7H-3", "7♥ needs a red 8 under Moon rules"),
        (ORIGINAL, "7H-4", "7♥ needs an 8 under Original rules"),
        (ORIGINAL, "7H-b", "Nothing goes into the bouquet under Original rules"),
        (VENUS, "7H-f", "7♥ cannot go home before the A♥"),
        (MASTER, "7H-6", "7♥ is already on bed 6"),
        (MASTER, "KS-5", "K♠ is covered"),
    ],
)
def test_a_refusal_says_why(rules, move, reason):
    assert rules.refusal(EIGHTS, parse_move(move)) == reason


def test_only_master_rules_overfill_the_bouquet():
    position, move = parse_deal("2").position, parse_move("AC-b")
    assert VENUS.refusal(position, move) == "The bouquet is full"
    assert MASTER.play(position, [move]).slots[16] == move.card


def test_only_the_top_card_comes_back_and_never_under_original():
    position = table(["KS"])
    assert VENUS.allows(position, parse_move("QS-1"))
    assert not VENUS.allows(position, parse_move("JS-2"))
    assert ORIGINAL.refusal(position, parse_move("QS-1")) == "Q♠ stays home under Original rules"


@pytest.mark.parametrize(
    ("rules", "safe"),
    [
        (VENUS, "TH-f JH-f QH-f KH-f"),
        (MOON, "TH-f JH-f QH-f KH-f"),
        (ORIGINAL, "TH-f"),
        (MASTER, "TH-f"),
    ],
)
def test_safe_cards_wait_for_the_suits_that_could_need_them(rules, safe):
    position = table(["9S TS JS QS KS"], "TH JH QH KH")
    assert rules.safe_moves(position) == moves(safe)


def test_under_moon_a_card_waits_for_the_other_suit_of_its_colour():
    assert MOON.safe_moves(table(["9D TD JD QD KD"], "TH JH QH KH")) == moves("TH-f")


def test_leaving_master_rules_sends_cards_out_of_order_to_the_bouquet():
    position = MASTER.play(parse_deal("2").position, moves("AS-f 2S-f TS-f 3S-f 9S-f"))
    ordered = VENUS.adopt(position)
    assert ordered.foundation(Suit.SPADES) == cards("AS 2S")
    assert set(ordered.bouquet) == {*position.bouquet, *cards("TS 3S 9S")}
    assert MASTER.adopt(position) == position


def test_a_bouquet_card_keeps_its_slot_and_b_fills_the_first_free_one():
    start = parse_deal("2").position
    position = VENUS.play(start, moves("AS-f AD-f 8H-b"))
    assert position.slots == (
        *start.slots[:5],
        parse_card("8H"),
        *start.slots[6:12],
        None,
        *start.slots[13:],
    )


def test_the_full_list_of_moves():
    found = set(ORIGINAL.moves(parse_deal("2").position))
    assert found == set(
        moves("AC-f AH-f AD-f AS-f AC-6 AH-6 AD-6 AS-6 8H-4 8D-4 9S-5 9H-5 7H-2 7D-2")
    )


@pytest.mark.parametrize("text", ["TH-3", "10h-3", "th 3", "10♥3", " T♡ - 3 ", "10♥\ufe0f-3"])
def test_a_move_as_people_type_it(text):
    assert str(parse_move(text)) == "TH-3"


@pytest.mark.parametrize("text", ["", "7H", "7H-7", "14H-3", "7X-f", "7H-3-4", "7H--3"])
def test_what_is_not_a_move(text):
    with pytest.raises(InputError, match="is not a move"):
        parse_move(text)


def test_an_unknown_rule_set_lists_the_known_ones():
    with pytest.raises(InputError, match="choose from original, venus, moon, master"):
        parse_rules("mars")

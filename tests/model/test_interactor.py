import pytest

from flowertui.model import MASTER, ORIGINAL, VENUS, Suit, Target, parse_card
from flowertui.model.interactor import Dragging, Idle
from flowertui.model.moves import BOUQUET_LABEL, Area, Place
from tests.support.cards import cards, dealt, game_with
from tests.support.hands import Hand, bed, foundation, slot

SEQUENCES = ["..", "...", "....."]
NOWHERE = None


@pytest.mark.parametrize("sequence", SEQUENCES)
def test_a_double_click_sends_only_the_clicked_card_home(sequence):
    hand = Hand(game_with(["2S AS"], rest=6))
    hand.report(sequence, bed(1))
    assert hand.game.position.foundation(Suit.SPADES) == cards("AS")
    assert hand.held is None


@pytest.mark.parametrize("sequence", SEQUENCES)
@pytest.mark.parametrize("held", [(), (bed(1),), (bed(2),)])
def test_a_double_click_makes_the_obvious_move(sequence, held):
    hand = Hand(game_with(["AS 2S", "9H", "3S"], rest=6))
    hand.clicks(*held)
    hand.report(sequence, bed(1))
    assert (hand.held, hand.game.history.cursor) == (None, 1)
    assert hand.game.position.beds[2] == cards("3S 2S")


def test_with_no_obvious_move_a_double_click_only_sends_home():
    hand = Hand(game_with(["2S 4S", "5S AS"], rest=6))
    hand.game.set_options(hand.game.options._replace(obvious_move=False))
    hand.report("..", bed(1))
    hand.report("..", bed(2))
    assert [str(step.moves[0]) for step in hand.game.history.done] == ["AS-f"]


def test_a_double_click_that_puts_a_card_down_moves_nothing_more():
    hand = Hand(game_with(["AS 2S", "3S", "4S"], rest=6))
    hand.clicks(bed(1))
    hand.report("..", bed(2))
    assert hand.game.history.cursor == 1


def test_a_double_click_on_a_covered_card_moves_nothing():
    hand = Hand(game_with(["2S AS"], rest=6))
    pointer = hand.at(bed(1))._replace(card=parse_card("2S"))
    hand.click(pointer)
    hand.click(pointer)
    assert not hand.game.can_undo


def test_a_later_double_click_takes_the_next_card():
    hand = Hand(game_with(["2S AS"], rest=6))
    hand.report("..", bed(1))
    hand.report("..", bed(1))
    assert hand.game.position.foundation(Suit.SPADES) == cards("AS 2S")


def test_a_click_selects_and_shows_where_the_card_can_go():
    hand = Hand(dealt(rules=ORIGINAL))
    hand.clicks(bed(1))
    assert hand.held == parse_card("AC")
    assert hand.targets == {bed(6), Place(Area.FOUNDATION, Suit.CLUBS)}


@pytest.mark.parametrize("second", [bed(1), NOWHERE])
def test_a_second_click_or_a_click_on_the_table_clears(second):
    hand = Hand(dealt())
    hand.clicks(bed(1), second)
    assert (hand.held, hand.game.can_undo) == (None, False)


def test_a_click_moves_to_a_target_and_otherwise_selects_anew():
    hand = Hand(dealt(rules=ORIGINAL))
    hand.clicks(bed(1), bed(2))
    assert hand.held == parse_card("8H")
    hand.clicks(bed(4))
    assert hand.game.position.beds[3][-2:] == cards("9S 8H")


def test_a_bouquet_card_is_always_selected_even_where_the_bouquet_has_room():
    hand = Hand(dealt(rules=MASTER))
    hand.clicks(bed(1), slot(2))
    assert hand.held == parse_card("TS")
    hand.choose(slot(1))
    assert (hand.held, hand.game.can_undo) == (parse_card("3S"), False)


@pytest.mark.parametrize(("target", "index"), [(slot(5), 4), (BOUQUET_LABEL, 1)])
def test_an_empty_slot_or_the_label_takes_the_card(target, index):
    hand = Hand(game_with(["KS"], "KH"))
    hand.clicks(bed(1), target)
    assert hand.game.position.slots[index] == parse_card("KS")


@pytest.mark.parametrize("reports_motion", [True, False])
def test_a_drag_moves_on_release(reports_motion):
    hand = Hand(dealt(rules=ORIGINAL))
    hand.press(hand.at(bed(2)))
    if reports_motion:
        hand.drag(hand.at(bed(4)))
        assert hand.hand == Dragging(parse_card("8H"), Idle(), has_strayed=True)
    assert not hand.game.can_undo
    hand.release(hand.at(bed(4)))
    assert hand.game.position.top(bed(4)) == parse_card("8H")


@pytest.mark.parametrize("end", [NOWHERE, bed(2), bed(3)])
def test_a_drop_on_no_target_puts_the_card_back(end):
    hand = Hand(dealt(rules=ORIGINAL))
    hand.press(hand.at(bed(2)))
    hand.drag(hand.at(NOWHERE))
    hand.release(hand.at(end))
    assert (hand.hand, hand.game.can_undo) == (Idle(), False)


def test_a_move_refused_by_key_empties_the_hand():
    hand = Hand(dealt())
    hand.choose(bed(1))
    hand.choose(bed(2))
    assert hand.held is None


def test_f_takes_the_card_under_a_visible_cursor_only():
    hand = Hand(game_with(["KS", "KH"]))
    hand.move_cursor(bed(1))
    hand.choose(slot(1))
    hand.send(Target.FOUNDATION)
    assert not hand.game.can_undo
    hand.move_cursor(bed(2))
    hand.send(Target.FOUNDATION)
    assert hand.game.position.beds[:2] == (cards("KS"), ())


@pytest.mark.parametrize("rules", [VENUS, ORIGINAL])
def test_a_lit_foundation_takes_its_own_key(rules):
    hand = Hand(dealt(rules=rules))
    hand.keys(bed(1), foundation(Suit.CLUBS))
    assert (hand.game.position.foundation(Suit.CLUBS), hand.held) == (cards("AC"), None)


@pytest.mark.parametrize(("rules", "held"), [(VENUS, parse_card("KH")), (ORIGINAL, None)])
def test_the_key_of_a_foundation_that_is_not_lit_picks_up_from_it(rules, held):
    hand = Hand(game_with(["KS"], rules=rules))
    hand.keys(bed(1), foundation(Suit.HEARTS))
    assert (hand.held, hand.game.can_undo) == (held, False)


def test_only_legal_targets_are_offered():
    hand = Hand(dealt("407220"))
    hand.keys(bed(1))
    assert (hand.offers, hand.targets) == ({}, frozenset())
    hand = Hand(dealt(rules=ORIGINAL))
    hand.keys(bed(1))
    assert list(hand.offers) == [Target.BED_6, Target.FOUNDATION]

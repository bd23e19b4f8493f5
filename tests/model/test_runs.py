from itertools import count, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowertui.model import (
    MASTER,
    MOON,
    ORIGINAL,
    VENUS,
    Card,
    Deal,
    Move,
    Position,
    Suit,
    Target,
    parse_card,
    parse_move,
)
from flowertui.model.cards import DECK
from flowertui.model.game import Game, PlayOptions
from flowertui.model.history import History
from flowertui.model.rules import RULE_SETS
from tests.support.cards import cards, game_with, moves
from tests.support.hands import Hand, bed, foundation

TO_BED_2 = Target.BED_2


def laid_out(run, rules, spare_beds, free_slots, *, empty_target=False, whole_bed=False):
    """`run` on bed 1, a card that takes it on bed 2, and just so much room. The rest is home."""
    support = [] if empty_target else [Card(run[0].rank + 1, run[0].suit)]
    others = [card for card in DECK if card not in (*run, *support)]
    others.sort(key=lambda card: card.rank == run[0].rank + 1, reverse=True)
    under = [] if whole_bed else [others.pop()]
    beds = [[*under, *run], support, *([others.pop()] for _ in range(4 - spare_beds))]
    position = Position.of(beds + [[]] * spare_beds, others[: 16 - free_slots])
    return Game(History(Deal(None, position), rules))


def hearts(length, deepest=12):
    return tuple(Card(deepest - n, Suit.HEARTS) for n in range(length))


def fewest(game, run):
    """Breadth-first search, in which the run's cards use only each other and empty spaces."""
    position, rules = game.position, game.rules
    room = max(0, rules.bouquet_room - len(position.bouquet))
    # A pile is the card that it rests on, or None for bare earth, and the run's cards above that.
    source, target = (position.beds[0][: -len(run)], position.beds[1])
    floors = [pile[-1] if pile else None for pile in (source, target)]
    floors += [None for pile in position.beds[2:] if not pile]
    frontier = {((run, *[()] * (len(floors) - 1)), frozenset())}
    seen = set(frontier)
    for depth in count():
        if not frontier or any(piles[1] == run for piles, _ in frontier):
            return depth if frontier else None
        reached = set()
        for piles, slots in frontier:
            for card in (*slots, *(pile[-1] for pile in piles if pile)):
                left = tuple(pile[:-1] if card in pile else pile for pile in piles)
                if len(slots - {card}) < room:
                    reached.add((left, slots | {card}))
                for n, pile in enumerate(left):
                    if rules.builds_on(card, pile[-1]) if pile else not floors[n] or card == run[0]:
                        put = (*left[:n], (*pile, card), *left[n + 1 :])
                        reached.add(((*put[:2], *sorted(put[2:])), slots - {card}))
        frontier = reached - seen
        seen |= frontier
    raise AssertionError


def carry(game, run):
    """Returns how many moves it took, or None, having checked everything else."""
    before = game.position
    if not game.play(Move(run[0], TO_BED_2)):
        assert (game.position, game.can_undo) == (before, False)
        return None
    (step,) = game.history.steps
    beds = (before.beds[0][: -len(run)], before.beds[1] + run, *before.beds[2:])
    after = Position(beds, before.slots, before.foundations)
    assert game.rules.play(before, step.moves) == game.position == after
    assert game.history.state.moves == len(step.moves)
    game.undo()
    assert game.position == before
    return len(step.moves)


@pytest.mark.slow
@pytest.mark.parametrize("length", range(2, 8))
def test_a_run_takes_as_few_moves_as_a_search_finds(length):
    run = hearts(length)
    for beds, slots, (empty_target, whole_bed) in product(
        range(4), range(3), [(False, False), (False, True), (True, False)]
    ):
        game = laid_out(run, VENUS, beds, slots, empty_target=empty_target, whole_bed=whole_bed)
        assert carry(game, run) == fewest(game, run)


@st.composite
def tables(draw, longest):
    rules = draw(st.sampled_from(list(RULE_SETS.values())))
    length = draw(st.integers(2, min(longest, 4) if rules is MASTER and longest < 9 else longest))
    suits = st.sampled_from(rules.build.partners(Suit.HEARTS))
    deepest = draw(st.integers(length, 12))
    run = tuple(Card(deepest - n, draw(suits)) for n in range(length))
    ends = {"empty_target": draw(st.booleans()), "whole_bed": draw(st.booleans())}
    return laid_out(run, rules, draw(st.integers(0, 4)), draw(st.integers(0, 5)), **ends), run


@pytest.mark.slow
@given(tables(longest=5))
def test_a_run_takes_the_fewest_moves_under_every_rule_set(table):
    game, run = table
    if taken := carry(game, run):
        assert taken == fewest(game, run)
    elif "to themselves" not in game.refusal(Move(run[0], TO_BED_2)):
        assert fewest(game, run) is None


@pytest.mark.slow
@given(tables(longest=12))
def test_a_long_run_is_legal_single_moves_and_is_offered_exactly_when_it_fits(table):
    game, run = table
    hand = Hand(game)
    hand.click(hand.at_card(run[0]))
    assert hand.lifted == run
    is_lit = hand.offers.get(TO_BED_2) == Move(run[0], TO_BED_2)
    assert is_lit == bool(carry(game, run))


def test_the_longest_runs():
    run = hearts(13, deepest=13)
    assert carry(laid_out(run, ORIGINAL, 4, 0, empty_target=True), run) > 25
    game = game_with(["", "KS"], rules=MASTER, rest=1)
    assert carry(game, game.position.beds[0]) == 2 * 51 - 1


@pytest.mark.parametrize(
    ("rules", "beds", "slots", "lack"),
    [
        (ORIGINAL, 0, 5, "2 more empty beds"),
        (ORIGINAL, 1, 5, "1 more empty bed"),
        (VENUS, 0, 1, "1 more empty bed, or 2 cards fewer in the bouquet"),
        (MOON, 1, 0, "1 more empty bed, or 1 card fewer in the bouquet"),
        (VENUS, 1, -2, "1 more empty bed, or 3 cards fewer in the bouquet"),
    ],
)
@pytest.mark.parametrize("way", ["keys", "clicks"])
def test_with_too_little_room_it_says_how_much_is_needed(rules, beds, slots, lack, way):
    hand, heard = Hand(laid_out(hearts(4), rules, beds, slots)), []
    hand.game.listen(heard.append)
    getattr(hand, way)(bed(1), bed(2))
    assert [event.reason for event in heard] == [f"Moving 4 cards needs {lack}"]


@pytest.fixture
def hand():
    return Hand(game_with(["2C 9H 8S 7H 6S", "TS", "8D"], rules=ORIGINAL, rest=6))


def test_two_keys_move_a_run_of_four_through_two_empty_beds(hand):
    hand.keys(bed(1))
    assert (hand.lifted, hand.targets) == (cards("6S"), {bed(2), bed(3), bed(4), bed(5)})
    hand.keys(bed(2))
    assert hand.game.position.beds[1] == cards("TS 9H 8S 7H 6S")
    assert hand.game.history.state.moves == 9
    assert hand.game.history.done[-1].label == "9♥ with 3 cards to bed 2"


def test_two_keys_move_one_card_where_one_card_can_go(hand):
    hand.keys(bed(1), bed(4))
    assert hand.game.history.done[-1].moves == moves("6S-4")
    master = Hand(game_with(["9H 8H", "TH"], rules=MASTER))
    master.keys(bed(1), bed(2))
    assert master.game.history.done[-1].moves == moves("8H-2")


@pytest.mark.parametrize("way", ["click", "drag", "cursor"])
def test_a_run_picked_up_by_its_deepest_card_goes_into_an_empty_bed(hand, way):
    seven = hand.at_card(parse_card("7H"))
    if way == "click":
        hand.click(seven)
        hand.clicks(bed(4))
    elif way == "drag":
        hand.press(seven)
        hand.drag(hand.at(bed(4)))
        assert hand.lifted == cards("7H 6S")
        hand.release(hand.at(bed(4)))
    else:
        hand.keys(bed(1))
        hand.deepen()
        hand.move_cursor(bed(4))
        hand.activate()
    assert hand.game.position.beds[3] == cards("7H 6S")


def test_the_hold_deepens_as_far_as_the_run_goes_and_only_on_its_own_bed(hand):
    assert not hand.deepen()
    hand.keys(bed(1))
    assert [hand.deepen() for _ in range(4)] == [True, True, True, False]
    assert (hand.cursor_card, hand.lifted) == (parse_card("9H"), cards("9H 8S 7H 6S"))
    assert [hand.shorten() for _ in range(4)] == [True, True, True, False]
    hand.move_cursor(bed(2))
    assert (hand.deepen(), hand.cursor_card) == (False, parse_card("TS"))


def test_a_held_run_has_an_obvious_move(hand):
    hand.keys(bed(1))
    hand.deepen()
    hand.activate()
    assert hand.game.position.beds[2] == cards("8D 7H 6S")


def test_a_click_in_the_held_bed_changes_the_hold_or_puts_it_back(hand):
    for clicked, held in [("8S", "8S 7H 6S"), ("7H", "7H 6S"), ("7H", ""), ("2C", "6S")]:
        hand.click(hand.at_card(parse_card(clicked)))
        assert hand.lifted == cards(held)


def test_a_target_gets_the_part_of_a_held_run_that_it_takes():
    for target, expected in [(bed(2), "AH-2"), (foundation(Suit.HEARTS), "AH-f")]:
        hand = Hand(game_with(["3H 2S AH", "2D"], rules=ORIGINAL, rest=6))
        hand.click(hand.at_card(parse_card("3H")))
        hand.clicks(target)
        assert hand.game.history.done[-1].moves == moves(expected)


def test_a_face_down_card_is_in_no_run_and_nothing_tells_what_it_is():
    def told(hidden):
        hand = Hand(game_with([f"{hidden} 8H", "TH"], rest=6))
        hand.game.set_options(PlayOptions(laughing_flowers=False))
        hand.click(hand.at_card(parse_card(hidden)))
        answers = [hand.game.refusal(Move(parse_card("9H"), to)) for to in Target]
        return hand.lifted, hand.targets, hand.deepen(), list(hand.game.run_moves()), answers

    assert told("9H") == told("2C")
    assert told("9H")[0] == cards("8H")


def test_autoplay_waits_for_the_end_of_the_run():
    game = game_with(["AC 3H 2H AH", "4H"], rest=6)
    game.set_options(PlayOptions(autoplay=True))
    assert game.play(parse_move("3H-2"))
    (step,) = game.history.steps
    assert step.moves[:5] == moves("AH-b 2H-b 3H-2 2H-2 AH-2")
    assert game.position.beds[:2] == ((), ())
    assert step.label == f"3♥ with 2 cards to bed 2 and {len(step.moves) - 5} more home"

"""The prices of a whole game's steps, their summary, and the reasons for the costly ones."""

import re
from random import Random

import pytest

from flowertui.dealer.prices import Distance
from flowertui.dealer.review.comparison import better_in_words, better_moves, why_better
from flowertui.dealer.review.step_prices import StepPrices
from flowertui.dealer.review.summary import headlines, price_in_words, price_tag
from flowertui.dealer.states import States
from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, Deal, parse_card
from flowertui.model.history import History, Step
from flowertui.solver import Verdict
from tests.support.cards import moves, table
from tests.support.careless import careless_game, reason_holds, search
from tests.support.dealer import KNIFE_EDGE
from tests.support.plain import transcript
from tests.support.sessions import HeadlessPlayer

# The K♠ must move once, so the shortest win takes 6 moves.
ENDING = table(["JS KS", "QH", "QS"], "KH")
# It wastes a move with the Q♠, and two by taking the J♠ back.
CARELESS = "qs-b ks-b js-f js-1 js-f qs-f ks-f qh-f kh-f"


def history_of(position, rules, *steps):
    history = History(Deal(None, position), rules)
    for step in steps:
        history.push(Step(tuple(moves(step))) if isinstance(step, str) else Step(rules=step))
    return history


async def priced(home, history, **options):
    async with HeadlessPlayer(home) as player:
        prices = StepPrices(player.session.pricer, history)
        await prices.fill(**options)
    return prices


def tags(prices):
    return [price_tag(prices.price(index)) for index in range(1, len(prices.states))]


async def test_each_step_is_priced_and_the_costliest_comes_first(home):
    prices = await priced(home, history_of(ENDING, VENUS, *CARELESS.upper().split()))
    assert tags(prices) == ["+1", "+0", "+0", "+2", "+0", "+0", "+0", "+0", "+0"]
    assert prices.costly() == [4, 1]
    assert headlines(prices) == [("9 moves, 3 wasted", "Perfect play takes 6")]
    assert (prices.moment(4).cost, prices.moment(2)) == (2, None)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON, MASTER], ids=lambda rules: rules.id)
async def test_prices_add_up_and_every_reason_is_borne_out(home, rules):
    history = careless_game(Deal(None, KNIFE_EDGE), rules, seed=1, most_slips=6)
    prices = await priced(home, history)
    shortest = len(search(KNIFE_EDGE, rules, 100_000, shortest=True).moves)
    assert sum(map(int, tags(prices))) == history.state.moves - shortest > 0
    for index in prices.costly():
        position = prices.states[index - 1].position
        before, after = prices.distances[index - 1 : index + 1]
        worse = (*history.steps[index - 1].moves, *after.line)
        why = why_better(position, rules, worse, before.line, set())
        assert reason_holds(why, position, rules, worse, before.line), why


async def test_a_change_of_rules_has_no_price_and_starts_the_sum_again(home):
    history = history_of(ENDING, VENUS, "QS-b", MOON, "QH-b", "KS-b JS-f QS-f KS-f QH-f KH-f")
    prices = await priced(home, history)
    assert tags(prices) == ["+1", "", "+1", "+0"]
    assert headlines(prices) == [
        ("Under Venus rules, from step 0", "1 move so far, 1 wasted", "Perfect play takes 6"),
        ("Under Moon rules, from step 2", "7 moves, 1 wasted", "Perfect play takes 6"),
    ]


async def test_a_price_that_is_not_proven_is_marked_and_sets_no_exercise(home):
    history = history_of(ENDING, VENUS, *CARELESS.upper().split())
    prices = await priced(home, history, passes=())
    prices.learn(0, Distance(Verdict.WINNABLE, tuple(moves("KS-b JS-f QS-f KS-f QH-f KH-f"))))
    assert price_in_words(prices.price(1)) == "+3? (not proven: 0 to 4)"
    assert prices.moment(1) is None
    assert headlines(prices) == [("9 moves, 3 to 4 wasted", "Perfect play takes 5 to 6")]


async def test_the_losing_move_is_worse_than_any_price(home):
    history = history_of(KNIFE_EDGE, ORIGINAL, "QC-2", "QC-f", "9H-6", "KC-f")
    prices = await priced(home, history)
    assert prices.costly() == [3, 1]
    assert prices.moment(3).cost is None
    assert headlines(prices)[0][0] == "4 moves, lost at step 3"


def test_a_reason_and_a_better_move_name_no_face_down_card():
    worse = moves("KS-b JS-f QS-b QS-f KS-f QH-f KH-f")
    better = moves("KS-b JS-f QS-f KS-f QH-f KH-f")
    assert (
        why_better(ENDING, VENUS, worse, better, set()) == "The Q♠ now moves twice instead of once"
    )
    hidden = {parse_card("QS"), parse_card("JS")}
    assert (
        why_better(ENDING, VENUS, worse, better, hidden) == "Face-down cards then need 1 more move"
    )
    assert better_in_words(better[:3], hidden) == "K♠ to the bouquet"


def test_the_better_move_is_the_first_that_differs_and_is_not_routine():
    line = moves("QH-f KH-f KS-b JS-f QS-f KS-f")
    assert better_in_words(better_moves(ENDING, VENUS, moves("QS-b"), line), set()) == (
        "Q♥ to the foundation and 1 more home, then K♠ to the bouquet"
    )
    assert better_moves(ENDING, VENUS, moves("QH-b"), line) == tuple(moves("QH-f"))


async def test_plain_mode_prices_each_line_and_tells_only_when_asked(home):
    said = await transcript(home, f"{CARELESS}\nreview\nbetter 4\nbetter 10\ntry 2", ENDING)
    review, better = said.split("'better STEP' tells it.")
    assert "Review: 9 moves, 3 wasted. Perfect play takes 6" in review
    assert "Costliest: step 4 (+2), step 1 (+1)" in review
    assert re.findall(r"(?m)^(\d)/9 .*(\+\d)$", review) == [("1", "+1"), ("4", "+2")]
    assert "Better" not in review
    assert "4/9 J♠ to bed 1: winnable, +2. Better: " in better
    assert "Why: The J♠ could stay home, and now has to go there again" in better
    assert "better needs a step of the review, 0 to 9, not '10'" in better
    assert "There is no better move to try for step 2" in better


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (46, 19)])
async def test_the_review_opens_on_its_summary_and_enter_visits_the_costliest(start_app, size):
    player = await start_app(ENDING, size=size)
    await player.type(f":{CARELESS}\r:review\r")
    for words in ("9 moves, 3 wasted", "Perfect play takes 6", "▄▄▁▁", "+2", "+1"):
        assert words in player.screen
    for step in ("4/9 J♠", "1/9 Q♠", "4/9 J♠"):
        await player.type("\r")
        assert step in player.screen
    assert "Better" not in player.screen
    assert player.session.autosave.record.board not in player.session.store.helped_boards
    await player.type("b")
    assert "could stay home" in player.screen
    assert player.session.autosave.record.board in player.session.store.helped_boards
    assert not player.session.autosave.record.helped


@pytest.mark.slow
async def test_the_review_answers_keys_while_the_prices_fill_in(start_app):
    player = await start_app(ENDING)
    await player.type(f":{CARELESS}\r")
    player.session.pricer._entries.clear()
    player.solver.gate.clear()
    await player.type(":review\r\x1b[C")
    assert ("Pricing..." in player.status, "Step 1" in player.status) == (True, True)
    player.solver.gate.set()
    await player.type()
    assert ("Review" in player.status, "1/9 Q♠ to the bouquet: winnable, +1 " in player.screen) == (
        True,
        True,
    )


@pytest.mark.slow
async def test_a_costly_step_can_be_tried_and_the_review_is_still_there(start_app):
    player = await start_app(ENDING)
    await player.type(f":{CARELESS}\r:review\r", "\r")
    await player.click("t try")
    await player.type(":qs-f\r")
    assert "Solved" in player.status
    await player.type("\r")
    assert "4/9 J♠ to bed 1: winnable, +2" in player.screen


async def test_plain_mode_tries_the_costliest_step(home):
    said = await transcript(home, f"{CARELESS}\ntry\nqh-b\nundo\nqs-f\nleave", ENDING)
    tried = said.split("You won")[1]
    assert "step 4" in tried
    assert "costs 1 move" in tried


@pytest.mark.slow
async def test_keys_typed_after_enter_wait_for_the_costly_step_unless_esc_cancels(start_app):
    player = await start_app(ENDING)
    await player.type(":qs-b\r")
    player.solver.gate.clear()
    await player.type(":review\r")
    assert not re.search("undecided|not known", player.screen)
    await player.type("\rp", "\x1b")
    assert ("Step 0" in player.status, "looking" in player.screen) == (True, False)
    await player.type("t")
    assert "There is no better move to try for step 0" in player.screen
    await player.type("\rt")
    player.solver.gate.set()
    await player.type()
    assert "Find the best move. Board, step 1" in player.screen


async def test_a_review_says_that_its_prices_use_face_down_cards(home):
    said = await transcript(home, "laughing off\nqs-b\nreview", ENDING)
    assert "the deal: winnable. The Dealer sees face-down cards" in said


async def test_there_is_nothing_to_try_at_a_best_move(home):
    said = await transcript(home, "qh-f\ntry 1", ENDING)
    assert "no better move to try for step 1: it is a best move" in said


async def test_a_game_is_flawless_only_if_every_price_is_a_proven_nought(home):
    for steps, is_flawless in (("QH-f KH-f", True), ("QH-f QS-b", False), ("", False)):
        prices = await priced(home, history_of(ENDING, VENUS, *steps.upper().split()))
        assert prices.is_flawless == is_flawless, steps


def test_the_states_of_a_long_game_are_right_in_any_order():
    history = history_of(ENDING, VENUS, *["QS-b", "QS-3"] * 400)
    states = States(history)
    assert len(states) == 801 and states[-1] == history.state
    for index in Random(1).sample(range(801), 200):
        assert states[index] == history.state_at(index)
    assert [state.moves for state in states] == list(range(801))
    with pytest.raises(IndexError):
        states[801]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "first_step"), [((80, 24), "1. Q♠"), ((46, 19), " 1 +1")])
async def test_a_click_on_a_bar_or_a_listed_step_goes_there(start_app, size, first_step):
    player = await start_app(ENDING, size=size)
    await player.type(f":{CARELESS}\r:review\r")
    await player.click("██")
    assert "Step 4 " in player.status
    await player.click(first_step)
    assert "Step 1 " in player.status

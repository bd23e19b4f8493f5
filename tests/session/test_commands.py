"""Runs, sweeping, sorting and pausing, through a session that saves."""

import random

import pytest

from flowertui.model import MASTER, ORIGINAL, VENUS, parse_card, parse_move
from flowertui.model.moves import Area, Place, move_to
from flowertui.model.rules import RULE_SETS
from flowertui.session.command_line import completions
from flowertui.session.commands import start_review
from flowertui.session.export import exported
from tests.support.cards import cards, table
from tests.support.hands import bed, slot
from tests.support.sessions import Seat

RUN = table(["2C 9H 8H 7H", "TH"], "KS 3D", rest=6)
BY_SUIT = cards("AD 3D 7D 8D 2H 3H 5H 7H 9H TH JH KH AS 3S 5S TS")
BY_RANK = cards("AD AS 2H 3D 3H 3S 5H 5S 7D 7H 8D 9H TH TS JH KH")


@pytest.fixture
async def seat(home):
    async with Seat(home) as seat:
        yield seat


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
async def test_a_typed_run_resumes_and_exports_as_single_moves(home, rules):
    async with Seat(home, RUN, rules) as seat:
        assert "9h-2" in completions("9", seat.game, lambda _: ())
        seat.type("9h-2")
        after = seat.game.position
    async with Seat(home, RUN, rules) as seat:
        assert seat.session.messages.lines == [
            "Resumed. The last move was 9♥ with 2 cards to bed 2"
        ]
        assert (seat.game.position, after.beds[1]) == (after, cards("TH 9H 8H 7H"))
        lines = exported(seat.game, "moves").splitlines()[1:]
        assert rules.play(RUN, map(parse_move, lines)) == after
        seat.type("undo")
        assert seat.game.position == RUN


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("2c-3", "2♣ is covered"),
        ("9h-f", "9♥ is covered"),
        ("9h-1", "9♥ is already on bed 1"),
        ("8h-2", "8♥ needs the 9♥ under Venus rules"),
        ("7h-2", "7♥ needs the 8♥ under Venus rules"),
    ],
)
async def test_a_typed_move_means_the_card_that_it_names(home, line, answer):
    async with Seat(home, RUN) as seat:
        assert (seat.type(line), seat.game.can_undo) == (answer, False)


async def test_the_game_offers_to_finish_and_a_key_too_many_leaves_the_win_alone(home):
    async with Seat(home, table(["QS KH", "KS"]), VENUS) as seat:
        seat.type("ks-3")
        assert seat.session.commentary.remark == "'collect' will finish the game"
        seat.type("c")
        won = seat.session.commentary.remark
        assert won.startswith("You won!")
        assert (seat.type("c"), seat.type("x")) == (won, won)


async def test_x_says_when_nothing_can_go(home):
    async with Seat(home, table(["QS KS"]), ORIGINAL) as seat:
        assert seat.type("x") == "No card can go home"


async def test_a_setting_restores_the_put_back(home):
    async with Seat(home) as seat:
        seat.type("obvious off")
    async with Seat(home) as seat:
        seat.hand.keys(bed(1), bed(1))
        assert (seat.hand.held, seat.game.can_undo) == (None, False)


async def test_sorting_gives_the_cards_new_keys_and_is_no_step(seat):
    dealt = seat.game.position
    seat.hand.keys(slot(1))
    seat.type("sort suit")
    assert (seat.game.position.slots, seat.hand.held) == (BY_SUIT, None)
    seat.type("sort")
    seat.hand.keys(slot(2))
    assert (seat.game.position.slots, seat.hand.held) == (BY_RANK, parse_card("AS"))
    assert seat.game.history.steps == []
    seat.type("sort dealt")
    assert seat.game.position == dealt


async def test_undo_and_redo_pass_over_a_sort(seat):
    seat.type("ad-f as-f", "undo", "sort rank")
    assert seat.game.position.slots == (*BY_RANK[1:], None)
    seat.type("undo")
    assert seat.game.position.slots == (*BY_RANK[1:], parse_card("AD"))
    seat.type("redo", "redo")
    assert seat.game.position.slots == (None, *BY_RANK[2:], None)


async def test_the_order_is_kept_for_new_and_reopened_games(home):
    async with Seat(home) as seat:
        seat.type("sort rank", "as-f")
        seat.hand.keys(bed(1), slot(2))
        assert seat.game.position.slots[1] == parse_card("AC")
    async with Seat(home) as seat:
        assert seat.game.position.slots == cards("AC AD") + BY_RANK[2:]
        seat.type("restart")
        assert seat.game.position.slots == BY_RANK


async def test_hints_and_the_review_follow_the_sorted_table(seat):
    seat.type("sort suit", "hint")
    await seat.session.wait_idle()
    card = seat.session.dealer.hint.move.card
    seat.session.dealer.play_hint()
    assert seat.game.history.done[-1].moves[0].card == card
    shown = seat.game.position
    review = start_review(seat.session)
    review.go(0)
    assert sorted(review.game.position.bouquet) == sorted(BY_SUIT)
    review.go(1)
    review.close()
    assert review.game.position.bouquet == shown.bouquet
    assert seat.game.position == shown


@pytest.mark.parametrize("seed", range(6))
async def test_whatever_is_sorted_cards_keep_their_slots_and_the_save_replays(home, seed):
    dice = random.Random(seed)
    async with Seat(home, str(seed + 1), dice.choice([VENUS, MASTER])) as seat:
        game = seat.game
        for _ in range(150):
            before, cursor = game.position, game.history.cursor
            line = dice.choice(["move"] * 6 + ["undo", "undo", "redo", "sort", "rules"])
            legal = [*game.rules.moves(before), *game.run_moves()]
            if line == "move" and legal:
                move = dice.choice(legal)
                if before.landing(move).area is Area.BOUQUET:
                    move = move_to(move.card, Place(Area.BOUQUET, dice.randrange(20)))
                game.play(move)
                assert game.position.find(move.card) == before.landing(move)
            elif line == "rules":
                game.change_rules(dice.choice([VENUS, MASTER]))
            else:
                seat.type(line)
            after, stored = game.position, game.history.state.position
            assert after.with_slots(sorted(after.bouquet)) == stored.with_slots(
                sorted(stored.bouquet)
            )
            if line != "sort":
                stayed = set(before.bouquet) & set(after.bouquet)
                assert all(before.find(card) == after.find(card) for card in stayed)
            if game.history.cursor > cursor:
                game.undo()
                assert line == "redo" or game.position == before
                game.redo()
                assert game.position == after
        assert seat.session.autosave.record.replay().state == game.history.state


async def test_a_pause_stops_the_clock_and_saves_it(seat):
    session = seat.session
    seat.time += 10
    session.autosave.pause_clock()
    seat.time += 100
    session.clock.wake()
    session.clock.set(session.clock.seconds, running=True)
    seat.time += 100
    assert (session.clock.seconds, session.clock.is_ticking) == (10, False)
    assert session.autosave.record.seconds == 10
    session.clock.unpause()
    seat.time += 5
    assert session.clock.seconds == 15


async def test_the_end_of_a_pause_does_not_start_the_clock_of_a_won_game(home):
    async with Seat(home, table(["KS"])) as seat:
        seat.type("c")
        seat.session.autosave.pause_clock()
        seat.session.clock.unpause()
        assert not seat.session.clock.is_ticking

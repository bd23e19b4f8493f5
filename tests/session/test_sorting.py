"""Sorting the bouquet, through a session that saves."""

import random

import pytest

from flowertui.model import MASTER, VENUS, parse_card
from flowertui.model.moves import Area, Place, move_to
from flowertui.session.commands import start_review
from tests.support.cards import cards
from tests.support.hands import bed, slot
from tests.support.sessions import HeadlessPlayer

BY_SUIT = cards("AD 3D 7D 8D 2H 3H 5H 7H 9H TH JH KH AS 3S 5S TS")
BY_RANK = cards("AD AS 2H 3D 3H 3S 5H 5S 7D 7H 8D 9H TH TS JH KH")


@pytest.fixture
async def seat(home):
    async with HeadlessPlayer(home) as seat:
        yield seat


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
    async with HeadlessPlayer(home) as seat:
        seat.type("sort rank", "as-f")
        seat.hand.keys(bed(1), slot(2))
        assert seat.game.position.slots[1] == parse_card("AC")
    async with HeadlessPlayer(home) as seat:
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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_whatever_is_sorted_cards_keep_their_slots_and_the_save_replays(home, seed):
    dice = random.Random(seed)
    async with HeadlessPlayer(home, str(seed + 1), [VENUS, MASTER][seed % 2]) as seat:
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


async def test_trying_another_order_and_going_back_leaves_every_card_its_key(home):
    async with HeadlessPlayer(home, sort="suit") as player:
        player.type("ad-f")
        slots = player.game.position.slots
        for order in ("rank", "dealt", "suit"):
            player.session.preferences.preview("sort", order)
            assert (player.game.position.slots == slots) == (order == "suit")

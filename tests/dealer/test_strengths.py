"""The nudge and the plan, on the screen and in plain mode."""

import pytest

from tests.support.cards import table
from tests.support.plain import transcript

DIG = table(["TS JS QS KS", "KH"])


async def test_a_nudge_gives_the_aim_and_no_move(start_app):
    player = await start_app(DIG, "original")
    await player.type(".\r")
    assert "Work towards the 10♠ in bed 1" in player.screen
    assert ("▶" in player.screen, player.moves) == (False, 0)
    assert player.session.autosave.record.helped
    await player.type("h")
    assert "Hint: " in player.screen


@pytest.mark.parametrize("size", [(80, 24), (46, 19), (100, 18)])
async def test_a_second_h_numbers_the_plan_on_the_table(start_app, size):
    player = await start_app(DIG, "original", size=size)
    await player.type("hh")
    assert "Plan to free the 10♠: " in player.screen
    rows = player.screen.split("\n")
    for number, move in player.session.dealer.plan.remaining:
        rect = player.geometry.rect_of(player.game.position, move.card)
        assert (
            str(number) in rows[rect.y + 1][rect.x : rect.right + 1].partition(move.card.label)[2]
        )


@pytest.mark.slow
async def test_the_plan_stays_while_it_is_followed(start_app):
    player = await start_app(DIG, "original", size=(120, 24))
    await player.type("hh")
    dealer = player.session.dealer
    _, second, *_ = dealer.plan.moves
    await player.type(f"\r:{second}\r")
    assert (player.moves, dealer.plan.remaining[0][0]) == (2, 3)
    assert "Plan to free the 10♠: (3) " in player.screen
    await player.type("u")
    assert "Plan" not in player.screen
    await player.type("hh", "\x1b")
    assert ("Plan" in player.screen, dealer.plan) == (False, None)
    await player.type("hh:laughing off\r")
    assert dealer.plan is None


async def test_the_footer_offers_the_plan_beside_a_hint(start_app):
    player = await start_app(DIG, "original")
    await player.type("h")
    await player.click("h plan")
    assert "Plan to " in player.screen


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["hh\r", ".h\r", "hhh\r"])
async def test_any_strength_typed_ahead_still_wins(start_app, keys):
    player = await start_app(DIG, "original")
    await player.type(keys * 10)
    assert "You won" in player.screen


async def test_in_plain_mode_a_second_hint_repeats_the_first_and_adds_the_plan(home):
    said = await transcript(home, ".\nhint\nhint\n\n")
    *_, aim, hint, how, again, plan, how_again, played = said.splitlines()
    assert (aim.startswith("Work towards "), again, how_again) == (True, hint, how)
    move = hint.removeprefix("Hint: ").partition(",")[0]
    assert (plan.startswith("Plan to "), f": (1) {move}, (2) " in plan) == (True, True)
    assert played.startswith(move)

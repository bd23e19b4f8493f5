"""The nudge and the plan, on the screen and in plain mode."""

import re

import pytest

from flowertui.dealer.dealer import DISCLOSURE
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
    assert re.search(r"Plan (to free the|for) 10♠: (\(1\) )?K[♠♥] ", player.screen)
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


@pytest.mark.slow
async def test_on_a_narrow_screen_a_hint_keeps_to_one_line(start_app):
    player = await start_app("7", size=(46, 19))
    await player.type("h")
    assert player.screen.split("\n")[17].strip() == "Hint: A♣ home, to free a slot for 7♥"


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["h", ".", ":plan\r", "R", ":demo\r"])
async def test_the_dealer_says_once_a_game_that_it_sees_face_down_cards(start_app, keys):
    player = await start_app(DIG, "original", size=(46, 19))
    await player.type("h")
    assert DISCLOSURE not in player.screen
    await player.type(":laughing off\r")
    said = []
    player.session.messages.listen(lambda _: said.append(player.session.dealer.is_disclosing))
    await player.type(keys)
    assert any(said)
    assert (DISCLOSURE in player.screen.split("\n")[18]) != player.game.position.is_won
    await player.type("u.")
    assert DISCLOSURE not in player.screen


@pytest.mark.slow
async def test_on_a_wide_screen_the_disclosure_shares_the_hints_line(start_app):
    player = await start_app(DIG, "original", size=(80, 24))
    await player.type(":laughing off\rh")
    assert re.search(f"Hint: .*{DISCLOSURE}", player.screen)
    assert player.screen.count(DISCLOSURE) == 1


@pytest.mark.slow
async def test_in_plain_mode_each_game_has_the_disclosure_once(home):
    said = await transcript(home, "laughing off\nnudge\nhint\n\nhint\ndeal 7\nhint\nplan\n")
    assert [game.count(DISCLOSURE) for game in said.split("Deal 7")] == [1, 1]

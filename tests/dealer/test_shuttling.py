"""The table says unasked when only shuttling is left, from what the player can see."""

import pytest

from flowertui.dealer.guess import prove_shuttling
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import MOON, ORIGINAL
from tests.support.cards import cards, game_with, table
from tests.support.claims import careless_game, check_shuttling
from tests.support.plain import transcript
from tests.support.sessions import HeadlessPlayer

SHUTTLING = "Only shuttling is left"
# Once the K♥ has filled the empty bed, the 8♣ can only go between the nines.
LAST_CHANCE = table(["2S 9H 8C", "3S 9D", "", "5S KD KH", "6S KS", "AS KC"], rest=6)


async def test_it_is_said_unasked_is_no_help_and_goes_with_an_undo(start_app):
    player = await start_app(LAST_CHANCE, "original", size=(46, 19))
    assert SHUTTLING not in player.screen
    await player.type("43")
    assert f"{SHUTTLING}. R rescues the game" in player.screen
    assert (player.session.autosave.record.helped, player.solver.requests) == (False, [])
    await player.type("u")
    assert SHUTTLING not in player.screen


async def test_it_holds_through_a_shuttle_and_never_outlives_its_position(home):
    async with HeadlessPlayer(home, LAST_CHANCE, ORIGINAL) as seat:
        watch = seat.session.shuttling
        seat.type("kh-3", "undo")
        await seat.session.wait_idle()
        assert not watch.is_proven
        await seat.ask("redo")
        seat.type("8c-2")
        assert watch.is_proven
        seat.type("rules venus")
        assert not watch.is_proven


@pytest.mark.slow
async def test_plain_mode_says_it_too(home):
    before, _, after = (await transcript(home, "kh-3\n", LAST_CHANCE, "original")).partition(
        "K♥ to"
    )
    assert (SHUTTLING in before, SHUTTLING in after) == (False, True)


def test_turning_up_a_card_is_progress_whatever_it_is():
    position = table(["2S 9H 8C", "3S 9D", "KH", "5S KD", "6S KS", "AS KC"], rest=6)
    assert run_to_end(prove_shuttling(position, ORIGINAL, set()))
    assert not run_to_end(prove_shuttling(position, ORIGINAL, set(cards("2S 9H"))))


@pytest.mark.slow
@pytest.mark.parametrize("is_face_down", [False, True])
def test_the_claim_matches_brute_force(is_face_down):
    ends = (list(careless_game(seed, ORIGINAL, 30))[-1] for seed in range(1, 11))
    assert [check_shuttling(end, 100, is_face_down=is_face_down) for end in ends].count(True) >= 3


@pytest.mark.parametrize(("last", "is_said"), [("7C", True), ("7H", None)])
def test_under_moon_a_card_that_can_leave_the_full_bouquet_is_a_way_on(last, is_said):
    bouquet = f"2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 2H 3H 4H 5H 6H {last}"
    beds = ["2S 9H 8H", "3S 9D", "4S KH", "5S KD", "6S KS", "AS KC"]
    state = game_with(beds, bouquet, MOON, rest=6).history.state
    assert check_shuttling(state, 100, is_face_down=False) is is_said

"""The advice that the game screen gives in its message line."""

import pytest

from tests.support.cards import table

pytestmark = pytest.mark.slow


async def test_the_first_run_teaches_a_move_until_one_is_made(start_app):
    player = await start_app()
    assert "1 then f takes A♣ to the foundation. The same key twice" in player.screen
    await player.press("1fu")
    assert " takes " not in player.screen + (await start_app("3")).screen


async def test_the_prompt_names_only_legal_targets(start_app):
    player = await start_app("407220")
    await player.press("1")
    assert "goes where?  Nowhere yet.  Esc put back" in player.screen
    player = await start_app("2", "original")
    await player.press("1")
    assert "A♣ goes where?  6 bed  f foundation  Esc put back" in player.screen


async def test_the_table_says_when_c_will_finish_and_when_no_move_is_left(start_app):
    player = await start_app(table(["KS QS", "KH"]))
    assert "c will finish the game" in player.screen
    await player.press("c")
    assert "You won" in player.screen
    stuck = table(["QC KC", "QD KD", "QH KH", "7S KS", "8S QS JS", "TS 9S"])
    assert "No more moves" in (await start_app(stuck, "original")).screen

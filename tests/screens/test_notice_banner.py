"""A host's notice on the full screen."""

import pytest

pytestmark = pytest.mark.slow
NOTICE = "From the host: [b]Tea[/b] at six"


async def test_a_notice_follows_every_screen_takes_no_key_and_goes_once_read(start_app):
    player = await start_app(size=(46, 19))
    await player.press(":rul")
    player.session.host_notice.show("[b]Tea[/b] at six")
    await player.press("e")
    assert (NOTICE in player.screen, ":rule" in player.screen) == (True, True)
    for keys in ("s moon\r", "1f", "?", "q", ":learn 1\r"):
        await player.press(keys)
        assert player.screen.count(NOTICE) == 1, keys
    assert (player.game.rules.id, player.game.state.moves) == ("moon", 1)
    await player.resize(45, 19)
    assert (NOTICE in player.screen, "Needs 46x19" in player.screen) == (True, True)
    await player.resize(80, 24)
    player.time += 60
    await player.settle()
    assert NOTICE in player.screen
    await player.press("1")
    assert NOTICE not in player.screen


async def test_escape_a_click_or_the_host_takes_a_notice_down_at_once(start_app):
    player = await start_app()
    bare, notice = player.screen, player.session.host_notice

    async def clear():
        notice.show("")
        await player.settle()

    for take_down in (lambda: player.press("\x1b"), lambda: player.click("Tea"), clear):
        notice.show("[b]Tea[/b] at six")
        await player.settle()
        assert NOTICE in player.screen
        await take_down()
        assert player.screen == bare


async def test_no_wide_character_of_a_notice_is_lost_over_the_cards_or_a_dialog(start_app):
    player = await start_app()
    player.session.host_notice.show("茶" * 99 + "!" + "茶" * 100)
    for keys in ("1", "m"):
        await player.press(keys)
        await player.settle()
        assert player.screen.count("茶") == 199


async def test_a_notice_lies_over_the_list_of_a_review(start_app):
    player = await start_app()
    await player.type("1f:review\r")
    player.session.host_notice.show("x" * 200)
    await player.settle()
    assert "Step 0" in player.status
    assert "".join(player.screen.split()).count("x" * 200) == 1

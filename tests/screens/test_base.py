"""What every table screen does: fitting the cards in, scrolling, and placing the cursor."""

import pytest

from flowertui.model import Position
from flowertui.model.cards import DECK
from tests.support.cards import longest_bed
from tests.support.terminal import DOWN, RIGHT

pytestmark = pytest.mark.slow


LAYOUTS = ("96l", "77", "87")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [(46, 19), (100, 18), (56, 30), (200, 60)])
async def test_a_fresh_deal_is_all_in_view(start_app, layout, size):
    player = await start_app("9" * 19, layout=layout, size=size, live_verdict=True)
    screen = player.screen
    assert [card for card in DECK if card.label not in screen] == []
    assert "Moves 0" in player.status
    assert all(word in screen.split("\n")[-1] for word in ("hint", "undo", "menu", "quit"))


async def test_what_master_rules_pile_up_scrolls_and_follows_the_hand(start_app):
    player = await start_app(Position.of([DECK[:30], *[()] * 5], DECK[30:]), "master")
    assert "↓ PgDn" in player.status
    assert "K♠" not in player.screen
    await player.press("w\x1b[B\x1b[B\x1b[B")
    assert "K♠" in player.screen
    await player.press("\x1b[5~" * 9)
    assert "A♣" in player.screen


async def test_a_long_bed_on_a_phone_scrolls_and_leaves_the_footer_in_view(start_app):
    player = await start_app(longest_bed(), size=(46, 19))
    assert ("c will finish" in player.screen, "u undo" in player.screen) == (True, True)
    for _ in range(9):
        await player.mouse("wheel-down", (20, 8))
    assert all(card.label in player.screen for card in player.game.position.bouquet)


async def test_the_terminals_cursor_follows_the_focus_when_asked_to(start_app):
    player = await start_app()
    cursor = player.driver.screen.cursor
    assert cursor.hidden
    for keys, words in (
        (f":terminal-cursor on\r{RIGHT * 2}", "8♥"),
        ("i", "A♦  "),
        (f"m{DOWN}", "Deals"),
    ):
        await player.press(keys)
        assert player.screen.split("\n")[cursor.y][cursor.x :].startswith(words)
        assert not cursor.hidden
    await player.press("\x1b", ":terminal-cursor off\r")
    assert cursor.hidden

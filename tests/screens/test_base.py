"""What every table screen does: fitting the cards in, folding, and placing the cursor."""

import re

import pytest

from flowertui.model import Position
from flowertui.model.cards import DECK
from tests.support.cards import table
from tests.support.terminal import DOWN, RIGHT, UP

pytestmark = pytest.mark.slow


PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
LAYOUTS = ("96l", "77", "87")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [(46, 19), (100, 18), (56, 30), (200, 60)])
async def test_a_fresh_deal_is_all_in_view(start_app, layout, size):
    player = await start_app("9" * 19, layout=layout, size=size, live_verdict=True)
    screen = player.screen
    assert [card for card in DECK if card.label not in screen] == []
    assert "Moves 0" in player.status
    assert all(word in screen.split("\n")[-1] for word in ("hint", "undo", "menu", "quit"))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("size", [(46, 19), (100, 18)])
async def test_a_tower_folds_and_every_card_that_can_move_is_in_view(start_app, layout, size):
    position = Position.of([DECK[:22], *[()] * 5], DECK[22:])
    player = await start_app(position, "master", layout=layout, size=size)
    assert [card for card in DECK[21:] if card.label not in player.screen] == []
    assert re.search(r"\bb (bouquet )?30\b", player.screen)
    assert "u undo" in player.screen


@pytest.mark.parametrize("how", ["tap", PAGE_DOWN, PAGE_UP])
async def test_taps_or_keys_reach_every_folded_card(start_app, how):
    player = await start_app(Position.of([DECK[:36], *[()] * 5], DECK[36:]), size=(46, 19))
    unseen = set(DECK)
    for _ in range(7):
        unseen -= {card for card in DECK if card.label in player.screen}
        assert DECK[35].label in player.screen
        await (player.click(player.locate("+")) if how == "tap" else player.press(how))
    assert (unseen, player.moves) == (set(), 0)


async def test_find_the_cursor_and_a_hint_open_a_fold(start_app):
    beds = ["KD JD 9D 7D 5D 3D AD QD TD 8D 6D 4D 2D"]
    player = await start_app(table(beds), size=(46, 19))

    def is_on_table(label):
        return any(label in line for line in player.screen.split("\n")[1:-2])

    for keys in ("/ad\r", f"{UP}{UP}", "."):
        assert not is_on_table("A♦")
        await player.type(keys)
        assert is_on_table("A♦")
        await player.type("\x1b")


async def test_the_bouquet_gives_up_room_once_and_keeps_to_it_until_the_next_deal(start_app):
    player = await start_app(Position.of([DECK[:10], *[()] * 5], DECK[36:]), "master")
    roomy = player.geometry.labels
    await player.press("w1")
    tight = player.geometry.labels
    await player.press("u")
    assert roomy != tight == player.geometry.labels
    await player.type(":deal 2\r")
    assert player.geometry.labels == roomy


async def test_a_long_message_lifts_the_bouquet_clear_and_it_stays_there(start_app):
    player = await start_app(size=(46, 19))
    await player.type(":no such command as this one\r")
    lifted = player.geometry.labels
    assert all(card.label in player.screen for card in DECK)
    await player.press("1f")
    assert player.geometry.labels == lifted


async def test_the_labels_show_their_keys_and_take_clicks(start_app):
    player = await start_app()
    assert not re.search(r" [7890] ", player.screen.partition("\n")[2].partition("bouquet")[0])
    await player.press("1")
    await player.click("f home")
    assert re.search(r"7 +A♣", player.screen)
    await player.press("if2")
    await player.click("b bouquet")
    assert player.moves == 3
    await player.type(":rules original\r")
    assert not re.search(r"7 +A♣|b bouquet", player.screen)


async def test_the_terminals_cursor_follows_the_focus_when_asked_to(start_app):
    player = await start_app()
    cursor = player.driver.screen.cursor
    assert cursor.hidden
    for keys, words in (
        (f":terminal-cursor on\r{RIGHT * 2}", "8♥"),
        ("i", "A♦  "),
        (f"m{DOWN}", "Daily"),
    ):
        await player.press(keys)
        assert player.screen.split("\n")[cursor.y][cursor.x :].startswith(words)
        assert not cursor.hidden
    await player.press("\x1b", ":terminal-cursor off\r")
    assert cursor.hidden

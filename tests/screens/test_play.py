"""Moving cards on the screen, by keys and by the mouse."""

import re
from collections import deque

import pytest

from flowertui.layouts.navigation import Direction, neighbour
from flowertui.model import parse_card
from flowertui.model.moves import Area
from flowertui.terminal.decoder import Key, Mouse, Paste
from flowertui.widgets.bouquet import Bouquet
from flowertui.widgets.foundations import Foundations
from flowertui.widgets.garden import Garden
from tests.support.cards import keys_for, table, winning_line
from tests.support.terminal import DOWN, UP

pytestmark = pytest.mark.slow


WIDGETS = {Area.BED: Garden, Area.BOUQUET: Bouquet, Area.FOUNDATION: Foundations}
LAYOUTS = ("96l", "77", "87")
RUN = table(["KS 9H 8H 7H", "KD TH", "", "", "KH", "KC"], "QH JH")


async def one_move_of_each_kind(player):
    """Play deal 2 to its win, and yield the moves that the test is to make with their two places.

    Those are the last move, and the first between each two kinds of pile. The rest are played
    straight in the model, since drawing them all would take ten times as long.
    """
    game, kinds = player.game, set()
    for move in winning_line("2", game.rules):
        source, target = game.position.find(move.card), game.position.landing(move)
        after = game.position.after(move)
        kind = (source.area, target.area, bool(game.position.pile(target)), after.is_won)
        if kind in kinds:
            assert game.play(move)
            continue
        kinds.add(kind)
        await player.settle()
        yield move, source, target
        await player.settle()
        assert game.position == after


async def test_a_pilot_wins_a_game_by_keys(start_app):
    player = await start_app("2", "original")
    async for move, _, _ in one_move_of_each_kind(player):
        await player.pilot.press(*"".join(keys_for(player.game.position, [move])))
    assert "You won" in player.screen
    await player.press("u")
    assert "You won" not in player.screen


async def test_a_pilot_wins_a_game_by_clicks(start_app):
    player = await start_app()
    async for _, source, target in one_move_of_each_kind(player):
        for place in (source, target):
            widget = player.app.screen.query_one(WIDGETS[place.area])
            x, y = player.geometry.spots[place].top[:2]
            player.time += 1  # two clicks in haste on one cell would be a double click
            assert await player.pilot.click(widget, (x - widget.region.x, y + 1 - widget.region.y))
            await player.settle()
    assert "You won" in player.screen


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_a_game_won_by_arrows_alone(start_app, layout):
    player = await start_app(layout=layout)
    await player.press(UP)
    async for _, source, target in one_move_of_each_kind(player):
        to_source = route(player.geometry, player.app.game_screen.interactor.cursor, source)
        to_target = route(player.geometry, source, target)
        await player.send(*to_source, Key("space"), *to_target, Key("enter"))
    assert "You won" in player.screen


def route(geometry, start, goal):
    """The fewest arrow keys that take the cursor from one place to another."""
    routes = {start: []}
    frontier = deque(routes)
    while goal not in routes:
        here = frontier.popleft()
        for direction in Direction:
            if (there := neighbour(geometry, here, direction)) not in routes:
                routes[there] = [*routes[here], Key(direction.value)]
                frontier.append(there)
    return routes[goal]


@pytest.mark.parametrize(("layout", "size"), [("77", (46, 19)), ("87", (100, 18))])
async def test_a_game_won_by_dragging(start_app, layout, size):
    player = await start_app(layout=layout, size=size)
    async for move, _, landing in one_move_of_each_kind(player):
        rect = player.geometry.spots[landing].top
        source, target = player.cell_of(str(move.card)), (rect.x + 1, rect.y + 1)
        path = ("press", *source), ("drag", 0, 0), ("drag", *target), ("release", *target)
        await player.send(*(Mouse(*step) for step in path))
    assert "You won" in player.screen


async def test_the_mouse_alone_is_enough(start_app):
    player = await start_app()
    await player.mouse("right", player.cell_of("AC"))
    assert player.moves == 1
    await player.click("undo")
    assert player.moves == 0
    for button in ("Hint:", "Enter play "):
        await player.click("hint")
        await player.click(button)
    assert player.moves == 2
    await player.click(player.cell_of("AS"))
    await player.click("foundation")
    assert player.moves == 3
    await player.click("quit")
    assert player.has_left


async def test_the_same_key_twice_and_a_lit_foundations_own_key(start_app):
    player = await start_app()
    await player.press("3")
    assert player.screen.split("\n")[11].split()[0] == "f"
    await player.press("317")
    assert player.moves == 2


@pytest.mark.parametrize(("keys", "bed"), [("12", 1), (f"1{UP * 2}{DOWN}3", 2)])
async def test_a_run_moves_by_keys(start_app, keys, bed):
    player = await start_app(RUN, "original")
    await player.press(keys)
    assert player.game.position.beds[bed][-2:] == RUN.beds[0][-2:]
    await player.press("u")
    assert player.game.position == RUN


async def test_a_dragged_run_follows_the_pointer_whole(start_app):
    player = await start_app(RUN, "original", animation="full")
    await player.send(Mouse("press", *player.cell_of("9H")), Mouse("drag", 40, 12))
    assert [line[40:42] for line in player.screen.split("\n")[12:15]] == ["9♥", "8♥", "7♥"]
    await player.mouse("release", player.cell_of("TH"))
    assert len(player.game.position.beds[1]) == 5


async def test_a_full_bouquet_can_be_a_target_under_master_rules(start_app):
    player = await start_app("2", "master")
    await player.press("1")
    await player.click("b bouquet")
    assert player.game.position.slots[16] == parse_card("AC")


async def test_a_refusal_says_why_and_spoils_nothing_typed_after_it(start_app):
    player = await start_app()
    await player.press("24")
    assert "8♥ needs the 9♥ under Venus rules" in player.screen
    await player.press("1f")
    assert "Moves 1" in player.status


async def test_a_paste_does_nothing_at_the_table_or_in_a_question(start_app):
    player = await start_app()
    await player.type("1fh")
    before = player.screen
    await player.send(Paste("3f\r"))
    assert player.screen == before
    await player.send(Key("n"), Paste("y\r"))
    assert "Leave this game?" in player.screen


async def test_the_cards_needed_next_can_be_marked(start_app):
    player = await start_app()
    await player.press("1f*")
    assert set(re.findall(r"(\w.) +✿", player.screen)) == {"2♣", "A♦", "A♥", "A♠"}


async def test_sorting_gives_the_cards_new_keys(start_app):
    player = await start_app()
    await player.press(":sort rank\rwfef")
    assert [step.moves[0].card.rank for step in player.game.history.done] == [1, 1]


async def test_a_held_undo_stops_at_the_border_between_games(start_app):
    player = await start_app()
    await player.press("1f3f:deal 5\r" + "u" * 9)
    assert (player.game.history.deal.id, player.moves) == ("2", 2)
    player.time += 2
    await player.press("u")
    assert player.moves == 1

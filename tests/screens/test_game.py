import re
from collections import deque

import pytest

from flowertui.layouts.navigation import Direction, neighbour
from flowertui.model import ORIGINAL, VENUS, Position, parse_board, parse_card
from flowertui.model.cards import DECK
from flowertui.model.moves import Area
from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.decoder import Key, Mouse
from flowertui.widgets.art.marks import Mark
from flowertui.widgets.bouquet import Bouquet
from flowertui.widgets.foundations import Foundations
from flowertui.widgets.garden import Garden
from tests.support.cards import keys_for, longest_bed, table, winning_line
from tests.support.solvers import InlineSolver
from tests.support.terminal import UP

WIDGETS = {Area.BED: Garden, Area.BOUQUET: Bouquet, Area.FOUNDATION: Foundations}
LAYOUTS = ("96l", "77", "87")


async def test_a_pilot_wins_a_game_by_keys(sit):
    player = await sit("2", "original")
    await player.pilot.press(*"".join(keys_for(player.game.position, winning_line("2", ORIGINAL))))
    await player.look()
    assert "You won" in player.screen
    await player.press("u")
    assert "You won" not in player.screen


async def test_a_pilot_wins_a_game_by_clicks(sit):
    player = await sit()
    for move in winning_line("2", VENUS):
        for place in (player.game.position.find(move.card), player.game.position.landing(move)):
            widget = player.app.screen.query_one(WIDGETS[place.area])
            x, y = player.geometry.spots[place].top[:2]
            # Two clicks in haste on one cell would be a double click.
            offset = x + player.moves % 3 - widget.region.x, y + 1 - widget.region.y
            assert await player.pilot.click(widget, offset)
            await player.look()
    assert "You won" in player.screen


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_a_game_won_by_arrows_alone(sit, layout):
    player = await sit(layout=layout)
    await player.press(UP)
    for move in winning_line("2", VENUS):
        source, target = player.game.position.find(move.card), player.game.position.landing(move)
        there = route(player.geometry, player.app.game_screen.interactor.cursor, source)
        await player.send(
            *there, Key("space"), *route(player.geometry, source, target), Key("enter")
        )
    assert "You won" in player.screen


def route(geometry, start, goal):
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
async def test_a_game_won_by_dragging(sit, layout, size):
    player = await sit(layout=layout, size=size)
    for move in winning_line("2", VENUS):
        rect = player.geometry.spots[player.game.position.landing(move)].top
        source, target = player.cell_of(str(move.card)), (rect.x + 1, rect.y + 1)
        path = ("press", *source), ("drag", 0, 0), ("drag", *target), ("release", *target)
        await player.send(*(Mouse(*step) for step in path))
    assert "You won" in player.screen


async def test_the_mouse_alone_is_enough(sit):
    player = await sit()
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


@pytest.mark.parametrize("size", [(46, 19), (100, 18), (56, 30), (200, 60)])
@pytest.mark.parametrize("layout", LAYOUTS)
async def test_a_fresh_deal_is_all_in_view(sit, layout, size):
    player = await sit(
        "9" * 19, layout=layout, size=size, live_verdict=True, solver=InlineSolver(1)
    )
    assert [card for card in DECK if card.label not in player.screen] == []
    assert "Moves 0" in player.status
    assert all(word in player.screen.split("\n")[-1] for word in ("hint", "undo", "menu", "quit"))


@pytest.mark.parametrize("charset", ["unicode", "console", "ascii"])
async def test_every_mark_differs_without_colour(sit, charset):
    player = await sit("2", "original", capabilities=Capabilities(0, charset))
    felt, card = player.app.game_screen.card_table, parse_card("8H")
    pictures = set()
    for mark in (Mark.NONE, *Mark):
        felt.marks = {player.game.position.find(card): mark}
        felt.show()
        await player.look()
        assert {colour for row in player.cells for c in row for colour in c[1:3]} == {"default"}
        pictures.add(tuple(map(tuple, player.cells)))
    assert len(pictures) == len(Mark) + 1


async def test_a_refusal_says_why_and_spoils_nothing_typed_after_it(sit):
    player = await sit()
    await player.press("24")
    assert "8♥ needs the 9♥ under Venus rules" in player.screen
    await player.press("1f")
    assert "Moves 1" in player.status


async def test_the_table_says_when_c_will_finish_and_when_no_move_is_left(sit):
    player = await sit(table(["KS QS", "KH"]))
    assert "c will finish the game" in player.screen
    await player.press("c")
    assert "You won" in player.screen
    stuck = table(["QC KC", "QD KD", "QH KH", "7S KS", "8S QS JS", "TS 9S"])
    assert "No more moves" in (await sit(stuck, "original")).screen


@pytest.mark.parametrize("key", "nE")
async def test_a_new_deal_asks_first_in_mid_game_and_restores_the_default_rules(sit, key):
    player = await sit()
    await player.press(f":rules moon\r1f{key}n")
    assert "Deal 2" in player.status
    await player.press(f"{key}y")
    assert "Deal 2 is kept" in player.screen
    assert (player.game.rules, player.game.history.deal.is_easy) == (VENUS, key == "E")
    await player.press(":recent\r\r")
    assert (player.game.history.deal.id, player.moves, player.game.rules.id) == ("2", 1, "moon")


async def test_a_restart_can_be_taken_back(sit):
    player = await sit()
    await player.type(":rules\r1h\r3f:restart\r")
    assert (player.moves, player.game.rules, player.session.autosave.record.helped) == (
        0,
        ORIGINAL,
        1,
    )
    await player.press("u")
    assert player.moves == 2
    await player.press(":restart\rjfuu")
    assert player.moves == 0
    await player.press(":recent\r\r")
    assert player.moves == 2


async def test_the_rules_dialog_changes_the_rules_and_offers_make_default(sit):
    player = await sit()
    await player.press(":rules\r1:rules\rdn")
    assert player.game.history.start.rules == ORIGINAL


async def test_the_cards_needed_next_can_be_marked(sit):
    player = await sit()
    await player.press("1f*")
    assert set(re.findall(r"(\w.) +✿", player.screen)) == {"2♣", "A♦", "A♥", "A♠"}


async def test_a_players_own_faces_load_and_bad_ones_give_the_default(sit, home):
    (home / "faces").mkdir()
    (home / "faces" / "mine.toml").write_text('[art]\nA = ["ace"]')
    (home / "faces" / "torn.toml").write_text('paper = "pink"')
    assert "ace" in (await sit(faces="mine")).screen
    (home / "faces" / "classic.toml").write_text('[art]\nA = ["one"]')
    assert "one" in (await sit()).screen
    player = await sit(faces="torn", size=(250, 24))
    assert "torn.toml: paper must be a colour" in player.screen
    assert "Using the classic faces" in player.screen


@pytest.mark.parametrize("format", ["text", "fc-solve", "solvitaire"])
async def test_the_position_is_exported_to_a_file_and_the_clipboard(sit, home, format):
    player, path = await sit(), home / "my [board].txt"
    await player.press(f"1f:export {format} {path}\r:copy {format}\r")
    assert parse_board(path.read_bytes()) == parse_board(player.clipboard) == player.game.position
    await player.press(f"3f:export {path}\r")
    assert "File exists" in player.session.messages.lines[0]
    assert parse_board(path.read_bytes()) != player.game.position


async def test_the_first_run_teaches_a_move_until_one_is_made(sit):
    player = await sit()
    assert "1 then f takes A♣ to the foundation. The same key twice" in player.screen
    await player.press("1fu")
    assert " takes " not in player.screen + (await sit("3")).screen


async def test_a_terminal_too_small_says_the_size_and_the_game_waits(sit):
    player = await sit(size=(45, 20))
    await player.press("1f")
    assert ("Needs 46x19" in player.screen, player.moves) == (True, 0)
    await player.resize(46, 20)
    await player.press("1f:rul")
    await player.resize(46, 18)
    await player.press("e")
    await player.resize(80, 24)
    assert (player.moves, ":rul" in player.screen) == (1, True)
    await player.resize(1, 1)
    await player.press("q")
    assert player.has_left


async def test_the_demo_stops_when_the_terminal_gets_too_small(sit):
    player = await sit()
    player.solver.gate.clear()
    await player.press(":demo\r")
    await player.resize(99, 18)
    player.solver.gate.set()
    await player.type()
    assert player.moves == 0


async def test_what_master_rules_pile_up_scrolls_and_follows_the_hand(sit):
    player = await sit(Position.of([DECK[:30], *[()] * 5], DECK[30:]), "master")
    assert "↓ PgDn" in player.status
    assert "K♠" not in player.screen
    await player.press("w\x1b[B\x1b[B\x1b[B")
    assert "K♠" in player.screen
    await player.press("\x1b[5~" * 9)
    assert "A♣" in player.screen


async def test_a_long_bed_on_a_phone_scrolls_and_leaves_the_footer_in_view(sit):
    player = await sit(longest_bed(), size=(46, 19))
    assert ("c will finish" in player.screen, "u undo" in player.screen) == (True, True)
    for _ in range(9):
        await player.mouse("wheel-down", (20, 8))
    assert all(card.label in player.screen for card in player.game.position.bouquet)


async def test_a_full_bouquet_can_be_a_target_under_master_rules(sit):
    player = await sit("2", "master")
    await player.press("1")
    await player.click("b Bouquet")
    assert player.game.position.slots[16] == parse_card("AC")

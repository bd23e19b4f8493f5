import random
from collections import deque

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowertui.layouts.navigation import Direction, neighbour
from flowertui.model import ORIGINAL, VENUS, Position, parse_board, parse_card, parse_deal
from flowertui.model.cards import DECK
from flowertui.session.commands import COMMANDS
from flowertui.terminal.decoder import Key, Mouse, Paste
from tests.support.cards import keys_for, table, winning_line
from tests.support.player import InlineSolver, Player

LAYOUTS = ("96l", "77", "87")


async def test_a_game_won_by_direct_keys_alone(sit):
    player = await sit("2", "original")
    player.press("".join(keys_for(player.game.position, winning_line("2", ORIGINAL))))
    assert "You won" in player.screen
    player.press("u")
    assert "You won" not in player.screen


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_a_game_won_by_arrows_alone(sit, layout):
    player = await sit(layout=layout)
    player.press("\x1b[A")
    for move in winning_line("2", VENUS):
        for place in (player.game.position.find(move.card), player.game.position.landing(move)):
            for direction in route(player.controller, place):
                player.controller.feed(Key(direction.value))
            player.press(" ")
    assert "You won" in player.screen


def route(controller, goal):
    routes = {controller.hand.cursor: []}
    frontier = deque(routes)
    while goal not in routes:
        here = frontier.popleft()
        for direction in Direction:
            if (there := neighbour(controller.view.geometry, here, direction)) not in routes:
                routes[there] = [*routes[here], direction]
                frontier.append(there)
    return routes[goal]


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_a_game_won_by_mouse_alone(sit, layout):
    player = await sit(layout=layout)
    for number, move in enumerate(winning_line("2", VENUS)):
        rect = player.controller.view.geometry.spots[player.game.position.landing(move)].top
        source, target = player.cell_of(str(move.card)), (rect.x + 1, rect.y + 1)
        if number % 2:
            player.click(source)
            player.click(target)
        else:
            player.mouse("press", source)
            player.mouse("drag", (0, 0))
            player.mouse("drag", target)
            player.mouse("release", target)
    assert "You won" in player.screen


async def test_a_refusal_says_why_and_spoils_nothing_typed_after_it(sit):
    player = await sit()
    player.press("24")
    assert "8♥ needs the 9♥ under Venus rules" in player.screen
    player.press("1f")
    assert "Moves 1" in player.status


async def test_the_table_says_when_c_will_finish_and_when_no_move_is_left(sit):
    player = await sit(table(["KS QS", "KH"]))
    assert "c will finish the game" in player.screen
    player.press("c")
    assert "You won" in player.screen
    stuck = table(["QC KC", "QD KD", "QH KH", "7S KS", "8S QS JS", "TS 9S"])
    assert "No more moves" in (await sit(stuck, "original")).screen


@pytest.mark.parametrize("key", "nE")
async def test_a_new_deal_asks_first_in_mid_game_and_restores_the_default_rules(sit, key):
    player = await sit()
    player.press(f":rules moon\r1f{key}n")
    assert "Deal 2" in player.status
    player.press(f"{key}y")
    assert "Deal 2 is kept" in player.screen
    assert (player.game.rules, player.game.history.deal.is_easy) == (VENUS, key == "E")
    player.press(":recent\r\r")
    assert (player.game.history.deal.id, player.moves, player.game.rules.id) == ("2", 1, "moon")


async def test_a_restart_can_be_taken_back(sit):
    player = await sit()
    await player.type(":rules\r1h\r3f:restart\r")
    assert (player.moves, player.game.rules, player.session.autosave.record.helped) == (
        0,
        ORIGINAL,
        1,
    )
    player.press("u")
    assert player.moves == 2
    player.press(":restart\rjfuu")
    assert player.moves == 0
    player.press(":recent\r\r")
    assert player.moves == 2


async def test_the_rules_dialog_changes_the_rules_and_offers_make_default(sit):
    player = await sit()
    player.press(":rules\r1:rules\rdn")
    assert player.game.history.start.rules == ORIGINAL


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (":rul\tor\t", ":rules original"),
        (":ac\t", ":ac-f"),
        (":re\t\t", ":rescue"),
        (":layout 77\r:\x1b[A", ":layout 77"),
        (":deal 67\x1b[D1", ":deal 617"),
        (":\x1b[200~7h-3\n\x1b[201~", ":7h-3"),
    ],
)
async def test_the_prompt_completes_recalls_and_edits(sit, keys, line):
    player = await sit()
    player.press(keys)
    assert player.screen.split("\n")[-1].startswith(f" {line} ")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("hnit", "did you mean hint?"),
        ("7h-9", "is not a move; write a card"),
        ("deal [/x]", "'[/x]' is not a deal"),
        ("layout 99", "choose from 96l, 77, 87"),
        ("undo 3", "undo takes nothing after it"),
        ("recent", "There are no other recent games"),
        ("review", "no moves to review"),
        ("copy pdf", "choose what to export from"),
        ("export no/such/folder", "No such file or directory"),
    ],
)
async def test_a_slip_at_the_prompt_gets_an_answer(sit, line, answer):
    player = await sit()
    player.press(f":{line}\r")
    assert answer in player.screen


async def test_the_menu_has_every_command_and_greys_out_those_that_do_not_apply(sit):
    player = await sit()
    player.press("m")
    assert all(c.title in player.screen for c in COMMANDS.values() if c.name != "menu")
    player.press("\x1b[B\r")  # Undo, with nothing to undo
    assert player.controller.dialogs.current
    player.press("m1fm\x1b[B\r")
    assert (player.moves, player.game.can_redo) == (0, True)


async def test_find_marks_a_card_and_says_where_it_is(sit):
    player = await sit()
    plain = player.controller.paint().rows
    player.press("/2d\r")
    assert "2♦ is in bed 3, under 3 cards" in player.screen
    x, y = player.cell_of("2D")
    assert player.controller.paint().rows[y][x] != plain[y][x]
    player.press("/\r")
    assert "A♣ in bed 1, A♦ in the bouquet, A♥ in bed 3, A♠ in the bouquet" in player.screen


async def test_the_cards_needed_next_can_be_marked(sit):
    player = await sit()
    player.press("1f*")
    rows = player.controller.paint().rows
    marked = {str(c) for c in DECK for x, y in [player.cell_of(str(c))] if rows[y][x][1].underline}
    assert marked == {"2C", "AD", "AH", "AS"}


async def test_the_picker_previews_cancels_and_keeps(sit, home):
    player = await sit()

    def accent():
        return player.controller.paint().rows[0][1][1].fore

    player.press(":flower\r\x1b[C")
    assert accent() == "#ff5f5f"
    player.press("\x1b")
    assert accent() == "#ff87af"
    player.press(":flower\r#40e\r0d0\r")
    assert accent() == "#40e0d0"
    assert (await sit()).session.settings.flower == "#40e0d0"


async def test_a_players_own_faces_load_and_bad_ones_give_the_default(sit, home):
    (home / "faces").mkdir()
    (home / "faces" / "mine.toml").write_text('[art]\nA = ["ace"]')
    (home / "faces" / "torn.toml").write_text('paper = "pink"')
    assert "ace" in (await sit(faces="mine")).screen
    (home / "faces" / "classic.toml").write_text('[art]\nA = ["one"]')
    assert "one" in (await sit()).screen.partition("Bouquet")[0]
    player = await sit(faces="torn", size=(250, 24))
    assert "torn.toml: paper must be a colour" in player.screen
    assert "Using the classic faces" in player.screen


@pytest.mark.parametrize("format", ["text", "fc-solve", "solvitaire"])
async def test_the_position_is_exported_to_a_file_and_the_clipboard(sit, home, format):
    player, path = await sit(), home / "my [board].txt"
    player.press(f"1f:export {format} {path}\r:copy {format}\r")
    assert parse_board(path.read_bytes()) == parse_board(player.clipboard) == player.game.position
    player.press(f"3f:export {path}\r")
    assert "File exists" in player.session.voice.messages[0]
    assert parse_board(path.read_bytes()) != player.game.position


async def test_the_first_run_teaches_a_move_until_one_is_made(sit):
    player = await sit()
    assert "1 then f takes A♣ to the foundation" in player.screen
    player.press("1fu")
    assert "Two keys" not in player.screen + (await sit("3")).screen


@pytest.mark.parametrize(
    ("rules", "yeses"), [("venus", 1), ("moon", 2), ("original", 3), ("master", 4)]
)
async def test_help_explains_the_rules_in_force(sit, rules, yeses):
    player = await sit("2", rules)
    player.press("?")
    assert player.game.rules.name in player.screen
    assert player.screen.count(" yes ") == yeses


async def test_a_terminal_too_small_says_the_size_and_the_game_waits(sit):
    player = await sit(size=(60, 20))
    player.press("1f")
    assert ("Needs 80x24" in player.screen, player.moves) == (True, 0)
    player.press("q")
    assert player.has_left


async def test_the_demo_stops_when_the_terminal_gets_too_small(sit):
    player = await sit()
    player.press(":demo\r")
    player.controller.resize(60, 20)
    await player.type()
    assert player.moves == 0


async def test_what_master_rules_pile_up_scrolls_and_follows_the_hand(sit):
    player = await sit(Position.of([DECK[:30], *[()] * 5], DECK[30:]), "master")
    assert "↓ PgDn" in player.status
    assert "K♠" not in player.screen
    player.press("w\x1b[B\x1b[B\x1b[B")
    assert "K♠" in player.screen
    player.press("\x1b[5~" * 9)
    assert "A♣" in player.screen


async def test_a_full_bouquet_can_be_a_target_under_master_rules(sit):
    player = await sit("2", "master")
    player.press("1")
    assert "┄ Bouquet" in player.screen
    label = player.controller.view.geometry.bouquet_label
    player.click((label.x + 5, label.y + 1))
    assert player.game.position.slots[16] == parse_card("AC")


KEYS = [
    *"123456789wertasdfbhuUcvR*nEy/:m?",
    "enter",
    "escape",
    "space",
    "tab",
    "backspace",
    "ctrl+l",
]
KEYS += ["left", "right", "up", "down", "home", "end", "pageup", "pagedown", "é"]
LINES = [name for name in COMMANDS if name not in ("export", "quit", "demo")]
LINES += ["rules master", "rules original", "deal easy-3", "copy moves", "recent 1"]


def anything(dice, size):
    roll = dice.random()
    if roll < 0.1:
        return [Key("escape"), Key(":"), Paste(dice.choice(LINES)), Key("enter")]
    if roll < 0.4:
        action = dice.choice(["press", "release"] * 3 + ["drag", "wheel-up", "wheel-down"])
        return [Mouse(action, dice.randrange(size[0] + 2), dice.randrange(size[1] + 2))]
    return [Key(dice.choice(KEYS))]


@settings(max_examples=25)
@given(st.integers(), st.sampled_from(["original", "venus", "master"]))
async def test_no_sequence_of_keys_and_clicks_raises(tmp_path_factory, seed, rules):
    dice, size = random.Random(seed), (80, 24)
    home = tmp_path_factory.mktemp("home")
    player = await Player.sit(home, "2", rules, solver=InlineSolver(200), animation="full")
    for _ in range(200):
        if dice.random() < 0.03:
            size = dice.choice([(80, 24), (80, 22), (121, 41), (1, 1), (80, 24)])
            player.controller.resize(*size)
        for event in anything(dice, size):
            player.controller.feed(event)
        player.time += dice.random() / 5
        if dice.random() < 0.2:
            await player.type()
        assert [len(row) for row in player.controller.paint().rows] == [size[0]] * size[1]
    await player.leave_table()


@settings(max_examples=12)
@given(st.integers(1, 1000), st.integers())
async def test_nothing_on_screen_reveals_a_face_down_card(tmp_path_factory, number, seed):
    """Two tables that differ only in their deepest cards must look the same, whatever is tried."""
    dice, position = random.Random(seed), parse_deal(str(number)).position
    swapped = [position.beds[n - 1][:2] + bed[2:] for n, bed in enumerate(position.beds)]
    options = {"laughing_flowers": False, "live_verdict": True, "mark_needed": True}
    players = [
        await Player.sit(tmp_path_factory.mktemp("home"), each, "moon", animation="full", **options)
        for each in (position, Position.of(swapped, position.slots))
    ]
    deepest = {card for bed in position.beds for card in bed[:2]}
    for _ in range(60):
        card = dice.choice(DECK)
        tries = [
            f"/{card}\r",
            f"/{str(card)[0]}",
            "/\r",
            f":{card}-f\r",
            f":{card}\t",
            ":copy text\r",
        ]
        tries += ["c", "u", "m", ":stats\r", *keys_for_any_move(players[0].game, dice) * 4]
        keys = "\x1b" + dice.choice(tries)
        for player in players:
            await player.type(keys)
            player.time += 0.05
        if not all(deepest <= player.game.face_down for player in players):
            break
        assert players[0].controller.paint().rows == players[1].controller.paint().rows, keys
        assert players[0].clipboard is None
    for player in players:
        await player.leave_table()


def keys_for_any_move(game, dice):
    legal = list(game.rules.moves(game.position))
    return list(keys_for(game.position, [dice.choice(legal)])) if legal else []

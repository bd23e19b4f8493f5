import pytest

from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.decoder import Key, Mouse, Paste
from tests.support.cards import table
from tests.support.terminal import DOWN, RIGHT, UP

RUN = table(["KS 9H 8H 7H", "KD TH", "", "", "KH", "KC"], "QH JH")


async def test_the_same_key_twice_and_a_lit_foundations_own_key(sit):
    player = await sit()
    await player.press("3")
    assert player.screen.split("\n")[12].split()[0] == "f"
    await player.press("317")
    assert player.moves == 2


async def test_the_prompt_names_only_legal_targets(sit):
    player = await sit("407220")
    await player.press("1")
    assert "goes where?  Nowhere yet.  Esc put back" in player.screen
    player = await sit("2", "original")
    await player.press("1")
    assert "A♣ goes where?  6 bed  f foundation  Esc put back" in player.screen


@pytest.mark.parametrize(("keys", "bed"), [("12", 1), (f"1{UP * 2}{DOWN}3", 2)])
async def test_a_run_moves_by_keys(sit, keys, bed):
    player = await sit(RUN, "original")
    await player.press(keys)
    assert player.game.position.beds[bed][-2:] == RUN.beds[0][-2:]
    await player.press("u")
    assert player.game.position == RUN


async def test_a_dragged_run_follows_the_pointer_whole(sit):
    player = await sit(RUN, "original", animation="full")
    await player.send(Mouse("press", *player.cell_of("9H")), Mouse("drag", 40, 12))
    assert [line[40:42] for line in player.screen.split("\n")[12:15]] == ["9♥", "8♥", "7♥"]
    await player.mouse("release", player.cell_of("TH"))
    assert len(player.game.position.beds[1]) == 5


async def test_sorting_gives_the_cards_new_keys(sit):
    player = await sit()
    await player.press(":sort rank\rwfef")
    assert [step.moves[0].card.rank for step in player.game.history.done] == [1, 1]


async def test_a_pause_hides_the_table_and_stops_the_clock(sit):
    player = await sit(clock=False)
    assert "min" not in player.status
    await player.press(":pause\r")
    assert ("Paused" in player.screen, "♥" in player.screen) == (True, False)
    player.time += 200
    await player.press("1", "3f")
    assert (player.moves, player.session.clock.seconds) == (1, 0)


async def test_the_terminals_cursor_follows_the_focus_when_asked_to(sit):
    player = await sit()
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


async def test_the_terminal_table_keeps_to_the_terminals_own_colours(sit):
    player = await sit(table="terminal")
    await player.press("1m")
    colours = {colour for row in player.cells for cell in row for colour in (cell.fg, cell.bg)}
    assert all(colour.isalpha() and colour.strip("abcdef") for colour in colours)
    assert player.cells[1][0].bg == "default"


async def test_a_held_undo_stops_at_the_border_between_games(sit):
    player = await sit()
    await player.press("1f3f:deal 5\r" + "u" * 9)
    assert (player.game.history.deal.id, player.moves) == ("2", 2)
    player.time += 2
    await player.press("u")
    assert player.moves == 1


async def test_a_paste_does_nothing_at_the_table_or_in_a_question(sit):
    player = await sit()
    await player.type("1fh")
    before = player.screen
    await player.send(Paste("3f\r"))
    assert player.screen == before
    await player.send(Key("n"), Paste("y\r"))
    assert "Leave this game?" in player.screen


async def test_in_gnu_screen_what_is_copied_is_shown(sit):
    player = await sit(capabilities=Capabilities(in_screen=True))
    await player.press(":copy text\r")
    assert (player.clipboard, "Sent" in player.screen) == (None, False)
    assert "QD KD QS 8C 7S AC" in player.screen

"""The appearance that the settings and the terminal give to the table."""

import pytest

from flowertui.model import parse_card
from flowertui.terminal.capabilities import Capabilities
from flowertui.widgets.art.marks import Mark

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("charset", ["unicode", "console", "ascii"])
async def test_every_mark_differs_without_colour(start_app, charset):
    player = await start_app("2", "original", capabilities=Capabilities(0, charset))
    screen, place = player.app.game_screen, player.game.position.find(parse_card("8H"))
    pictures = set()
    for mark in (Mark.NONE, *Mark):
        screen.marked = lambda mark=mark: {mark: [place]}
        screen.update_view()
        await player.settle()
        cells = player.cells
        assert {colour for row in cells for c in row for colour in (c.fg, c.bg)} == {"default"}
        pictures.add(tuple(map(tuple, cells)))
    assert len(pictures) == len(Mark) + 1


async def test_the_terminal_table_keeps_to_the_terminals_own_colours(start_app):
    player = await start_app(table="terminal")
    await player.press("1m")
    colours = {colour for row in player.cells for cell in row for colour in (cell.fg, cell.bg)}
    assert all(colour.isalpha() and colour.strip("abcdef") for colour in colours)
    assert player.cells[1][0].bg == "default"


async def test_a_players_own_faces_load_and_bad_ones_give_the_default(start_app, home):
    (home / "faces").mkdir()
    (home / "faces" / "mine.toml").write_text('[art]\nA = ["ace"]')
    (home / "faces" / "torn.toml").write_text('paper = "pink"')
    assert "ace" in (await start_app(faces="mine")).screen
    (home / "faces" / "classic.toml").write_text('[art]\nA = ["one"]')
    assert "one" in (await start_app()).screen
    player = await start_app(faces="torn", size=(250, 24))
    assert "torn.toml: paper must be a colour" in player.screen
    assert "Using the classic faces" in player.screen

"""The pictures of a terminal that scripts/ draws. Blocks and lines need no font."""

import pyte
import pytest

pytest.importorskip("PIL", reason="Pillow comes with the dev extra")

from scripts.rendering import CELL_HEIGHT_PIXELS, CELL_WIDTH_PIXELS, DimmingScreen, render

CELL_PIXELS = CELL_WIDTH_PIXELS * CELL_HEIGHT_PIXELS
WHITE = (229, 229, 229)


def picture_of(text, columns=1, lines=1):
    screen = DimmingScreen(columns, lines)
    pyte.Stream(screen).feed(text)
    return render(screen)


def pixels_by_colour(picture):
    return {colour: count for count, colour in picture.getcolors()}


@pytest.mark.parametrize(
    ("block", "eighths"), [("█", 8), ("▀", 4), ("▐", 4), ("▁", 1), ("▇", 7), ("▎", 2), ("▟", 6)]
)
def test_a_block_covers_exactly_its_share_of_the_cell(block, eighths):
    assert pixels_by_colour(picture_of(block))[WHITE] == CELL_PIXELS * eighths // 8


def test_every_line_and_block_has_a_shape():
    for code in range(0x2500, 0x25A0):
        assert picture_of(chr(code)).getbbox(), chr(code)


def test_box_lines_join():
    picture = picture_of("┌─┬─┐", columns=5)
    middle = CELL_HEIGHT_PIXELS // 2
    across = range(CELL_WIDTH_PIXELS // 2, picture.width - CELL_WIDTH_PIXELS // 2)
    assert {picture.getpixel((x, middle)) for x in across} == {WHITE}


def test_an_underline_is_one_pixel_thick():
    assert pixels_by_colour(picture_of("\x1b[4m "))[WHITE] == CELL_WIDTH_PIXELS


@pytest.mark.parametrize(
    ("codes", "colour"),
    [
        ("38;5;22", (0, 95, 0)),
        ("38;2;2;22;2", (2, 22, 2)),
        ("2", (152, 152, 152)),
        ("2;22", WHITE),
    ],
)
def test_dim_text_is_told_from_the_twos_in_a_colour(codes, colour):
    assert pixels_by_colour(picture_of(f"\x1b[{codes}m█")) == {colour: CELL_PIXELS}

"""Large cards share one style, and the face files of the releases keep their own drawings."""

from itertools import product
from pathlib import Path

import pytest

from flowertui.model import parse_card
from flowertui.model.cards import DECK
from flowertui.terminal.charset import Charset
from flowertui.terminal.colour import Depth, contrast
from flowertui.widgets.art.appearance import FLOWER, Appearance
from flowertui.widgets.art.card_art import card_fold, card_front, empty_place
from flowertui.widgets.art.face import parse_face
from flowertui.widgets.art.glyphs import GLYPHS
from flowertui.widgets.art.large_print import LEAST_CARDS, PrintSize, blocks, card_print, print_for
from flowertui.widgets.art.marks import Mark
from tests.widgets.test_appearance import FACES, XTERM, load_face, text

RELEASED_FACES = sorted((Path(__file__).parent.parent / "data").glob("faces-*/*.toml"))
BED_TOPS = [(11, 7), (15, 9), (16, 10), (21, 12)]
KING = parse_card("KS")


def front(card, size, appearance):
    return card_front(card, size, appearance, print_size=print_for([size]))


def contains(rows, lines):
    """Whether `lines` stand one under another somewhere in the card."""
    shown = text(rows).split("\n")
    return any(
        [row[x : x + len(lines[0])] for row in shown[y : y + len(lines)]] == lines
        for y, x in product(range(len(shown)), range(len(shown[0])))
    )


def test_the_smallest_card_decides_the_print():
    assert print_for([(21, 12), (21, 7)]) is PrintSize.LARGE
    assert print_for([(21, 12), (9, 9)]) is PrintSize.MEDIUM
    assert print_for([(15, 9), (15, 4)]) is PrintSize.SMALL
    assert print_for([(11, 7), (6, 7)]) is print_for([(7, 3)]) is print_for([]) is PrintSize.TEXT


def test_blocks_hold_two_pixels_and_their_halves():
    assert blocks(("#.#[", "##.#", "]...")) == ["█▄▀▙", "▝   "]
    assert blocks(("#",), top_pixels=1) == ["▄"]


@pytest.mark.parametrize("print_size", LEAST_CARDS)
def test_the_least_cards_tell_all_cards_apart_and_keep_a_margin(print_size):
    appearance = Appearance(load_face("classic"), Depth.NONE)
    for size in LEAST_CARDS[print_size]:
        bodies = {text(front(card, size, appearance)[1:]) for card in DECK}
        assert len({Charset.CONSOLE.convert(body) for body in bodies}) == 52
        for body in bodies:
            assert "?" not in Charset.CONSOLE.convert(body)
            assert all(line[0] == line[-1] == " " for line in body.split("\n"))
            assert set(body.split("\n")[-1]) <= set(" ▀▘▝")


@pytest.mark.parametrize("size", BED_TOPS)
@pytest.mark.parametrize("face", FACES)
def test_no_art_covers_the_label_or_the_print(face, size):
    appearance = Appearance(load_face(face))
    for card in DECK[::3]:
        rows, bitmap = front(card, size, appearance), card_print(card, print_for([size]), size[0])
        assert text(rows[:1]).strip() == card.label
        assert contains(rows, blocks(bitmap)) or contains(rows, blocks(bitmap, 1))


@pytest.mark.parametrize("face", ["classic", "floral"])
def test_each_court_has_a_picture_in_colour_on_a_beds_top_card(face):
    appearance = Appearance(load_face(face))
    for size in BED_TOPS:
        feet = [front(card, size, appearance)[-3:] for card in DECK[10:13]]
        assert feet[0] != feet[1] != feet[2] != feet[0]
        assert all(len({ink.bgcolor for row in foot for _, ink in row}) > 2 for foot in feet)


def test_a_squeezed_card_takes_the_print_that_fits():
    appearance = Appearance(load_face("classic"))
    for height in range(1, 7):
        squeezed = card_front(KING, (21, height), appearance, print_size=PrintSize.LARGE)
        assert squeezed == front(KING, (21, height), appearance)
        assert [len(row) for row in squeezed] == [21] * height


@pytest.mark.parametrize("depth", Depth)
@pytest.mark.parametrize("height", [1, 2, 3])
def test_wide_covered_cards_are_alike_with_only_a_label_and_an_edge(depth, height):
    appearance = Appearance(load_face("classic"), depth)
    even, odd = (
        card_front(KING, (15, height), appearance, depth=n, print_size=PrintSize.MEDIUM)
        for n in (0, 1)
    )
    assert even == odd
    assert text(even).strip() == "K♠"
    underlines = [{ink.underline for _, ink in row} for row in even]
    assert underlines == [{False}] * (height - 1) + [{True}]


def test_the_console_gets_two_shades_since_it_cannot_underline():
    appearance = Appearance(load_face("classic"), Depth.BASIC, charset=Charset.CONSOLE)
    even, odd = (card_front(KING, (15, 1), appearance, depth=n)[0][-1][1] for n in (0, 1))
    assert even.bgcolor != odd.bgcolor


@pytest.mark.parametrize("face", FACES)
def test_ascii_gets_no_pixels(face):
    appearance = Appearance(load_face(face), charset=Charset.ASCII)
    for card, size in product(DECK[:13], BED_TOPS):
        assert not set("█▀▄") & set(text(front(card, size, appearance)))


def test_an_empty_foundation_shows_its_suit_large_and_dim():
    rows = empty_place("♠", (15, 9), Appearance(load_face("classic")), PrintSize.MEDIUM)
    assert contains(rows, blocks(GLYPHS["♠", 7], 1))
    assert 1.5 <= contrast(*rows[4][7][1][:2]) < 2


@pytest.mark.parametrize("depth", Depth)
def test_a_fold_gives_its_count_and_is_not_on_a_cards_paper(depth):
    appearance = Appearance(load_face("classic"), depth)
    card_ink = card_front(KING, (7, 1), appearance, depth=0)[0][0][1]
    for count, width, mark in product((2, 14), (4, 5, 7, 15), (Mark.NONE, Mark.HINT)):
        [row] = card_fold(count, (width, 1), appearance, mark)
        assert len(row) == width
        assert f"+{count}" in text([row])
        ink = row[1][1]
        assert (ink.bgcolor, ink.reverse) != (card_ink.bgcolor, card_ink.reverse)
        if depth is not Depth.NONE:
            assert contrast(*(XTERM.get(colour, colour) for colour in ink[:2])) >= 4.5


@pytest.mark.parametrize("path", RELEASED_FACES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_released_face_shows_each_of_its_drawings(path):
    face = parse_face(path.read_text(encoding="utf-8"))
    assert face.art
    for rank, drawings in face.art.items():
        card = DECK[rank - 1]
        signs = str.maketrans({"@": card.suit.sign, "%": FLOWER})
        expected = [[row.translate(signs) for row in drawing] for drawing in drawings]
        for lines in expected:
            size = len(lines[0]) + 2, len(lines) + 1
            assert contains(card_front(card, size, Appearance(face)), lines)
        for size in BED_TOPS:
            assert any(contains(front(card, size, Appearance(face)), lines) for lines in expected)

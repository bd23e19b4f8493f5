"""Cards can be read at every size and colour depth, and a bad face file names its fault."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowertui.model import InputError, parse_card
from flowertui.model.cards import DECK
from flowertui.storage.faces import FaceFiles
from flowertui.storage.settings import FLOWERS, SETTINGS
from flowertui.terminal.charset import Charset
from flowertui.terminal.colour import Depth, contrast
from flowertui.widgets.art.appearance import Appearance
from flowertui.widgets.art.card_art import card_back, card_front, empty_place
from flowertui.widgets.art.face import SHIPPED_FACES, parse_face
from flowertui.widgets.art.marks import Mark

FACES = ("classic", "large", "floral")
XTERM = {"black": "#000000", "red": "#cd0000", "blue": "#0000ee", "magenta": "#cd00cd"}
XTERM |= {"bright_white": "#ffffff", "white": "#e5e5e5"}
MARKS = [Mark.NONE, *Mark]

load_face = FaceFiles(SHIPPED_FACES, parse_face).load


def text(rows):
    return "\n".join("".join(character for character, _ in row) for row in rows)


def test_contrast_is_the_wcag_ratio():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("depth", [Depth.FULL, Depth.INDEXED, Depth.BASIC])
@pytest.mark.parametrize("face", FACES)
def test_text_on_cards_keeps_a_contrast_of_four_and_a_half(face, depth):
    cards = [parse_card(name) for name in ("AC", "TD", "QH", "KS", "JC")]
    card_faces = load_face(face)
    for table, four_colours, mark in product(("dark", "light"), (False, True), MARKS):
        appearance = Appearance(card_faces, depth, table=table, four_colours=four_colours)
        cells = set()
        for card, size, bed in product(cards, [(7, 3), (11, 7)], (None, 0, 1)):
            cells.update(*card_front(card, size, appearance, mark, bed))
        for ink in {ink for character, ink in cells if character.isalnum() or character in "♣♦♥♠"}:
            colours = (XTERM.get(colour, colour) for colour in ink[:2])
            assert contrast(*colours) >= 4.5, (mark, ink)


@pytest.mark.parametrize("flower", [*FLOWERS.values(), "#000000", "#121c16", "#808080"])
def test_words_stay_readable_in_any_flower_colour(flower):
    for table, depth in product(("dark", "light"), (Depth.FULL, Depth.INDEXED)):
        appearance = Appearance(load_face("classic"), depth, table=table, flower=flower)
        for ink in ("flower", "ink", "faint"):
            assert contrast(appearance.variables[ink], appearance.variables["panel"]) >= 4.5
        for ink in (appearance.key, appearance.felt):
            assert contrast(ink.color, ink.bgcolor) >= 4.5


def test_the_flower_colours_backs_empty_beds_and_accents():
    appearance = Appearance(load_face("classic"), flower="#87ffff")
    for picture in (card_back((9, 5), appearance, 0), empty_place("✿", (9, 5), appearance)):
        assert {ink.color for row in picture for c, ink in row if c == "✿"} == {"#87ffff"}
    assert appearance.variables["flower"] == "#87ffff"


@pytest.mark.parametrize("face", FACES)
def test_every_card_carries_its_label_and_shows_its_suit_again(face):
    appearance = Appearance(load_face(face))
    for card, size in product(DECK, [(3, 1), (5, 2), (7, 3), (9, 5), (11, 7), (17, 8), (19, 12)]):
        label, *rest = text(card_front(card, size, appearance)).split("\n")
        assert card.label in label
        assert size[1] < 3 or card.suit.sign in "".join(rest)


def test_small_classic_cards_have_no_blocks():
    appearance = Appearance(load_face("classic"))
    for card, size in product(DECK, [(5, 3), (7, 3), (7, 4), (9, 5)]):
        assert not set("█▀▄▔") & set(text(card_front(card, size, appearance)))


@pytest.mark.parametrize("depth", Depth)
@pytest.mark.parametrize("table", SETTINGS["table"].choices)
def test_a_covered_card_stands_apart_from_the_next(depth, table):
    appearance = Appearance(
        load_face("classic"), min(depth, Depth.BASIC) if table == "terminal" else depth, table
    )
    even, odd, top = (
        card_front(DECK[0], (7, 1), appearance, depth=n)[0][-1][1] for n in (0, 1, None)
    )
    assert (even.underline and odd.underline) or len({even, odd, top}) == 3 or even != odd == top


@pytest.mark.parametrize("size", [(9, 6), (11, 6), (11, 7)])
def test_a_large_card_has_as_many_pips_as_its_rank(size):
    appearance = Appearance(load_face("classic"))
    for card in DECK[1:10]:
        assert text(card_front(card, size, appearance, Mark.NONE)[1:-1]).count("♣") == card.rank


@pytest.mark.parametrize("face", FACES)
def test_every_drawing_has_an_ascii_form(face):
    appearance = Appearance(load_face(face))
    for card, size in product(DECK[:13], [(7, 4), (9, 5), (11, 7), (15, 9), (19, 13)]):
        assert "?" not in Charset.ASCII.convert(text(card_front(card, size, appearance, Mark.NONE)))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("paper = ", "it is not TOML"),
        ("paper = #ffffff", "line 1, 'paper = #ffffff': write paper = \"#ffffff\""),
        ('[art]\nK = ["""\n /\\_\n"""]', "at line 3"),
        ('[tints]\npaper = "#ffffff"', "the line that sets paper belongs above"),
        ('paper = "pink"', "paper must be a colour"),
        ('colour = "#ffffff"', "'colour' is not part of a face"),
        ('pip = "ab"', "pip must be one character"),
        ('[pictures]\nK = "x"', "the pixel 'x' has no colour in .palette."),
        ('border = "x"', "the pixel 'x' has no colour"),
        ("border = 3", "border must be a list of drawings"),
        ('[pictures]\nX = "@"', "'X' in .pictures. is not a rank"),
        ('[palette]\nab = "#000000"', "'ab' in .palette. must be one character"),
        ('[palette]\n"@" = "#000000"', "and not . @ or %"),
        ('[palette]\na = "red"', "palette.a must be a colour"),
        ("art = 3", "art must be a table"),
        ('[art]\nX = ["x"]', "'X' in .art. is not a rank"),
        ("[art]\nK = [3]", "art.K must be a list of drawings"),
        ('[art]\nK = ["\\u001b[2J"]', "U.001B"),
        ('[art]\nK = ["花"]', "not one cell wide"),
    ],
)
def test_a_bad_face_names_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        parse_face(source)


@pytest.mark.slow
@given(st.sampled_from(["", "pip = ", "[art]\nK = ", "[tints]\nx = "]), st.text("[]{}\"'#a1 =.\n"))
def test_any_text_gives_a_face_that_draws_or_one_clear_line(start, rest):
    try:
        face = parse_face(start + rest)
    except InputError as error:
        assert str(error).isprintable()
    else:
        assert "K♠" in text(card_front(parse_card("KS"), (11, 7), Appearance(face), Mark.NONE))

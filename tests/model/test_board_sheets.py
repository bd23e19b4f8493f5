"""Boards as spreadsheets save them, and labels that stand on lines of their own."""

import csv
import io
from itertools import zip_longest

import pytest

from flowertui.model import InputError, format_board, parse_board, parse_deal
from flowertui.model.move_list import header_line
from flowertui.model.rules import VENUS
from tests.model.test_board_forms import BEDS, BOUQUET, DEAL_2, HEADING, ROWS, games_under_way
from tests.support.cards import DATA

SHEET = (DATA / "boards" / "good" / "spreadsheet.csv").read_text()
TITLES = [f"Bed {number}" for number in range(1, 7)]
CARDS = BOUQUET.removeprefix("Bouquet: ")
HALVES = [CARDS[:23], CARDS[24:]]


def heights(position):
    return format_board(position).splitlines()[0].split()[1:]


def in_sixes(cards):
    return [cards[start : start + 6] for start in range(0, len(cards), 6)]


def bouquet_below(position):
    return [
        ["My game"],
        TITLES,
        *zip_longest(*position.beds),
        [],
        ["Bouquet"],
        *in_sixes(position.bouquet),
        ["Foundations"],
        heights(position),
    ]


def bouquet_above(position):
    tops = [pile[-1] for pile in position.foundations if pile]
    return [
        ["Foundations"],
        tops,
        [f"Bouquet ({len(position.bouquet)})"],
        *in_sixes(position.bouquet),
        [f"Column {number}" for number in range(1, 7)],
        *zip_longest(*position.beds),
    ]


def bouquet_beside(position):
    halves = position.bouquet[::2], position.bouquet[1::2]
    return [
        ["Foundations", *TITLES, "", "Bouquet"],
        *zip_longest(heights(position), *position.beds, (), *halves),
    ]


def beds_in_rows(position):
    return [
        ["Pile", "Cards"],
        *([title, *bed] for title, bed in zip(TITLES, position.beds, strict=True)),
        ["Bouquet", *position.bouquet],
        ["Foundations", *heights(position)],
    ]


def with_notes(position):
    _, heading, *rows = bouquet_below(position)
    return [[*heading, "My notes"], *([*row, *[""] * (6 - len(row)), "hard, this"] for row in rows)]


def in_words_and_indented(position):
    rows = bouquet_below(position)
    return [["", *(getattr(cell, "spoken", cell) for cell in row)] for row in rows]


def saved(rows, encoding, start="", **dialect):
    """Return the rows as a spreadsheet saves them, each as wide as the widest."""
    width, text = max(map(len, rows)), io.StringIO()
    csv.writer(text, **dialect).writerows([*row, *[""] * (width - len(row))] for row in rows)
    return (start + text.getvalue()).encode(encoding)


@pytest.mark.parametrize(
    "layout",
    [bouquet_below, bouquet_above, bouquet_beside, beds_in_rows, with_notes, in_words_and_indented],
)
@pytest.mark.parametrize(
    "options",
    [
        {"encoding": "utf-8-sig"},
        {"encoding": "cp1252", "delimiter": ";", "start": "sep=;\r\n"},
        {"encoding": "utf-16", "delimiter": "\t"},
        {"encoding": "utf-8", "quoting": csv.QUOTE_ALL, "lineterminator": "\n"},
    ],
    ids=["commas", "semicolons", "tabs", "quotes"],
)
def test_a_spreadsheet_in_any_layout_and_dialect(layout, options):
    for position in (DEAL_2, *games_under_way()[:6]):
        read = parse_board(saved(layout(position), **options))
        assert (read.beds, read.bouquet) == (position.beds, position.bouquet)


@pytest.mark.parametrize(
    "label", ["Bouquet", "Bouquet:", "RESERVE", "## Bouquet", "**The bouquet (16 cards)**"]
)
def test_a_label_on_its_own_line_takes_the_cards_below_it(label):
    for lines in (
        [*BEDS, label, *HALVES],
        [*BEDS, "", label, "", HALVES[0], "", HALVES[1]],
        [HEADING, *ROWS, label, *HALVES],
        [label, *HALVES, HEADING, *ROWS],
        [label, *HALVES, *BEDS],
        [label, CARDS, "", *BEDS],
        [label, *HALVES, "Beds", *BEDS],
        ["Foundations", *BEDS, label, *HALVES],
        [label, *HALVES, *(f": {bed}" for bed in BEDS)],
        [label, CARDS, *(f"{title}\n{bed}" for title, bed in zip(TITLES, BEDS, strict=True))],
    ):
        assert parse_board("\n".join(lines)) == DEAL_2, lines


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SHEET.replace("Bouquet", "Hand"), "'Hand' on line 8 is among the cards"),
        (SHEET.replace("Bouquet", "Boquet:"), "'Boquet:' on line 8 is among the cards"),
        (SHEET.replace("QS,6D,2D,9C", "Qx,6x,2x,9x"), "on line 4 is among the cards"),
        ("\n".join([*BEDS[:3], "and then", *BEDS[3:], BOUQUET]), "'and then' on line 4"),
        (SHEET.replace("Bouquet", ""), "no line is labelled as the bouquet"),
        (SHEET.replace("Bouquet,,,,,\n", ""), "no line is labelled as the bouquet"),
        (SHEET.replace("Bed", "Beet"), "on line 1 is not a heading that can be read"),
        (SHEET.replace("Bed 6", "Bed 5"), "on line 1 is not a heading that can be read"),
        ("\n".join([*BEDS[:4], f"{BEDS[4]} {BEDS[5]}", "Bouquet:", CARDS]), "five beds found"),
        ("\n".join([*BEDS[1:], BOUQUET, BEDS[0], "AS"]), "on line 7 follow a full bouquet"),
        (f"Bouquet: {CARDS[:20]}\n{CARDS[24:]}\n" + "\n".join(BEDS), "on line 2 are the bouquet's"),
        (SHEET.replace("6\n", "6,Hand\n", 1).replace("2C", ",2C"), "on line 2 is under 'Hand'"),
        (SHEET.replace("6\n", "6,\n", 1).replace("2C", ",2C"), "on line 2 it is not clear"),
        (b"PK\x03\x04\x14\x00", "save it as CSV"),
        (header_line(parse_deal("2"), VENUS) + "\nAC-f\n", "it is a list of moves"),
    ],
)
def test_no_line_among_the_cards_is_dropped_in_silence(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(data)

"""Boards in columns, and as other programs print them."""

import random
from contextlib import suppress
from functools import cache
from itertools import zip_longest

import pytest

from flowertui.model import MOON, InputError, Suit, format_board, parse_board, parse_deal
from flowertui.model.cards import rank_label
from tests.support.cards import DATA

DEAL_2 = parse_deal("2").position
COLUMNS = (DATA / "boards" / "good" / "as-on-the-table.txt").read_text()
HEADING, *ROWS, BOUQUET = COLUMNS.splitlines()
BEDS = [" ".join(map(str, bed)) for bed in DEAL_2.beds]


@cache
def games_under_way():
    rng = random.Random(3)
    deals = [parse_deal(f"easy-{number}") for number in range(1, 41)]
    return [MOON.play(deal.position, deal.line[: rng.randrange(len(deal.line))]) for deal in deals]


def in_columns(position, line, gap="", name=str):
    home, bouquet, *_ = format_board(position).splitlines()
    rows = zip_longest(*([name(card) for card in bed] for bed in position.beds), fillvalue=gap)
    return "\n".join([home, line("123456"), *map(line, rows), bouquet])


def padded(width, align="<"):
    return lambda cells: "".join(f"{cell:{align}{width}}" for cell in cells).rstrip()


@pytest.mark.parametrize(
    "heading",
    [
        "[1] [2] [3] [4] [5] [6]",
        "(1)(2)(3)(4)(5)(6)",
        "1. 2. 3. 4. 5. 6.",
        "1: 2: 3: 4: 5: 6:",
        "#1 #2 #3 #4 #5 #6",
        "Bed 1,Bed 2,Bed 3,Bed 4,Bed 5,Bed 6",
        "Beds: 1 2 3 4 5 6",
        "B1 B2 B3 B4 B5 B6",
        "A B C D E F",
        "I II III IV V VI",
        "| 1 | 2 | 3 | 4 | 5 | 6 |\n|---|---|---|---|---|---|",
        "Deal 2\n\n1 2 3 4 5 6\n-- -- -- -- -- --\n",
    ],
)
def test_any_heading_makes_columns(heading):
    assert parse_board("\n".join([heading, *ROWS, BOUQUET])) == DEAL_2
    assert parse_board("\n".join([BOUQUET, heading, *ROWS])) == DEAL_2


@pytest.mark.parametrize(
    "style",
    [
        {"line": padded(3)},
        {"line": padded(5, ">")},
        {"line": padded(6, "^"), "name": lambda card: card.label},
        {"line": "\t".join},
        {"line": ",".join},
        {"line": ";".join},
        {"line": lambda cells: f"| {' | '.join(cells)} |"},
        {"line": " ".join, "gap": "-"},
        {"line": " ".join, "gap": ".."},
    ],
)
def test_columns_of_uneven_length(style):
    for position in games_under_way()[::2]:
        assert parse_board(in_columns(position, **style)) == position


@pytest.mark.parametrize("between", [" ", ", "])
def test_columns_that_lost_their_gaps_are_never_another_deal(between):
    refused = 0
    for position in games_under_way():
        text = in_columns(position, lambda cells: between.join(filter(None, cells)))
        try:
            assert parse_board(text) == position
        except InputError as error:
            assert "the columns are uneven, and on line" in str(error)
            refused += 1
    assert refused > 30


def test_solvitaires_printout_in_mid_game():
    def row(cards, empty):
        return "".join((rank_label(c.rank) + c.suit.letter if c else empty) + "\t" for c in cards)

    for position in games_under_way():
        first, *others = zip_longest(*position.beds) if any(position.beds) else [[None] * 6]
        lines = [
            "--- Foundations ---------",
            row([(None, *position.foundation(suit))[-1] for suit in Suit], "[]"),
            "--- Tableau Piles -------",
            row(first, "[]"),
            *(row(cards, "") for cards in others),
            "--- Reserve -------------",
            row(position.slots, "[]"),
            "=" * 35,
        ]
        text = "\n".join(lines)
        assert parse_board(text) == parse_board(text.expandtabs()) == position
        with suppress(InputError):
            assert parse_board(text.replace("\t", " ")) == position


def test_a_bouquet_that_wraps_is_not_a_seventh_row():
    assert parse_board(COLUMNS.replace(" KH ", "\nKH ")) == DEAL_2


@pytest.mark.parametrize("label", ["", ": ", "{}: ", "Bed {} ", "[{}] ", "Pile {}: ", "{},"])
def test_six_lines_with_no_heading_stay_six_beds(label):
    lines = [label.format(number) + bed for number, bed in enumerate(BEDS, 1)]
    assert parse_board("\n".join(["1h left", *lines, BOUQUET])) == DEAL_2


@pytest.mark.parametrize(
    "remark",
    ["Foundations, then beds", "Column 1: hopeless", "1. ace of hearts first", "--- Bouquet ---"],
)
def test_a_remark_is_not_taken_for_a_label(remark):
    assert parse_board("\n".join([remark, *BEDS, BOUQUET])) == DEAL_2


def test_a_spreadsheet_with_labels_in_its_first_cells():
    lines = [f"Bed {number},{bed}" for number, bed in enumerate(BEDS, 1)]
    text = "\n".join(["Foundations,H-0,C-0,,", *lines, BOUQUET.replace(":", ",")])
    assert parse_board(text) == DEAL_2


def test_labels_say_whether_numbered_rows_or_columns_are_the_beds():
    def board(heading, label, lines):
        return "\n".join([heading, *(label.format(n, x) for n, x in enumerate(lines, 1)), BOUQUET])

    assert parse_board(board(HEADING, "Bed {} {}", BEDS)) == DEAL_2
    assert parse_board(board(HEADING, "{}: {}", BEDS)) == DEAL_2
    assert parse_board(board("Bed 1 Bed 2 Bed 3 Bed 4 Bed 5 Bed 6", "{} {}", ROWS)) == DEAL_2
    with pytest.raises(InputError, match="both the rows and the columns are numbered"):
        parse_board(board(HEADING, "{} {}", ROWS))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join([*ROWS, HEADING, BOUQUET]), "numbers on line 7 come after cards"),
        (COLUMNS.replace(HEADING, "0,1,2,3,4,5"), "could be rows or columns"),
        (COLUMNS.replace("KD", "  "), "on line 4 QS hangs under a gap"),
        (COLUMNS.replace("KD", "KD KD"), "7 columns on line 3"),
        (COLUMNS.replace("KD", "XD"), "'XD' on line 3 is not a card"),
    ],
)
def test_columns_that_are_unclear_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(text)


def test_ranks_may_all_be_numbers():
    lines = [" ".join(f"{card.rank}{card.suit.letter}" for card in bed) for bed in DEAL_2.beds]
    assert parse_board("\n".join([*lines, BOUQUET]).lower()) == DEAL_2


def test_fc_solve_has_cells_four_wide_and_no_dashes():
    for position in games_under_way():
        cells = format_board(position, "fc-solve").splitlines()[1].removeprefix("Freecells:")
        assert [cells.ljust(64)[at : at + 4] for at in range(0, 64, 4)] == [
            f"  {card}" if card else "    " for card in position.slots
        ]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_suit_signs_need_no_byte_order_mark(encoding):
    text = (DATA / "boards" / "good" / "plain-mode.txt").read_text(encoding="utf-8")
    assert parse_board(text.encode(encoding)) == DEAL_2


def test_a_word_processors_punctuation_in_windows_1252():
    assert parse_board(format_board(DEAL_2).replace("-", "–").encode("cp1252")) == DEAL_2
    quoted = format_board(DEAL_2, "solvitaire").replace('"QD", ', "“QD”,\xa0")
    assert parse_board(quoted.encode("cp1252")) == DEAL_2

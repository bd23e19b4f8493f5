import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flowertui.model import (
    MASTER,
    VENUS,
    InputError,
    format_board,
    parse_board,
    parse_card,
    parse_deal,
    parse_move,
)
from flowertui.model.boards.formats import FORMATS
from tests.support.cards import DATA, moves

DEAL_2 = parse_deal("2").position
TEXT, JSON = format_board(DEAL_2), format_board(DEAL_2, "solvitaire")
GOOD = sorted((DATA / "boards" / "good").iterdir())


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.name)
def test_every_good_sample_is_deal_2(path):
    assert parse_board(path.read_bytes()) == DEAL_2


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r"),
        ("Partie numéro 2\n" + TEXT.replace(" ", "\xa0")).encode("cp1252"),
        "[deal 2]\n2026-12-25\n" + TEXT + "\nWhat do I do as first move?\n\x1a",
        TEXT.replace("-", "–"),
        TEXT.replace(" ", " \u200b"),
        "\ufeff" + JSON.lower(),
        JSON.encode("utf-16"),
        f"```json\n// stuck\n{JSON.replace(']}', ',],}')}```\n",
        JSON.replace('"QD"', "“QD”").replace(" ", "\xa0"),
        TEXT.replace("QD", "\x1b[31mQD\x1b[0m") + "\0",
    ],
)
def test_a_board_as_editors_and_people_save_it(data):
    assert parse_board(data) == DEAL_2


def test_numbered_beds_go_where_their_numbers_say():
    head, bouquet, *beds = TEXT.splitlines()
    numbered = [f"{number}{bed}" for number, bed in enumerate(beds, 1)]
    assert parse_board("\n".join([head, *reversed(numbered), bouquet])) == DEAL_2


def test_positions_round_trip():
    rng = random.Random(7)
    for number in range(1, 30):
        deal = parse_deal(f"easy-{number}")
        position = VENUS.play(deal.position, deal.line[: rng.randrange(len(deal.line) + 1)])
        for format in FORMATS:
            again = parse_board(format_board(position, format))
            assert (again.beds, again.bouquet) == (position.beds, position.bouquet)
            assert again.foundations == position.foundations
            assert format == "solvitaire" or again.slots == position.slots


def test_cards_out_of_order_on_a_foundation_are_exported_in_the_bouquet():
    position = MASTER.play(DEAL_2, moves("AC-f TC-f"))
    assert parse_board(format_board(position)).slots[16] == parse_card("TC")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (TEXT + " " * 65536, "over 64 KB"),
        ("[" * 30_000, "nested too deeply"),
        ('["' + "]" * 20_000 + '",' + "[" * 20_000, "nested too deeply"),
        ("[[], []]", "must be an object"),
        ('{"reserve": []}', "needs .tableau piles."),
        (JSON.replace('"QD"', "9" * 5000), "in bed 1 is not a card"),
        (JSON.replace('"QD"', "{}"), "in bed 1 is not a card"),
        (JSON.replace('"QD",', '"QD"'), "malformed at line 1"),
        (TEXT.replace("H-0", "H-X"), "'H-X' on line 1 is not a foundation"),
        (TEXT.replace("QD", "\x1b[2J"), r"^'\?\[2J' on line 3 is not a card"),
    ],
)
def test_a_bad_board_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(data)


def spliced(sample):
    def splice(at, cut, noise):
        return sample[:at] + noise + sample[at + cut :]

    return st.builds(splice, st.integers(0, len(sample)), st.integers(0, 9), st.binary(max_size=9))


@pytest.mark.slow
@given(st.binary() | st.sampled_from([path.read_bytes() for path in GOOD]).flatmap(spliced))
def test_any_bytes_give_a_whole_deck_or_one_clear_line(data):
    try:
        position = parse_board(data)
    except InputError as error:
        assert str(error).isprintable()
    else:
        piles = (*position.beds, position.bouquet, *position.foundations)
        assert len({card for pile in piles for card in pile}) == sum(map(len, piles)) == 52


@given(st.text(max_size=6) | st.text("0123456789ATHCfb-easy ♥", max_size=7))
def test_any_text_is_read_back_the_same_or_refused(text):
    for parse in (parse_card, parse_move):
        with suppress(InputError):
            assert parse(str(parse(text))) == parse(text)
    with suppress(InputError):
        assert parse_deal(parse_deal(text).id) == parse_deal(text)

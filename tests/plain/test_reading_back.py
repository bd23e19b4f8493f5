"""Plain mode reads what the game writes: its moves in any form, and its exported lists."""

import re

import pytest

from flowertui.model import VENUS, parse_deal
from flowertui.model.move_lines import moves_in
from tests.support.cards import moves
from tests.support.plain import transcript
from tests.support.stores import query

DEAL_2 = parse_deal("2").position
MID_GAME = VENUS.play(DEAL_2, moves("ad-f as-f"))
# As both earlier releases wrote them.
RELEASED_HEADER = "# FLOWERTUI_HOME=$(mktemp -d) flowertui --plain {} --rules moon\n"
OF_A_DEAL = RELEASED_HEADER.format("--deal 2") + "AC-f\nAH-f\n"
OF_A_BOARD = RELEASED_HEADER.format("--board FILE") + "AC-f\nAH-f\n"


def games(home):
    return query(home / "games.sqlite3", "SELECT deal, first_rules, steps FROM games ORDER BY id")


@pytest.mark.parametrize(
    ("setting", "charset"), [("", "unicode"), ("", "ascii"), ("words on", "unicode")]
)
async def test_hints_plans_and_the_review_read_back_as_their_moves(home, setting, charset):
    said = await transcript(home, f"{setting}\nplan\n\nhint\n\nreview\n", charset=charset)
    (steps,) = (steps for *_, steps in games(home))
    first, second = moves(steps)

    def read(start):
        lines = re.findall(rf"(?m)^{start}.*", said)
        return [[typed.move for typed in moves_in(line)] for line in lines]

    assert read("Hint: ") == read("[12]/2 ") == read(r".*\. Moves \d") == [[first], [second]]
    assert read("Plan ")[0][:2] == [first, second]


@pytest.mark.parametrize("start", ["2", MID_GAME], ids=["deal", "board"])
async def test_a_list_is_played_on_its_own_cards_whatever_the_settings(home, start):
    await transcript(home, "ac-f\nrules master\nkh-1\nexport moves list\n", start, "moon")
    exported = (home / "list").read_text()
    await transcript(home, f"autoplay on\nlaughing off\nsort rank\n{exported}", "3", "original")
    played, replayed = games(home)
    assert played == replayed
    assert replayed[1:] == ("moon", "AC-f =master KH-1")


async def test_a_released_list_starts_afresh_and_keeps_the_game_that_was_open(home):
    await transcript(home, f"ad-f\n{OF_A_DEAL}", "2", "moon")
    assert games(home) == [("2", "moon", "AD-f"), ("2", "moon", "AC-f AH-f")]


async def test_a_released_list_of_a_board_is_played_on_the_board_that_was_given(home):
    said = await transcript(home, OF_A_BOARD, MID_GAME, "moon")
    assert games(home) == [(None, "moon", "AC-f AH-f")]
    assert said.count("Bed 1:") == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OF_A_BOARD, "it does not hold its board; give that with --board FILE"),
        (OF_A_DEAL.replace("moon", "mars"), "no rule set is called 'mars'"),
        (OF_A_DEAL.replace("AC-f", "KC-f"), "KC-f cannot be played"),
        (OF_A_BOARD.replace("moon", "moon # board: : QD"), "its board is damaged"),
    ],
)
async def test_a_list_that_cannot_be_played_gets_one_line_and_play_goes_on(home, text, cause):
    said = await transcript(home, f"{text}show\nad-f\n")
    assert said.count("The rest of this move list is left out") == 1
    assert cause in said
    assert [steps for *_, steps in games(home)] == ["AD-f"]


async def test_autoplay_is_back_after_the_list(home):
    await transcript(home, f"autoplay on\n{OF_A_DEAL}show\nad-f\n")
    assert games(home)[-1][2].startswith("AC-f AH-f AD-f,")


async def test_a_list_ends_a_lesson(home):
    said = await transcript(home, f"learn\n{OF_A_DEAL}show\n", "3")
    assert "Deal 2, Flower Moon Garden, Moves 2" in said

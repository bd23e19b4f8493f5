"""A grade and a par depend on the cards and the rules, and on nothing else."""

import json
from itertools import product
from random import Random

import pytest

from flowertui.cli import main
from flowertui.dealer.graded_deals import shipped_ratings
from flowertui.model import MOON, ORIGINAL, VENUS, Position, format_board, parse_deal, parse_move
from flowertui.model.grades import GRADES, Grade, Rating
from flowertui.solver import Limit, Verdict
from flowertui.solver.grading import BORDERS, Trials, grade
from flowertui.solver.result import rating_in
from tests.support.tables import by_kernel

RULES = pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON], ids=lambda rules: rules.id)
LIMIT = Limit(states=200_000)


@pytest.fixture
def graded(capsys):
    def run(*arguments):
        assert main(["solve", "--grade", "--json", *map(str, arguments)]) == 0
        return json.loads(capsys.readouterr().out) | {"deal": None, "seconds": None}

    return run


@RULES
def test_par_is_the_length_of_the_line_printed_and_that_line_wins(graded, rules):
    record = graded("--deal", 2, "--rules", rules.id)
    assert list(record)[-2:] == ["grade", "par"]
    assert (record["grade"] in GRADES, record["par"]) == (True, len(record["moves"]))
    assert rules.play(parse_deal("2").position, map(parse_move, record["moves"])).is_won


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ("--deal 1 --rules original", "lost"),
        ("--deal 105 --rules original --states 10", "unknown"),
        ("--deal 2 --rules master", "winnable"),
    ],
)
def test_both_are_null_with_no_win_and_in_masters_garden(graded, arguments, verdict):
    record = graded(*arguments.split())
    assert (record["verdict"], record["grade"], record["par"]) == (verdict, None, None)


@pytest.mark.slow
def test_no_option_of_the_solver_changes_them(graded):
    usual = graded("--deal", 3)
    for options in ("-l plain --time 9 --jobs 2", "--beam 0 --states 1"):
        assert graded("--deal", 3, *options.split()) == usual, options


def test_a_board_file_gets_those_of_its_deal(graded, home):
    (home / "board.txt").write_text(format_board(parse_deal("easy-4").position))
    assert graded(home / "board.txt") == graded("--deal", "easy-4")


@pytest.mark.slow
@RULES
def test_the_order_of_the_beds_and_the_bouquet_makes_no_difference(rules):
    dealt, random = parse_deal(by_kernel("2", "4")).position, Random(1)
    mixed = Position.of(random.sample(dealt.beds, 6), random.sample(dealt.bouquet, 16))
    result = grade(mixed, rules, LIMIT)
    assert rules.play(mixed, result.moves).is_won
    assert result.rating == grade(dealt, rules, LIMIT).rating


def test_the_words_name_them_too(capsys):
    main(["solve", "--deal", "2", "--grade", "--rules", "original"])
    assert "winnable in 69 moves, gentle, par 69" in capsys.readouterr().out


def test_a_border_belongs_to_the_harder_grade():
    def grade_at(effort):
        return Trials((effort,) * 6, None, 0, is_lost=False).grade(ORIGINAL)

    assert [grade_at(border - 1) for border in BORDERS["original"]] == list(Grade)[:3]
    assert [grade_at(border) for border in BORDERS["original"]] == list(Grade)[1:]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "wanted"),
    by_kernel(
        [(ORIGINAL, Grade.FAIR), (VENUS, Grade.GENTLE), (VENUS, Grade.FIERCE), (MOON, Grade.HARD)],
        list(product([ORIGINAL, VENUS, MOON], Grade)),
    ),
)
def test_the_shipped_table_is_what_grading_gives(rules, wanted):
    """If this fails, every grade that players have stored or shared has changed its meaning."""
    table = {deal: r for deal, r in shipped_ratings(rules.id).items() if r.grade is wanted}
    assert len(table) > 200
    deal = Random(1).choice(list(table))
    result = grade(parse_deal(deal).position, rules, LIMIT)
    assert (result.verdict, rating_in(result)) == (
        Verdict.WINNABLE,
        Rating(wanted, table[deal].par),
    )

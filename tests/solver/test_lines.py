"""What becomes of a line: shortened, checked, and fitted to autoplay."""

from random import Random

import pytest

from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, Target, parse_deal, parse_move
from flowertui.solver import Limit, Verdict, answer, configure, solve
from flowertui.solver.lines import for_autoplay
from flowertui.solver.request import Request
from flowertui.solver.search.packing import number
from flowertui.solver.search.shorten import shorten
from tests.solver.tables import deal, table, with_autoplay
from tests.support.cards import rows

EVERY_RULE_SET = pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON, MASTER])


def plays(moves):
    return [(number(move.card), int(move.to)) for move in moves]


def wander(position, rules, seed, length):
    dice, moves = Random(seed), []
    while len(moves) < length and (legal := list(rules.moves(position))):
        moves.append(dice.choice(legal))
        position = position.after(moves[-1])
    return position, moves


def test_a_detour_is_cut_out():
    detour = map(parse_move, ["KS-b", "KS-3", "KS-4", "QS-f", "KS-f"])
    assert len(shorten(table("QS KS"), VENUS, plays(detour))) == 3


@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON])
def test_a_rambling_line_gets_shorter_and_still_wins(rules):
    saved = 0
    for seed in range(12):
        start = parse_deal(f"easy-{seed + 1}").position
        position, ramble = wander(start, rules, seed, 12)
        if ending := solve(position, rules, Limit(states=3000)).moves:
            line = plays([*ramble, *ending])
            shorter = shorten(start, rules, line)
            assert rules.play(start, answer._moves(shorter)).is_won
            assert len(shorter) <= len(line)
            saved += len(line) - len(shorter)
    assert saved > 12


@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON])
def test_a_line_never_leaves_a_safe_card_waiting(rules):
    position = deal(2)
    for move in solve(position, rules).moves:
        assert move.to is Target.FOUNDATION or not rules.safe_moves(position)
        position = position.after(move)


def test_a_line_that_does_not_win_is_never_shown(monkeypatch):
    monkeypatch.setattr(answer, "shorten", lambda position, rules, line: line[:-1])
    with pytest.raises(AssertionError):
        solve(deal(2), VENUS)


@EVERY_RULE_SET
def test_an_autoplay_line_wins_with_autoplay_on(rules):
    solver, wins = configure(["--autoplay", "--states", "3000"]), 0
    for seed in range(15):
        position, _ = wander(deal(seed + 1), rules, seed, seed % 5)
        result = solver.solve(position, rules)
        if result.verdict is Verdict.WINNABLE:
            assert with_autoplay(position, rules, result.moves).is_won
            assert len(result.moves) < len(solve(position, rules).moves)
            wins += 1
    assert wins >= 5


def test_with_autoplay_one_move_sets_off_the_safe_cards_that_are_waiting():
    result = configure(["--autoplay"]).solve(table("KS QS JS", "KH"), VENUS)
    assert result.moves == (parse_move("JS-f"),)


def test_an_autoplay_line_may_take_a_card_back():
    (row,) = (row for row in rows("positions.tsv") if row["deal"] == "moon-take-back")
    position = table(row["beds"], row["bouquet"])
    moves = configure(["--autoplay"]).solve(position, MOON).moves
    assert with_autoplay(position, MOON, moves).is_won


@pytest.mark.parametrize("rules", [VENUS, MOON])
def test_any_winning_line_can_be_fitted_to_autoplay(rules):
    for seed in range(10):
        position, ramble = wander(deal(2), rules, seed, 40)
        if ending := solve(position, rules).moves:
            explicit = for_autoplay(deal(2), rules, [*ramble, *ending])
            assert with_autoplay(deal(2), rules, explicit).is_won


@EVERY_RULE_SET
@pytest.mark.parametrize("autoplay", [False, True])
def test_with_a_known_line_the_answer_is_never_unknown(rules, autoplay):
    for easy in (parse_deal(f"easy-{n}") for n in range(1, 9)):
        limit = Limit(states=1)
        request = Request(easy.position, rules, limit, autoplay=autoplay, known_line=easy.line)
        result = configure([])._answer(request)
        assert (result.verdict, result.reason) == (Verdict.WINNABLE, None)
        if autoplay:
            assert with_autoplay(easy.position, rules, result.moves).is_won
        else:
            assert rules.play(easy.position, result.moves).is_won


def test_a_known_line_that_does_not_win_is_ignored():
    request = Request(deal(2), VENUS, Limit(states=1), known_line=parse_deal("easy-1").line)
    assert configure([])._answer(request).verdict is Verdict.UNKNOWN

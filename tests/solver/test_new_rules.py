"""A new rule set is one row: it solves soundly, tunes, and says that it has no grades."""

import json

import pytest

from flowertui.cli import main
from flowertui.model import Rules, parse_move
from flowertui.model.rules import RULE_SETS, Build
from flowertui.solver import Limit, Verdict, configure
from flowertui.solver.answer import answer
from flowertui.solver.config import SolverConfig
from flowertui.solver.grading import BORDERS
from flowertui.solver.request import Question, Request
from tests.support.brute_force import brute_force
from tests.support.tables import deal, drawn, with_autoplay

STRICT = Rules("strict", "Strict", "Strict Garden", Build.SAME_COLOUR, 0, False)
POCKET = Rules("pocket", "Pocket", "Pocket Garden", Build.ANY_SUIT, 1, False)
REGRET = Rules("regret", "Regret", "Regret Garden", Build.ANY_SUIT, 0, True)
HEAP = Rules("heap", "Heap", "Heap Garden", Build.ANY_CARD, 0, False)
LOOSE = Rules("loose", "Loose", "Loose Garden", Build.SAME_SUIT, 0, False, False)


def each(*rule_sets):
    return pytest.mark.parametrize("rules", rule_sets, ids=lambda rules: rules.id)


def test_the_rule_sets_with_grades_are_those_with_borders():
    assert [rules.id for rules in RULE_SETS.values() if rules.has_grades] == list(BORDERS)


@pytest.mark.slow
@each(STRICT, POCKET, REGRET)
def test_every_verdict_is_a_line_that_wins_or_a_loss_that_brute_force_confirms(rules):
    solver, losses = configure(["--beam", "0"]), 0
    for seed in range(20):
        position = drawn(seed, rules, in_beds=20, in_bouquet=2)
        result = solver.solve(position, rules)
        if result.verdict is Verdict.LOST:
            assert brute_force(position, rules, 5000) is Verdict.LOST, seed
            losses += 1
        else:
            assert rules.play(position, result.moves).is_won, seed
    assert 0 < losses < 20


@each(HEAP, LOOSE)
def test_rules_that_always_win_need_no_search(rules):
    result = configure([]).solve(deal(1), rules)
    assert (rules.play(deal(1), result.moves).is_won, result.states) == (True, 0)
    assert with_autoplay(
        deal(1), rules, configure(["--autoplay"]).solve(deal(1), rules).moves
    ).is_won


def test_the_most_cards_home_is_a_legal_line():
    request = Request(deal(2), STRICT, Limit(states=500), question=Question.MOST_HOME)
    end = STRICT.play(deal(2), answer(request, SolverConfig()).moves)
    assert any(end.foundations)


@each(POCKET, HEAP)
def test_solve_says_in_one_line_that_there_are_no_grades(rules, monkeypatch, capsys):
    monkeypatch.setitem(RULE_SETS, rules.id, rules)
    assert main(f"solve --deal 2 --grade --json --beam 0 --rules {rules.id}".split()) == 0
    out, err = capsys.readouterr()
    record = json.loads(out)
    assert err == f"flowertui: {rules.name} has no grades and no par\n"
    assert (record["grade"], record["par"]) == (None, None)
    assert rules.play(deal(2), map(parse_move, record["moves"])).is_won


def test_tune_writes_a_preset_unless_the_rules_need_no_search(monkeypatch, capsys, presets):
    monkeypatch.setitem(RULE_SETS, "strict", STRICT)
    monkeypatch.setitem(RULE_SETS, "heap", HEAP)
    assert main(["tune", "--rules", "strict", "--deals", "1-3", "--states", "1000"]) == 0
    assert "Tuned for Strict rules" in (presets / "tuned.preset").read_text()
    assert main(["tune", "other", "--rules", "heap"]) == 2
    assert "Heap Garden needs no search" in capsys.readouterr().err

"""What becomes of a line: shortened, checked, and fitted to autoplay."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, Target, parse_deal, parse_move
from flowertui.solver import Limit, Verdict, answer, configure, solve
from flowertui.solver.config import SolverConfig
from flowertui.solver.request import Request
from flowertui.solver.search import budget, polish, shorten
from flowertui.solver.verify import for_autoplay, wins
from tests.support.cards import rows
from tests.support.tables import by_kernel, deal, table, with_autoplay

NARROW = configure(["--beam", "5"])
EVERY_RULE_SET = pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON, MASTER])


def wander(position, rules, seed, length):
    random, moves = Random(seed), []
    while len(moves) < length and (legal := list(rules.moves(position))):
        moves.append(random.choice(legal))
        position = position.after(moves[-1])
    return position, moves


def solved(arguments, number, rules, limit=None):
    return configure(arguments.split()).solve(deal(number), rules, limit)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON])
def test_the_beam_shortens_lines_and_its_states_are_counted(rules):
    saved = 0
    for number in by_kernel((2, 3), (2, 3, 4, 6)):
        raw, short = (solved(f"--beam {width}", number, rules) for width in (0, 20))
        assert len(short.moves) <= len(raw.moves)
        assert short.states > raw.states or not raw.moves
        saved += len(raw.moves) - len(short.moves)
    assert saved > by_kernel(2, 4)


def test_a_rambling_line_gets_short():
    raw, short = (solved(f"--scan random-depth-first --beam {n}", 2, VENUS) for n in (0, 20))
    assert len(short.moves) < 80 < len(raw.moves)


@pytest.mark.parametrize(("rules", "number"), [(ORIGINAL, 2), (MOON, 1)])
def test_a_limit_cuts_the_beam_short_and_keeps_the_verdict(rules, number):
    raw = solved("--beam 0", number, rules)
    for spare in (0, 1, 10, 100, 1500):
        cut = solved("--beam 1000", number, rules, Limit(states=raw.states + spare))
        assert (cut.verdict, cut.states) == (Verdict.WINNABLE, raw.states + spare)
        assert len(cut.moves) <= len(raw.moves)


@pytest.mark.slow
@pytest.mark.parametrize("limit", [Limit(megabytes=27), Limit(seconds=1)])
def test_time_and_memory_end_a_beam_of_any_width(limit, monkeypatch):
    ticks = count()
    monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 20))
    monkeypatch.setattr(answer.Prover, "_prove", lambda *_: True)  # or it would reach the limit
    assert solved("--beam 1000000000000", 1, VENUS, limit).verdict is Verdict.WINNABLE


def test_running_out_of_memory_in_the_beam_keeps_the_verdict(monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    monkeypatch.setattr(shorten, "Scorer", exhausted)
    line = solved("", 2, ORIGINAL).moves
    assert wins(deal(2), ORIGINAL, line)
    raw = solved("--beam 0", 2, ORIGINAL).moves
    assert len(line) <= len(raw)
    # Dropping idle moves is all that happens to the line after the beam has failed.
    monkeypatch.setattr(polish, "without_idle_moves", lambda start, line: line)
    assert solved("", 2, ORIGINAL).moves == raw


@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON])
def test_a_line_never_leaves_a_safe_card_waiting(rules):
    position = deal(2)
    for move in solve(position, rules).moves:
        assert move.to is Target.FOUNDATION or not rules.safe_moves(position)
        position = position.after(move)


@pytest.mark.slow
@pytest.mark.parametrize("number", [12, 17, 53, 75][: by_kernel(1, 4)])
def test_no_card_goes_to_a_bed_for_nothing(number):
    line = solved("--beam 100", number, ORIGINAL, Limit(states=50_000)).moves
    assert wins(deal(number), ORIGINAL, line)
    for first, move in enumerate(line):
        later = [n for n in range(first + 1, len(line)) if line[n].card == move.card]
        for dropped in ({first}, {first, *later[:1]}):
            rest = [each for n, each in enumerate(line) if n not in dropped]
            assert not wins(deal(number), ORIGINAL, rest)


def test_a_line_that_does_not_win_is_never_shown(monkeypatch):
    def drop_the_last_move(prover, *_, **__):
        prover.line = prover.line[:-1]

    monkeypatch.setattr(answer.Prover, "improve", drop_the_last_move)
    with pytest.raises(AssertionError):
        solve(deal(2), VENUS)


@pytest.mark.slow
@EVERY_RULE_SET
def test_an_autoplay_line_wins_with_autoplay_on(rules):
    solver, wins = configure(["--autoplay", "--states", "3000", "--beam", "5"]), 0
    for seed in range(by_kernel(4, 15)):
        position, _ = wander(deal(seed + 1), rules, seed, seed % 5)
        result = solver.solve(position, rules)
        if result.verdict is Verdict.WINNABLE:
            assert with_autoplay(position, rules, result.moves).is_won
            assert len(result.moves) < len(NARROW.solve(position, rules).moves)
            wins += 1
    assert wins >= by_kernel(2, 5)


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
    for seed in range(by_kernel(2, 10)):
        position, ramble = wander(deal(2), rules, seed, 40)
        if ending := NARROW.solve(position, rules).moves:
            explicit = for_autoplay(deal(2), rules, [*ramble, *ending])
            assert with_autoplay(deal(2), rules, explicit).is_won


@EVERY_RULE_SET
@pytest.mark.parametrize("autoplay", [False, True])
def test_with_a_known_line_the_answer_is_never_unknown(rules, autoplay):
    for easy in (parse_deal(f"easy-{n}") for n in range(1, by_kernel(3, 9))):
        limit = Limit(states=1)
        request = Request(easy.position, rules, limit, autoplay=autoplay, known_line=easy.line)
        result = answer.answer(request, SolverConfig())
        assert (result.verdict, result.reason) == (Verdict.WINNABLE, None)
        if autoplay:
            assert with_autoplay(easy.position, rules, result.moves).is_won
        else:
            assert rules.play(easy.position, result.moves).is_won


def test_a_known_line_that_does_not_win_is_ignored():
    request = Request(deal(2), VENUS, Limit(states=1), known_line=parse_deal("easy-1").line)
    assert answer.answer(request, SolverConfig()).verdict is Verdict.UNKNOWN

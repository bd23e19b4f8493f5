"""Game codes: the frozen ones, the round trip, and every way to mistype one."""

from random import Random

import pytest

from flowertui.model import MASTER, VENUS, InputError, Rules, format_board, parse_deal
from flowertui.model.code_text import is_code, number_in, spell
from flowertui.model.game_code import MAX_MOVES, parse_code, write_code
from flowertui.model.history import History, Step
from flowertui.model.move_list import header_line
from flowertui.model.rules import RULE_SETS
from flowertui.model.shared_game import SharedGame, parse_move_list
from flowertui.session.commands import COMMANDS
from tests.support.cards import moves, rows

FROZEN = rows("codes-1.tsv")
WIN = FROZEN[0]["code"]


def in_words(step):
    return f"={step.rules.id}" if step.rules else ",".join(map(str, step.moves))


@pytest.mark.parametrize("row", FROZEN, ids=lambda row: row["code"][:12])
def test_a_code_means_the_same_game_for_ever(row):
    game = parse_code(row["code"])
    start = game.deal.id or "/".join(format_board(game.deal.position).splitlines())
    assert (start, game.rules.id) == (row["start"], row["rules"])
    assert game.is_face_down == (row["face_down"] == "yes")
    assert (" ".join(map(in_words, game.steps)) or "-") == row["steps"]
    assert write_code(game) == row["code"]


def test_a_code_does_not_depend_on_the_order_of_the_legal_moves(monkeypatch):
    game, usual = parse_code(WIN), Rules.moves
    monkeypatch.setattr(Rules, "moves", lambda *args: reversed(list(usual(*args))))
    assert (parse_code(WIN), write_code(game)) == (game, WIN)


def test_a_win_is_one_short_word_that_is_no_deal_and_no_command():
    assert parse_code(WIN).history().state.position.is_won
    assert len(WIN) < 120
    assert WIN.replace("-", "").isalnum()
    assert not any(map(is_code, (*COMMANDS, "617", "easy-5", "ms40000", "fg", "7h-3")))
    with pytest.raises(InputError):
        parse_deal(WIN)


@pytest.mark.parametrize("seed", range(4))
def test_any_legal_game_comes_back(seed):
    rng = Random(seed)
    history = History(parse_deal(str(seed + 1)), list(RULE_SETS.values())[seed])
    for _ in range(15):
        state, step = history.state, []
        for _ in range(rng.randrange(4)):
            legal = list(state.rules.moves(state.rules.play(state.position, step)))
            step += rng.sample(legal, min(1, len(legal)))
        history.push(Step(tuple(step), None if step else rng.choice(list(RULE_SETS.values()))))
    assert parse_code(write_code(SharedGame.of(history))) == SharedGame.of(history)


@pytest.mark.parametrize(
    "text",
    [
        WIN.upper(),
        f"{WIN[:20]}\r\n{WIN[20:]}",
        f"> {WIN[:9]}-\n> {WIN[9:]}",
        f" “{WIN}”. ",
        WIN.replace("-", "–"),
        WIN.replace("0", "O").replace("1", "l"),
        f"{WIN[:30]}\u200b{WIN[30:]}",
    ],
)
def test_a_code_survives_the_post(text):
    assert number_in(text) == number_in(WIN)


def test_every_slip_of_one_character_is_noticed():
    for n in range(len("fg1-"), len(WIN)):
        slips = {WIN[:n] + digit + WIN[n + 1 :] for digit in "07az"}
        slips |= {WIN[:n] + WIN[n + 1 :], WIN[:n] + "5" + WIN[n:]}
        slips.add(WIN[:n] + WIN[n : n + 2][::-1] + WIN[n + 2 :])
        for slip in slips - {WIN}:
            with pytest.raises(InputError, match="mistyped"):
                number_in(slip)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WIN[:30], "cut short"),
        ("fg1-", "cut short"),
        (WIN.replace("fg1", "fg2"), "newer flowertui"),
        (WIN + "7" * 100_000, "too long"),
        (WIN[:9] + "é" + WIN[10:], "no code has a 'é'"),
        (spell(0), "holds no game"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_code_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_code(text)


def test_any_number_is_a_legal_game_or_is_refused():
    rng, opened = Random(1), 0
    for bits in range(1, 120, 3):
        try:
            opened += bool(parse_code(spell(rng.getrandbits(bits))).history())
        except InputError as error:
            assert "holds no game" in str(error)
    assert opened


def test_a_game_of_too_many_moves_has_no_code():
    steps = (Step(tuple(moves("AC-2 AC-1"))),) * MAX_MOVES
    with pytest.raises(InputError, match="too long for a code"):
        write_code(SharedGame(parse_deal("2"), MASTER, steps))


def test_a_move_list_is_a_shared_game():
    header = header_line(parse_deal("2"), VENUS)
    game = parse_move_list(f"\n{header}\nac-f\n# a remark\nRules  moon\n")
    assert list(map(in_words, game.steps)) == ["AC-f", "=moon"]
    assert parse_move_list("AC-f") is None
    for line, cause in (("KC-f", "line 2: KC-f cannot"), ("hello", "line 2: 'hello' is not")):
        with pytest.raises(InputError, match=cause):
            parse_move_list(f"{header}\n{line}")

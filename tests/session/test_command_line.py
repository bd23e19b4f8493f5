"""Typed lines: which are moves, which are commands, and what a slip is told."""

import pytest

from flowertui.model import (
    ORIGINAL,
    InputError,
    parse_deal,
    parse_move,
)
from flowertui.model.messages import InterfaceStyle, MessageLog
from flowertui.model.rules import RULE_SETS
from flowertui.session.command_line import CommandLine, completions, when_bare
from flowertui.session.commands import COMMANDS
from flowertui.session.export import exported
from tests.support.cards import cards, dealt, game_with, table
from tests.support.sessions import HeadlessPlayer

RUN = table(["2C 9H 8H 7H", "TH"], "KS 3D", rest=6)


def command_line(handlers, **options):
    return CommandLine(dealt(), MessageLog(InterfaceStyle()), handlers, **options)


@pytest.mark.parametrize(
    ("line", "argument"),
    [("deal 5", "5"), (" :DEAL \t Easy-5  x ", "Easy-5  x"), ("deal", "")],
)
def test_a_handler_gets_the_argument_as_it_was_typed(line, argument):
    calls = []
    command_line({"deal": calls.append}).run_line(line)
    assert calls == [argument]


def test_a_commands_key_stands_for_its_name_and_keeps_its_case():
    calls = []
    line = command_line({name: lambda _, name=name: calls.append(name) for name in COMMANDS})
    for key in "uU?":
        line.run_line(key)
    assert calls == ["undo", "redo", "help"]


def test_a_handler_needs_no_row():
    calls = []
    command_line({"leave": calls.append}).run_line("leave now")
    assert calls == ["now"]


def test_a_command_with_no_handler_is_refused_in_the_interfaces_words():
    line = command_line({}, refusal="is for your game")
    line.run_line("stats")
    assert line.messages.lines == ["stats is for your game"]


def test_a_handlers_refusal_becomes_a_message_but_its_bug_does_not():
    def refuse(_):
        raise InputError("not now")

    line = command_line({"undo": refuse, "deal": int})
    line.run_command("undo")
    assert line.messages.lines == ["not now"]
    with pytest.raises(ValueError, match="invalid literal"):
        line.run_command("deal", "x")


@pytest.mark.parametrize("blank", ["", "  ", ":"])
def test_a_blank_line_gets_no_answer(blank):
    line = command_line({})
    line.run_line(blank)
    assert line.messages.lines == []


def test_moves_are_played_as_far_as_the_first_that_is_refused():
    line = command_line({})
    line.run_line("ac-f kh-f ah-f")
    assert [step.label for step in line.game.history.done] == ["A♣ to the foundation"]


def test_when_bare_chooses_by_whether_there_is_an_argument():
    handler = when_bare(lambda: "a dialog", str.upper)
    assert (handler(""), handler("moon")) == ("a dialog", "MOON")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("und", ["undo"]),
        ("RUL", ["rules "]),
        ("rules m", ["rules moon", "rules master"]),
        ("ac-", ["ac-f"]),
        ("10h", []),
        ("zz", []),
    ],
)
def test_completions_are_commands_their_choices_and_legal_moves(text, lines):
    assert sorted(completions(text, dealt(), lambda _: RULE_SETS)) == sorted(lines)


def test_a_ten_is_completed_from_its_digits():
    game = game_with(["TS", "JS"], "QS KS")
    assert "ts-2" in completions("10", game, lambda _: ())


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("hnit", "did you mean hint?"),
        ("zzzz", "try 7h-3, or help"),
        ("7h-9", "is not a move; write a card"),
        ("layout 99", "choose from 96l, 77, 87"),
        ("undo 3", "undo takes nothing after it"),
        ("export no/such/folder", "No such file or directory"),
    ],
)
async def test_a_slip_gets_an_answer_and_play_goes_on(home, line, answer):
    async with HeadlessPlayer(home) as seat:
        assert answer in seat.type(line)
        seat.type("ac-f")
        assert seat.moves == 1


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
async def test_a_typed_run_resumes_and_exports_as_single_moves(home, rules):
    async with HeadlessPlayer(home, RUN, rules) as seat:
        assert "9h-2" in completions("9", seat.game, lambda _: ())
        seat.type("9h-2")
        after = seat.game.position
    async with HeadlessPlayer(home, RUN, rules) as seat:
        assert seat.session.messages.lines == [
            "Resumed. The last move was 9♥ with 2 cards to bed 2"
        ]
        assert (seat.game.position, after.beds[1]) == (after, cards("TH 9H 8H 7H"))
        lines = exported(seat.game, "moves").splitlines()[1:]
        assert rules.play(RUN, map(parse_move, lines)) == after
        seat.type("undo")
        assert seat.game.position == RUN


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("2c-3", "2♣ is covered"),
        ("9h-f", "9♥ is covered"),
        ("9h-1", "9♥ is already on bed 1"),
        ("8h-2", "8♥ needs the 9♥ under Venus rules"),
        ("7h-2", "7♥ needs the 8♥ under Venus rules"),
    ],
)
async def test_a_typed_move_means_the_card_that_it_names(home, line, answer):
    async with HeadlessPlayer(home, RUN) as seat:
        assert (seat.type(line), seat.game.can_undo) == (answer, False)


@pytest.mark.parametrize(
    "line",
    [
        "1c-f 1h-f",
        "AC-f, AH-f",
        "ac f; ah f.",
        "1. AC-f 2. AH-f",
        "1)ac->f 2)ah->f",
        '["AC-f", "AH-f"]',
        "* move the ace of clubs home and then A of hearts to foundation",
        "1:A♣→f 2:A♥→f …",
        "v 1. AC>f x2. AH>f",
        "Plan to free the K♠: (1) A♣ to the foundation, (2) A♥ to the foundation, and 3 more moves",
        "ac-f ah-f  # then 2h-f",
    ],
)
def test_moves_as_people_list_them(line):
    typed = command_line(dict.fromkeys(COMMANDS, pytest.fail))
    typed.run_line(line)
    assert [str(step.moves[0]) for step in typed.game.history.done] == ["AC-f", "AH-f"]
    assert typed.messages.lines == []


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("ac-f, ah-x", "'AH-X' is not a move"),
        ("ac-f undo", "'UNDO' is not a move"),
        ("ac to the foundation, ace of harts home", "'ACE OF HARTS HOME' is not a move"),
        ("ac to the foundation, xh to bed 3", "'XH TO BED 3' is not a move"),
        ("ace of clubs to bed 7", "is not a move; write a card"),
        ("A♣ to bed 6 or the foundation", "Choose one place for the A♣, as in AC-6"),
        ("A♣ to bed 1, bed 6 or the foundation", "Choose one place for the A♣"),
    ],
)
def test_a_line_with_a_slip_or_a_choice_plays_nothing(line, answer):
    typed = command_line({})
    typed.run_line(line)
    assert answer in typed.messages.lines[0]
    assert not typed.game.can_undo


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize(
    ("position", "first"),
    [(RUN, "9h-2"), (parse_deal("2").position, "collect"), (parse_deal("2").position, "sweep")],
)
async def test_a_step_as_the_game_words_it_makes_that_step(home, position, first, autoplay):
    async with HeadlessPlayer(home, position, ORIGINAL, autoplay=autoplay) as seat:
        seat.type(first)
        after, (step,) = seat.game.position, seat.game.history.done
        assert len(step.moves) > 1
        assert seat.type("undo", step.label) == ""
        assert seat.game.position == after


@pytest.mark.parametrize(
    ("sought", "same_as"),
    [("1s", "as"), ("Ace of Spades", "as"), ("13", "k"), ("sixes", "6"), ("hearts", "h")],
)
async def test_find_takes_every_spelling(home, sought, same_as):
    async with HeadlessPlayer(home) as seat:
        assert seat.type(f"find {sought}") == seat.type(f"find {same_as}")
        assert " in " in seat.said

"""Plain mode for someone who listens to it."""

import re

import pytest

from flowertui.model import MOON, VENUS, Move, Target, parse_board, parse_card, parse_deal
from flowertui.model.cards import RANK_LETTERS, RANK_WORDS
from flowertui.plain.speech import in_words
from tests.support.cards import moves
from tests.support.plain import transcript

SIGNS = re.compile(r"[♣♦♥♠]|\?\?")


async def answers(home, typed, **options):
    """The lines that are printed after the opening table and its advice."""
    return (await transcript(home, typed, **options)).partition("help, quit.\n")[2].splitlines()


@pytest.mark.slow
def test_a_game_is_won_by_ear(launch):
    game = launch("--deal 2 --plain", ready=r"quit\.\s+> ", size=(200, 50))

    def ask(line):
        start = len(game.output)
        game.send(f"{line}\r")
        game.wait_for(lambda: game.output[start:].endswith(b"\n> "))
        return game.output[start:].decode()

    opening = len(game.output)
    ask("words on")
    assert "ace of clubs to the foundation" in ask("moves")
    for _ in range(200):
        rank, suit, target = re.search(r"Hint: (\w+) of (\w+) to \w+ (\w)", ask("hint")).groups()
        if "You won" in (
            answer := ask(f"{RANK_LETTERS[RANK_WORDS.index(rank)]}{suit[0]} {target}")
        ):
            break
        assert ask("last").partition("\n")[2] == answer.partition("\n")[2]
    heard = game.output[opening:].decode()
    assert "You won" in heard
    assert "Bed 1:" not in heard
    assert not SIGNS.search(heard)


@pytest.mark.slow
async def test_every_line_says_cards_in_words(home):
    typed = (
        "words on\n8h-4\nkh-f\nrules moon\ntc-1\nrules original\n7h-1\njh-1\nqd-3\nfind 7\n"
        "collect\nundo\nredo\nreview\nlaughing off\nshow\n"
    )
    said = "\n".join(await answers(home, typed, charset="ascii"))
    for words in (
        "eight of hearts needs the nine of hearts under",
        "king of hearts cannot go home before the ace of hearts",
        "ten of clubs needs a black jack under",
        "seven of hearts needs an eight under",
        "jack of hearts needs a queen under",
        "queen of diamonds is covered",
        "seven of clubs in bed 4, seven of diamonds in the bouquet",
        "uncovering seven of spades, king of spades",
        "Foundations: ace of clubs, ace of diamonds",
        "Bed 1: 4 cards face down, seven of spades",
    ):
        assert words in said
    assert not re.search(r"\b(10|[2-9AJQK])[CDHS]\b|\?\?", said)


async def test_words_is_a_setting_that_lasts(home):
    await transcript(home, "words on\n")
    assert "words = true" in (home / "config.toml").read_text()
    assert not SIGNS.search(await transcript(home, ""))
    assert (await answers(home, "words off\nshow 1\n"))[1] == "Bed 1: Q♦ K♦ Q♠ 8♣ 7♠ A♣"


async def test_the_players_text_and_exports_stay_as_they_are(home):
    said = await answers(home, "words on\nexport 7♥\nfind 7♥x\nac-f\ncopy moves\n")
    assert said[1].endswith("/7♥")
    assert said[2].startswith("'7♥x' is not a card")
    assert said[-1] == "AC-f"


async def test_the_table_in_words_reads_back_as_a_board(home):
    read = parse_board("\n".join(await answers(home, "words on\nac-f ad-f\nshow\n")))
    wanted = VENUS.play(parse_deal("2").position, moves("ac-f ad-f"))
    assert (read.beds, read.bouquet) == (wanted.beds, wanted.bouquet)


async def test_show_reads_one_part(home):
    _, foundations, *beds, bouquet = await answers(home, "show\n")
    typed = "show 3\nshow Bed 6\nshow bouquet\nshow foundations\nshow f\nshow garden\nshow 7\n"
    *parts, refusal = await answers(home, typed)
    assert parts == [beds[2], beds[5], bouquet, foundations, foundations, *beds]
    assert refusal.startswith("'7' is not on the table")


async def test_moves_lists_each_legal_move_once(home):
    _, *lines = await answers(home, "ad-f\nmoves\n", rules="moon")
    listed = [
        Move(parse_card(line.split()[0]), target)
        for line in lines
        for target in Target
        if target.label in line
    ]
    assert listed == list(MOON.moves(MOON.play(parse_deal("2").position, moves("ad-f"))))
    assert "A♣ to bed 6, the foundation or the bouquet" in lines


async def test_last_repeats_the_answer_and_keeps_the_hint(home):
    hint, how, *again, played = await answers(home, "hint\n# a remark\nlast\nlast\n\n")
    assert again == [hint, how] * 2
    assert played.endswith("Moves 1")
    assert (await transcript(home, "last\n")).count("Bed 1:") == 2


def test_a_file_that_is_named_like_a_card_keeps_its_name():
    assert in_words("7♥: File exists") == "7♥: File exists"
    assert in_words("Plan to free the 7♥: (1)") == "Plan to free the seven of hearts: (1)"

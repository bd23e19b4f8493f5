"""Plain mode for someone who listens to it."""

import re

from flowertui.model import MOON, VENUS, Move, Target, parse_board, parse_card, parse_deal
from flowertui.model.cards import RANK_LETTERS, RANK_WORDS
from tests.support.cards import moves

SIGNS = re.compile(r"[♣♦♥♠]|\?\?")


def answers(plain, typed, arguments="--deal 2"):
    return plain(typed, arguments).partition("help, quit.\n")[2].splitlines()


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


def test_every_line_says_cards_in_words(plain):
    typed = (
        "words on\n8h-4\nkh-f\nrules moon\ntc-1\nrules original\n7h-1\njh-1\nqd-3\nfind 7\n"
        "collect\nundo\nredo\nreview\nlaughing off\nshow\n"
    )
    said = "\n".join(answers(plain, typed, "--deal 2 --ascii"))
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


def test_words_is_a_setting_that_lasts(plain, home):
    plain("words on\n")
    assert "words = true" in (home / "config.toml").read_text()
    assert not SIGNS.search(plain(""))
    assert answers(plain, "words off\nshow 1\n")[1] == "Bed 1: Q♦ K♦ Q♠ 8♣ 7♠ A♣"


def test_the_players_text_and_exports_stay_as_they_are(plain):
    said = answers(plain, "words on\nexport 7♥\nfind 7♥x\nac-f\ncopy moves\n")
    assert said[1].endswith("/7♥")
    assert said[2].startswith("'7♥x' is not a card")
    assert said[-1] == "AC-f"


def test_the_table_in_words_reads_back_as_a_board(plain):
    read = parse_board("\n".join(answers(plain, "words on\nac-f ad-f\nshow\n")))
    wanted = VENUS.play(parse_deal("2").position, moves("ac-f ad-f"))
    assert (read.beds, read.bouquet) == (wanted.beds, wanted.bouquet)


def test_show_reads_one_part(plain):
    _, home, *beds, bouquet = answers(plain, "show\n")
    typed = "show 3\nshow Bed 6\nshow bouquet\nshow foundations\nshow f\nshow garden\nshow 7\n"
    *parts, refusal = answers(plain, typed)
    assert parts == [beds[2], beds[5], bouquet, home, home, *beds]
    assert refusal.startswith("'7' is not on the table")


def test_moves_lists_each_legal_move_once(plain):
    _, *lines = answers(plain, "ad-f\nmoves\n", "--deal 2 --rules moon")
    listed = [
        Move(parse_card(line.split()[0]), target)
        for line in lines
        for target in Target
        if target.label in line
    ]
    assert listed == list(MOON.moves(MOON.play(parse_deal("2").position, moves("ad-f"))))
    assert "A♣ to bed 6, the foundation or the bouquet" in lines


def test_last_repeats_the_answer_and_keeps_the_hint(plain):
    hint, how, *again, played = answers(plain, "hint\n# a remark\nlast\nlast\n\n")
    assert again == [hint, how] * 2
    assert played.endswith("Moves 1")
    assert plain("last\n").count("Bed 1:") == 2

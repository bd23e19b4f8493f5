import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowertui.model import MASTER, ORIGINAL, VENUS, Suit, parse_move
from flowertui.model.cards import DECK
from flowertui.model.events import (
    Dealt,
    MoveDone,
    MoveRefused,
    Redone,
    RulesChanged,
    Undone,
    Won,
)
from flowertui.model.game import PlayOptions
from flowertui.model.rules import RULE_SETS
from tests.support.cards import cards, dealt, game_with, moves


def play(game, text):
    for move in moves(text):
        assert game.play(move)


def test_every_change_is_broadcast():
    game, heard = game_with(["QS KS"]), []
    game.listen(heard.append)
    game.play(parse_move("KS-f"))
    game.change_rules(ORIGINAL)
    play(game, "KS-2")
    game.collect()
    game.undo()
    game.redo()
    game.load(game.history)
    kinds = [MoveRefused, RulesChanged, MoveDone, MoveDone, Won, Undone, Redone, Won, Dealt]
    assert list(map(type, heard)) == kinds
    assert heard[3].moves == moves("QS-f KS-f")


def test_a_move_and_its_autoplay_are_one_step():
    game = dealt()
    game.set_options(PlayOptions(autoplay=True))
    play(game, "AC-f")
    assert game.history.state.moves > 5
    game.undo()
    assert (game.position, game.history.state.moves) == (dealt().position, 0)


def test_autoplay_never_follows_a_take_back_an_undo_or_a_rule_change():
    game = game_with(["KS", "QH KH"])
    game.set_options(PlayOptions(autoplay=True))
    game.change_rules(MASTER)
    game.change_rules(VENUS)
    play(game, "QS-1")
    assert game.position.beds[0] == cards("KS QS")
    play(game, "KH-3")
    assert game.position.is_won
    game.undo()
    assert game.position.beds[0] == cards("KS QS")


def test_undo_takes_back_a_change_of_rules_and_what_it_moved():
    game = dealt(rules=MASTER)
    play(game, "TS-f 8H-b")
    before = game.position
    game.change_rules(VENUS)
    assert len(game.position.bouquet) == 17
    game.undo()
    assert (game.rules, game.position.foundation(Suit.SPADES)) == (MASTER, cards("TS"))
    assert game.position == before


def test_one_redo_returns_from_a_rewind_and_a_new_move_ends_the_future():
    game = dealt()
    play(game, "AC-f AH-f AD-f AS-f")
    game.rewind(1)
    game.redo()
    assert game.history.cursor == 4
    game.rewind(1)
    play(game, "AS-f")
    assert not game.can_redo


def test_dealt_cards_stay_face_down_until_uncovered():
    game = dealt(rules=MASTER)
    assert not game.face_down
    game.set_options(PlayOptions(laughing_flowers=False))
    assert len(game.face_down) == 30
    play(game, "AC-2 AS-1")
    assert game.face_down & set(cards("7S 8H 8C")) == set(cards("8C"))


def test_the_game_knows_when_collecting_would_win_if_no_card_is_face_down():
    game = game_with(["KS KH QS", "QH"], rules=ORIGINAL)
    assert game.can_finish
    game.set_options(PlayOptions(laughing_flowers=False))
    assert not game.can_finish
    assert not game_with(["QS KS"]).can_finish
    assert game_with(["QS KH"], rules=VENUS).can_finish
    assert not game_with().can_finish


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_can_finish_is_exactly_whether_collecting_wins(rules):
    rng, answers = random.Random(1), set()
    for _ in range(60):
        left = [str(card) for card in DECK if card.rank > 10]
        rng.shuffle(left)
        game = game_with([" ".join(left[n::6]) for n in range(6)], rules=rules)
        foretold = game.can_finish
        game.collect()
        assert game.position.is_won == foretold
        answers.add(foretold)
    assert answers == {True, False}


def test_a_sweep_sends_home_unsafe_cards_too_as_one_step():
    game = game_with(["JH QH", "KS QS JS"], "KH", rules=ORIGINAL)
    before = game.position
    game.sweep()
    assert game.history.done[-1].moves == moves("JS-f QS-f KS-f")
    game.undo()
    assert game.position == before
    game.collect()
    assert game.position.beds[1] == cards("KS")


def test_stuck_comes_from_the_full_list_of_moves():
    stuck = ["QC KC", "QD KD", "QH KH", "7S KS", "8S QS JS", "TS 9S"]
    assert game_with(stuck, rules=ORIGINAL).is_stuck
    assert not game_with(stuck, rules=VENUS).is_stuck


@pytest.mark.slow
@settings(max_examples=12)
@given(st.integers(1, 10**20 - 1), st.integers(), st.booleans())
def test_any_commands_keep_the_deck_whole_and_undo_gives_the_deal(number, seed, autoplay):
    game, rng = dealt(str(number)), random.Random(seed)
    start = game.history.state
    game.set_options(PlayOptions(autoplay=autoplay))
    seen = [start]

    def any_move():
        if legal := list(game.rules.moves(game.position)):
            game.play(rng.choice(legal))

    def any_rules():
        game.change_rules(rng.choice(list(RULE_SETS.values())))

    for _ in range(90):
        command = rng.choice([any_move] * 8 + [any_rules, game.collect, game.undo, game.redo])
        command()
        position, cursor = game.position, game.history.cursor
        piles = (*position.beds, position.bouquet, *position.foundations)
        assert sorted(card for pile in piles for card in pile) == sorted(DECK)
        if command in (game.undo, game.redo):
            assert game.history.state == seen[cursor]
        elif not game.can_redo:
            seen[cursor:] = [game.history.state]
    while game.can_undo:
        game.undo()
    assert game.history.state == start

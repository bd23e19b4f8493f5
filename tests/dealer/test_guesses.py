"""Guesses never go round in circles, and end by saying that only shuttling is left."""

import pytest

from flowertui.dealer.guess import Guesser, Shuttling
from flowertui.model import MOON, ORIGINAL, VENUS
from flowertui.solver import Verdict
from tests.dealer.test_dealer import Undecided
from tests.support.brute_force import brute_force
from tests.support.cards import table
from tests.support.claims import after_random_moves, search_every_line


@pytest.mark.slow
async def test_guesses_come_to_an_end_and_offer_rescue(start_app):
    player = await start_app("3", "original", solver=Undecided(lambda position: True))
    await player.type("w4j4r4g3p3t3i3s1565faf1f3fof")
    seen = []
    while "shuttling" not in player.screen:
        assert player.game.position not in seen
        seen.append(player.game.position)
        await player.type("h\r")
    assert len(seen) > 2
    await player.type("h")
    assert "R " in player.screen.partition("lost")[2]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON], ids=lambda rules: rules.id)
async def test_no_position_comes_twice_whatever_move_the_solver_favours(rules):
    proofs = 0
    for seed in range(1, 3 if rules.bouquet_room else 9):
        position = after_random_moves(seed, rules)
        guesser = Guesser()
        seen = set()
        while not position.is_won and (legal := list(rules.moves(position))):
            assert position not in seen
            seen.add(position)
            guess = await guesser.guess(position, rules, legal[-1])
            if isinstance(guess, Shuttling):
                if guess is Shuttling.PROVEN and (truth := search_every_line(position, rules, 200)):
                    assert truth[0] == sum(map(len, position.foundations))
                    assert brute_force(position, rules, 200) is Verdict.LOST
                    proofs += 1
                break
            position = rules.play(position, [guess])
    assert proofs or rules is not ORIGINAL


async def test_a_proven_loss_says_so_too_when_only_shuttling_is_left(start_app):
    beds = ["2S 9H 8C", "3S 9D", "4S KH", "5S KD", "6S KS", "AS KC"]
    player = await start_app(table(beds, rest=6), "original")
    await player.type("h")
    assert "This game is lost. R " in player.screen
    assert "Only shuttling is left" in player.screen


async def test_a_nudge_with_no_proof_offers_no_aim_and_is_no_help(start_app):
    player = await start_app(solver=Undecided(lambda _: True))
    await player.type(".")
    assert "No aim is proven; h gives a guess" in player.screen
    assert not player.session.autosave.record.helped
    await player.type("h")
    await player.type("h")
    assert ("A guess: " in player.screen, len(player.solver.requests)) == (True, 2)

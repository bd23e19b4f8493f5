"""The review of a game, on the screen and in plain mode."""

from dataclasses import replace

import pytest

from flowertui.terminal.capabilities import Capabilities
from tests.support.cards import moves, table
from tests.support.claims import named
from tests.support.dealer import KNIFE_EDGE, LOSING_MOVE, Undecided
from tests.support.plain import transcript

pytestmark = pytest.mark.slow


LOSE = f":qc-f {LOSING_MOVE} kc-f\r:review\r"
LONGEST = (
    "A face-down card is buried for good in bed 2. The 10♥ over it needs a J of its suit to lie on,"
    " an empty bed or a bouquet slot, and never gets one, whatever you play. The better line puts"
    " it in an empty bed. Now no more than 12 of the 52 cards can end up home"
)


async def test_review_judges_each_move_and_shows_the_better_one(start_app):
    player = await start_app(KNIFE_EDGE, "original")
    await player.type(LOSE + "\x1b[C")
    assert "1/3 Q♣ to the foundation: winnable" in player.screen
    await player.type("\r")
    assert "2/3 9♥ to bed 6: lost the game " in player.screen
    assert "etter line" not in player.screen
    await player.type("b")
    assert "2/3 9♥ to bed 6: lost the game. Better: " in player.screen
    await player.type("\x1b[C")
    assert "3/3 K♣ to the foundation: lost " in player.screen
    await player.press("\x1b[H\x1b")
    assert "Moves 3" in player.status


async def test_a_won_game_is_its_own_proof_in_review(start_app):
    player = await start_app(table(["KS QS"]))
    await player.type("1f1f:review\r\x1b[C")
    assert "1/2 Q♠ to the foundation: winnable" in player.screen
    await player.type("\r")
    assert "Every move was a best move" in player.screen
    assert "2 moves: a perfect game" in player.screen
    assert (player.solver.searches, player.session.autosave.record.helped) == (0, False)


async def test_the_list_marks_the_losing_move_unasked_and_takes_clicks(start_app):
    player = await start_app(KNIFE_EDGE, "original")
    await player.type(LOSE)
    for entry in ("✓ 1. Q♣ home", "✗ 2. 9♥ to bed 6", "- 3. K♣ home"):
        assert player.locate(entry)[0] > player.app.screen.scene.room.width
    await player.click("2. 9♥")
    await player.click("tell me")
    assert "2/3 9♥ to bed 6: lost the game. Better: " in player.screen


@pytest.mark.parametrize("size", [(80, 24), (46, 19), (100, 18), (71, 19)])
async def test_the_list_and_the_reason_fit_any_size(start_app, size):
    player = await start_app(
        KNIFE_EDGE, "original", size=size, capabilities=Capabilities(charset="ascii")
    )
    await player.type(LOSE + "\r")
    assert player.screen.isascii()
    assert ("Steps0v1x2-3" if size == (46, 19) else "x2.9H") in player.screen.replace(" ", "")
    review = player.app.screen._review
    assert "buried for good" in review.loss.words
    review.loss = replace(review.loss, words=(reason := LONGEST))
    review.broadcast(review.comment)
    await player.settle()
    # On a phone the list's row gives way to the bouquet, and the footer's arrows stand in for it.
    assert ("<>Enter" if size == (46, 19) else "x2.9H") in player.screen.replace(" ", "")
    assert "2/3 9H to bed 6: lost the game" in player.screen
    assert all(str(card).replace("T", "10") in player.screen for card in KNIFE_EDGE.bouquet)
    assert [w for w in reason.split() if w.isascii() and w not in player.screen] == []


async def test_the_better_line_is_played_to_the_win_and_changes_nothing(start_app):
    player = await start_app(KNIFE_EDGE, "original")
    await player.type(LOSE + "b")
    assert ("That wins" in player.screen, "You won" in player.screen) == (True, False)
    await player.type("\x1b")
    assert "2/3 9♥ to bed 6: lost the game" in player.screen
    await player.type("\x1b")
    assert (player.moves, len(player.game.history.steps)) == (3, 3)


async def test_play_from_here_is_a_helped_game_and_keeps_the_first(start_app):
    player = await start_app(table(["KS QS JS"]))
    await player.type("1f1f1f:review\r\x1b[Cp")
    assert (player.moves, "Playing on from move 1" in player.screen) == (1, True)
    await player.type("1f1f")
    results = [(r.won_moves, bool(r.helped)) for r in player.session.store.played()]
    assert results == [(3, False), (3, True)]


async def test_play_from_here_works_on_the_better_line(start_app):
    player = await start_app(KNIFE_EDGE, "original")
    await player.type(LOSE + "b")
    await player.type("\x1b[Dp", "h\r")
    assert "You won" in player.screen


async def test_a_deal_lost_from_the_start_has_a_reason_and_no_better_line(start_app):
    player = await start_app(KNIFE_EDGE.after(*moves("9H-6")), "original")
    await player.type(":qc-f\r:review\r")
    assert "0/1 the deal: lost" in player.screen
    assert "buried" in player.screen
    await player.type("b")
    assert "no better line: this deal was lost from the start" in player.screen


async def test_no_move_is_blamed_without_proof(start_app):
    solver = Undecided(lambda position: bool(position.beds[5]))
    player = await start_app(KNIFE_EDGE, "original", solver=solver)
    await player.type(LOSE + "\r")
    assert "✗" not in player.screen
    assert "2/3 9♥ to bed 6: undecided" in player.screen


async def test_the_better_line_shows_no_card_that_is_still_face_down(start_app):
    player = await start_app(KNIFE_EDGE, "original", laughing_flowers=False)
    await player.type(LOSE)
    for keys in ("\r", "b", "b", "\x1b[D", "\x1b[D"):
        await player.type(keys)
        assert not player.game.face_down & named(player.screen)


async def test_the_review_in_plain_mode(home):
    typed = "qc-f 9h-6 kc-f\nreview\nbetter\nfrom 4\nfrom 1\n"
    said = (await transcript(home, typed, KNIFE_EDGE, "original")).splitlines()
    lost = next(n for n, line in enumerate(said) if line.startswith("2/3 9♥ to bed 6: lost the"))
    assert said[lost + 1].startswith("Why: The ")
    assert said[lost + 2] == "3/3 K♣ to the foundation: lost"
    assert said[lost + 5] == "After step 1:"
    assert any(line.endswith("That wins") for line in said)
    assert "from needs a step of the review, 0 to 3, not '4'" in said
    assert said[-1].startswith("Playing on from move 1, with help")

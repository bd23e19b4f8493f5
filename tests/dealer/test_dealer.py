import random

import pytest

from flowertui.model import ORIGINAL
from flowertui.model.rules import RULE_SETS
from flowertui.solver import Limit, Result, Verdict, solve
from flowertui.solver.client import Priority, ProcessClient
from tests.support.cards import table
from tests.support.solvers import InlineSolver

# Under Original rules the one empty bed is needed: putting the 9♥ there loses the game.
KNIFE_EDGE = table(
    ["JS 7H 9S TD", "JD TH 8S KS", "7D 8H KH 9D", "JH TS QH QS 9H", "7S 8D KD QD"], "QC KC"
)
FATAL = ":9h-6\r"


class Undecided(InlineSolver):
    """Knows nothing once the game has gone this far."""

    def __init__(self, beyond):
        super().__init__()
        self.beyond = beyond

    def answer(self, request):
        if not self.beyond(request.position):
            return super().answer(request)
        guess = next(request.rules.moves(request.position))
        return Result(verdict=Verdict.UNKNOWN, reason="out of time", guess=guess)


@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS)
async def test_hints_typed_ahead_win_along_one_line(sit, rules, autoplay):
    player = await sit("2", rules, autoplay=autoplay)
    await player.type("h\r" * 5 + "uu" + "h\r" * 200)
    assert "You won" in player.screen
    assert player.solver.searches == 1


async def test_hints_win_however_often_the_player_strays(sit):
    player, dice = await sit("3", "moon"), random.Random(3)
    for _ in range(4):
        await player.type("h\r" * 4)
        player.game.play(dice.choice(list(player.game.rules.moves(player.game.position))))
    await player.type("h\r" * 250)
    assert "You won" in player.screen


async def test_a_hint_is_marked_and_said_until_the_next_key(sit):
    player = await sit(table(["QS KS"]), "original")
    plain = player.screen
    await player.type("h")
    assert "Hint: K♠ to bed 2, to free the Q♠" in player.screen
    assert ("▶ K♠    ◀" in player.screen, player.screen.count("╔")) == (True, 1)
    await player.press("\x1b")
    assert player.screen == plain


async def test_a_lost_game_is_called_lost_and_enter_plays_nothing(sit):
    player = await sit("1", "original")
    await player.type("h\r")
    assert ("This game is lost" in player.screen, player.moves) == (True, 0)


async def test_with_no_proof_the_move_is_called_a_guess(sit):
    player = await sit(solver=Undecided(lambda _: True))
    await player.type("h")
    assert "A guess: A♣ to the foundation. The Dealer gave up: out of time" in player.screen
    assert "Hint:" not in player.screen


async def test_an_untouched_easy_deal_always_has_a_hint(sit):
    player = await sit("easy-9", "original", solver=ProcessClient(["--states", "1"]))
    await player.press("h")
    await player.session.wait_idle()
    await player.look()
    assert "Hint: " in player.screen


async def test_keys_wait_behind_enter_and_esc_cancels(sit):
    player = await sit()
    player.solver.gate.clear()
    await player.type("h\r1f")
    assert ("thinking" in player.screen, player.moves) == (True, 0)
    await player.press("\x1b")
    player.solver.gate.set()
    await player.type()
    assert ("thinking" in player.screen, player.moves) == (False, 0)


@pytest.mark.parametrize(
    ("before", "during", "verdict"),
    [
        ("", FATAL, "lost"),
        (FATAL, "u", "winnable"),
        (FATAL, ":rules master\r", "winnable"),
        ("", ":default original\r:deal 1\rvv", "lost"),
    ],
)
async def test_a_change_during_a_search_shows_nothing_stale(sit, before, during, verdict):
    player = await sit(KNIFE_EDGE, "original")
    player.solver.gate.clear()
    await player.type(before + "vh")
    assert len(player.solver.requests) == 2
    await player.type(during)
    assert "thinking" in player.status
    player.solver.gate.set()
    await player.type()
    assert player.status.split()[-1] == verdict
    assert "Hint" not in player.screen
    assert "is lost" not in player.screen


async def test_the_live_verdict_is_off_until_asked_for_and_then_persists(sit):
    player = await sit(KNIFE_EDGE, "original")
    await player.type()
    assert player.solver.requests == []
    await player.type("v")
    assert "winnable" in player.status
    assert player.session.autosave.record.helped
    assert (await sit()).session.settings.live_verdict


async def test_the_live_verdict_rests_and_a_hint_thinks_harder(sit):
    player = await sit(solver=Undecided(lambda _: True))
    await player.type("v")
    assert "unknown" in player.status
    player.solver.beyond = lambda _: False
    await player.type("h")
    glance, hint = player.solver.requests
    assert (glance.priority, hint.priority) == (Priority.BACKGROUND, Priority.ASKED)
    assert glance.limit.seconds < hint.limit.seconds
    assert "winnable" in player.status


async def test_rescue_names_the_losing_move_and_one_redo_returns(sit):
    player = await sit(KNIFE_EDGE, "original")
    await player.type(":qc-f\r" + FATAL + ":kc-f\rRy")
    assert "Back at move 1: 9♥ to bed 6 lost the game. U returns" in player.screen
    await player.press("U")
    assert player.moves == 3


async def test_rescue_names_a_change_of_rules(sit):
    player = await sit(KNIFE_EDGE, "venus")
    await player.type(FATAL + ":rules original\r:qc-f\rRy")
    assert "Back at move 1: the change to Original rules lost the game" in player.screen


async def test_rescue_leaves_a_winnable_game_alone(sit):
    player = await sit()
    await player.type("1fRy")
    assert ("can still be won" in player.screen, player.moves) == (True, 1)


async def test_rescue_of_a_hopeless_deal_offers_gentler_rules(sit):
    player = await sit("1", "original")
    await player.type("Ry")
    assert "lost from the start" in player.screen
    await player.press("1")
    assert (player.game.history.deal.id, player.game.rules.id) == ("1", "venus")


async def test_rescue_says_which_steps_are_undecided(sit):
    player = await sit(solver=Undecided(lambda position: bool(position.foundations[2])))
    await player.type("1f3fifRy")
    assert "Back at move 1, the last proven winnable; 2 later steps undecided" in player.screen
    player.solver.beyond = lambda _: True
    await player.type(":deal 3\rRy")
    assert "No step of this game is proven winnable; 1 step undecided" in player.screen


async def test_review_judges_each_move_and_shows_the_better_one(sit):
    player = await sit(KNIFE_EDGE, "original")
    await player.type(":qc-f\r" + FATAL + ":kc-f\r:review\r\x1b[C")
    assert "1/3 Q♣ to the foundation: winnable" in player.screen
    await player.type("\r")
    assert "2/3 9♥ to bed 6: lost the game. Better: " in player.screen
    await player.type("\x1b[C")
    assert "3/3 K♣ to the foundation: lost " in player.screen
    await player.press("\x1b[H\x1b")
    assert "Moves 3" in player.status


async def test_a_won_game_is_its_own_proof_in_review(sit):
    player = await sit(table(["KS QS"]))
    await player.type("1f1f:review\r\x1b[C")
    assert "1/2 Q♠ to the foundation: winnable" in player.screen
    await player.type("\r")
    assert "No move lost this game" in player.screen
    assert (player.solver.searches, player.session.autosave.record.helped) == (0, False)


async def test_the_demo_plays_on_until_a_key_is_pressed(sit):
    player = await sit()
    player.solver.gate.clear()
    await player.press(":demo\r")
    assert "Any key stops it" in player.screen
    await player.press("1")
    player.solver.gate.set()
    await player.type()
    assert (player.moves, player.app.game_screen.interactor.held) == (0, None)
    await player.type(":demo\r")
    assert "You won" in player.screen
    assert player.session.autosave.record.helped


async def test_an_option_deals_only_proven_winnable_games(sit):
    player = await sit(None, solver=InlineSolver(999), winnable_only=True)
    await player.type(":default original\r")
    for _ in range(6):
        await player.type("n")
        assert solve(player.game.position, ORIGINAL, Limit(states=999)).verdict is Verdict.WINNABLE
    assert len(player.solver.requests) > 7

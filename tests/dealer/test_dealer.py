"""The Dealer's hints, rescue and demo."""

import random

import pytest

from flowertui.model import MOON, ORIGINAL
from flowertui.model.rules import RULE_SETS
from flowertui.solver.client import ProcessClient
from tests.support.cards import table
from tests.support.dealer import KNIFE_EDGE, LOSING_MOVE, Undecided
from tests.support.sessions import HeadlessPlayer

FATAL = f":{LOSING_MOVE}\r"


@pytest.mark.slow
@pytest.mark.parametrize("autoplay", [False, True])
@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
async def test_hints_win_along_one_line(home, rules, autoplay):
    async with HeadlessPlayer(home, "2", rules, autoplay=autoplay) as seat:
        await seat.follow_hints(5)
        seat.type("undo", "undo")
        await seat.follow_hints(200)
        assert seat.game.position.is_won
        assert seat.solver.searches == 1


@pytest.mark.slow
async def test_hints_typed_ahead_win_along_one_line(start_app):
    player = await start_app(KNIFE_EDGE, "original")
    await player.type("h\r" * 5 + "uu" + "h\r" * 50)
    assert "You won" in player.screen
    assert player.solver.searches == 1


@pytest.mark.slow
async def test_hints_win_however_often_the_player_strays(home):
    dice = random.Random(3)
    async with HeadlessPlayer(home, "3", MOON) as seat:
        for _ in range(4):
            await seat.follow_hints(4)
            seat.game.play(dice.choice(list(MOON.moves(seat.game.position))))
        await seat.follow_hints(250)
        assert seat.game.position.is_won


async def test_a_hint_is_marked_and_said_until_the_next_key(start_app):
    player = await start_app(table(["QS KS"]), "original")
    plain = player.screen
    await player.type("h")
    assert "Hint: K♠ to bed 2, to free the Q♠" in player.screen
    assert ("▶ K♠    ◀" in player.screen, player.screen.count("╔")) == (True, 1)
    await player.press("\x1b")
    assert player.screen == plain


async def test_a_lost_game_is_called_lost_and_enter_plays_nothing(start_app):
    player = await start_app("1", "original")
    await player.type("h\r")
    assert ("This game is lost" in player.screen, player.moves) == (True, 0)


async def test_with_no_proof_the_move_is_called_a_guess(home):
    async with HeadlessPlayer(home, solver=Undecided(lambda _: True)) as seat:
        said = await seat.ask("hint")
    assert "A guess: A♣ to the foundation. The Dealer gave up: out of time" in said
    assert "Hint:" not in said


async def test_an_untouched_easy_deal_always_has_a_hint(home):
    async with HeadlessPlayer(
        home, "easy-9", ORIGINAL, solver=ProcessClient(["--states", "1"])
    ) as seat:
        assert "Hint: " in await seat.ask("hint")


async def test_keys_wait_behind_enter_and_esc_cancels(start_app):
    player = await start_app()
    player.solver.gate.clear()
    await player.type("h\r1f")
    assert ("thinking" in player.screen, player.moves) == (True, 0)
    await player.press("\x1b")
    player.solver.gate.set()
    await player.type()
    assert ("thinking" in player.screen, player.moves) == (False, 0)


@pytest.mark.slow
async def test_rescue_names_the_losing_move_and_one_redo_returns(start_app):
    player = await start_app(KNIFE_EDGE, "original")
    await player.type(":qc-f\r" + FATAL + ":kc-f\rRy")
    assert "Back at move 1: 9♥ to bed 6 lost the game. U returns" in player.screen
    await player.press("U")
    assert player.moves == 3


async def test_rescue_names_a_change_of_rules(home):
    async with HeadlessPlayer(home, KNIFE_EDGE) as seat:
        said = await seat.ask(LOSING_MOVE, "rules original", "qc-f", "rescue")
    assert "Back at move 1: the change to Original rules lost the game" in said


async def test_rescue_leaves_a_winnable_game_alone(home):
    async with HeadlessPlayer(home) as seat:
        assert "can still be won" in await seat.ask("ac-f", "rescue")
        assert seat.moves == 1


@pytest.mark.slow
async def test_rescue_of_a_hopeless_deal_offers_gentler_rules(start_app):
    player = await start_app("1", "original")
    await player.type("Ry")
    assert "lost from the start" in player.screen
    await player.press("1")
    assert (player.game.history.deal.id, player.game.rules.id) == ("1", "venus")


async def test_rescue_says_which_steps_are_undecided(home):
    solver = Undecided(lambda position: bool(position.foundations[2]))
    async with HeadlessPlayer(home, solver=solver) as seat:
        said = await seat.ask("ac-f ah-f ad-f", "rescue")
        assert "Back at move 1, the last proven winnable; 2 later steps undecided" in said
        solver.beyond = lambda _: True
        said = await seat.ask("deal 3", "rescue")
        assert "No step of this game is proven winnable; 1 step undecided" in said


@pytest.mark.slow
async def test_the_demo_plays_on_until_a_key_is_pressed(start_app):
    player = await start_app(table(["KS QS JS", "KH"]))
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

"""Finding the best move: the rulings, and the moments that a review and practice set."""

from dataclasses import replace
from datetime import timedelta

import pytest

from flowertui.dealer.prices import Distance, Price
from flowertui.dealer.review.step_prices import Moment
from flowertui.learning.best_move import Outcome, ruling_on
from flowertui.learning.best_move_puzzles import best_move_puzzle
from flowertui.model import ORIGINAL, VENUS, Deal, format_board, parse_card, parse_deal, parse_move
from flowertui.model.history import State, Step
from flowertui.model.shared_game import SharedGame
from flowertui.solver import Verdict
from flowertui.storage.progress import ProgressFile, peek_at_progress
from tests.support.cards import moves
from tests.support.exercises import BEST, ENDING, MOMENT, WORSE, Pupil, play_carelessly
from tests.support.sessions import TODAY, HeadlessPlayer
from tests.support.solvers import InlineSolver

WON, LOST, OPEN = Distance(Verdict.WINNABLE), Distance(Verdict.LOST), Distance(Verdict.UNKNOWN)


@pytest.mark.parametrize(
    ("price", "any_win_will_do", "outcome", "words"),
    [
        (Price(WON, WON, 0, 0, 0), False, Outcome.ACCEPTED, "X is a best move."),
        (Price(WON, WON, 2, 2, 2), False, Outcome.WRONG, "X costs 2 moves."),
        (Price(WON, WON, 2, 2, 2), True, Outcome.ACCEPTED, "keeps the win, but costs 2 moves."),
        (Price(WON, LOST), True, Outcome.WRONG, "X loses the game."),
        (Price(WON, WON, 3, 1, 5), False, Outcome.WRONG, "at least 1 move (its exact price is un"),
        (Price(WON, WON, 3, 0, 5), False, Outcome.UNPROVEN, "unproven"),
        (Price(WON, WON, 3, 0, 5), True, Outcome.ACCEPTED, "keeps the win. Its price is unproven"),
        (Price(WON, WON, 0, 0, 5), False, Outcome.ACCEPTED, "best known. Its price is unproven"),
        (Price(WON, OPEN), True, Outcome.UNPROVEN, "unproven"),
        (Price(OPEN, OPEN), False, Outcome.UNPROVEN, "unproven"),
    ],
)
def test_a_ruling_claims_only_what_is_proven(price, any_win_will_do, outcome, words):
    ruling = ruling_on("X", price, any_win_will_do=any_win_will_do)
    assert ruling.outcome is outcome
    assert words in ruling.words


@pytest.mark.slow
async def test_every_move_of_no_price_is_accepted_and_every_other_is_told_its_own(home):
    async with HeadlessPlayer(home) as player:
        prices = await player.session.pricer.prices(State(ENDING, VENUS, frozenset()))
        pupil = Pupil(player)
        pupil.tutor.try_moment(MOMENT)
        for move, price in prices.items():
            said = await pupil.ask(str(move))
            assert pupil.tutor.attempt.is_solved == (price.extra == 0), move
            if price.extra:
                assert f"{move.label} costs {price.extra} move" in said
                assert pupil.tutor.game.position == ENDING
            await pupil.ask("restart")
        assert sum(price.extra == 0 for price in prices.values()) > 1


async def test_a_moment_solved_at_once_retires_and_gives_the_reason(home):
    async with HeadlessPlayer(home) as player:
        pupil = Pupil(player)
        pupil.tutor.try_moment(MOMENT)
        assert "The 10♥ now lies over the 8♥" in await pupil.ask(BEST)
        await pupil.ask("undo", WORSE)  # looking at other moves afterwards costs nothing
        progress = peek_at_progress()
        assert (progress.moments, len(progress.retired)) == ((), 1)


@pytest.mark.parametrize("slip", [WORSE, "hint"])
async def test_a_missed_moment_comes_back_later_and_later_until_it_is_solved(home, slip):
    async with HeadlessPlayer(home) as player:
        player.session.autosave.mark_helped()  # as a review does
        pupil = Pupil(player)
        pupil.tutor.try_moment(MOMENT)
        await pupil.ask(slip, slip, BEST, "")
        assert not pupil.tutor.is_open
        for days in (1, 2):
            (kept,) = peek_at_progress().moments
            assert kept.due == player.today + timedelta(days)
            player.today = kept.due
            pupil = Pupil(player)
            assert "will come again" in await pupil.ask("practice", slip, slip, BEST)
            assert "That is all for now" in await pupil.ask("")
        assert "This one retires" in await Pupil(player).ask("practice", BEST)
        assert "Nothing to practise" in await Pupil(player).ask("practice")


async def test_an_unproven_answer_is_not_held_against_the_player(home):
    moment = Moment(parse_deal("2").position, ORIGINAL, Step(moves("7H-2")), 1, "Deal 2, step 1")
    async with HeadlessPlayer(home, "3", solver=InlineSolver(1)) as player:
        pupil = Pupil(player)
        pupil.tutor.try_moment(moment)
        assert "is unproven" in await pupil.ask("7h-2")
        assert "has no hint" in await pupil.ask("hint")
        assert peek_at_progress().moments == ()


async def test_a_cancelled_verdict_can_be_asked_for_again(home):
    async with HeadlessPlayer(home) as player:
        pupil = Pupil(player)
        pupil.tutor.try_moment(MOMENT)
        pupil.tutor.game.play(parse_move(BEST))
        player.session.activity.cancel()
        assert pupil.tutor.remark == "Enter asks for the verdict."
        assert "is a best move" in await pupil.ask("")


async def test_unseen_cards_stay_face_down_and_unnamed(home):
    hidden = parse_card("8H")
    async with HeadlessPlayer(home) as player:
        pupil = Pupil(player)
        pupil.tutor.try_moment(replace(MOMENT, unseen=frozenset({hidden})))
        said = [await pupil.ask(line) for line in ("hint", "", "collect", "sweep", "8h-f")]
        assert "is a best move" in said[1]
        assert hidden.label not in "".join(said)
        assert pupil.tutor.game.face_down == {hidden}
        assert pupil.tutor.game.history.state.moves == 1
        assert peek_at_progress().moments[0].unseen == {hidden}


async def test_practice_finds_a_moment_in_a_won_game_once_and_at_no_cost(home):
    async with HeadlessPlayer(home, ENDING) as player:
        await play_carelessly(player)
        pupil = Pupil(player)
        assert "helped" not in await pupil.ask("practice")
        assert pupil.tutor.assignment.brief == "Board, step 1: 10♥ to bed 2 cost 2 moves."
        await pupil.ask(BEST)
        assert format_board(ENDING) not in player.session.store.helped_boards
    async with HeadlessPlayer(home, "3") as player:
        before = len(player.solver.requests)
        assert "Nothing to practise" in await Pupil(player).ask("practice")
        assert not any(request.shortest for request in player.solver.requests[before:])


async def test_an_unfinished_game_is_used_only_off_the_table_and_its_cost_is_told(home):
    async with HeadlessPlayer(home, ENDING) as player:
        await player.ask(WORSE)
        assert "without spoiling this game" in await Pupil(player).ask("practice")
        assert not player.session.autosave.record.helped
        await player.ask("deal 3")
        assert "Board will now count as helped" in await Pupil(player).ask("practice")
        assert format_board(ENDING) in player.session.store.helped_boards


async def test_the_daily_deal_is_left_alone_until_it_is_won(home):
    async with HeadlessPlayer(home, "daily", solver=InlineSolver(200)) as player:
        assert player.game.play(next(VENUS.moves(player.game.position)))
        await player.ask("deal 3")
        assert "Nothing to practise" in await Pupil(player).ask("practice")
        assert peek_at_progress().mined == ()
        player.today = TODAY + timedelta(1)
        await Pupil(player).ask("practice")
        assert len(peek_at_progress().mined) == 1


async def test_a_moment_waits_while_its_cards_are_being_played_again(home):
    async with HeadlessPlayer(home, ENDING) as player:
        await play_carelessly(player)
        await Pupil(player).ask("practice")
        await player.ask("restart")
        assert "without spoiling this game" in await Pupil(player).ask("practice")


async def test_a_kept_moment_that_makes_no_sense_is_dropped(home):
    def spoil(progress):
        moments = tuple(each._replace(board="nonsense") for each in progress.moments)
        return replace(progress, moments=moments)

    async with HeadlessPlayer(home) as player:
        pupil = Pupil(player)
        pupil.tutor.try_moment(MOMENT)
        await pupil.ask(WORSE)
        ProgressFile(pytest.fail).change(spoil)
        await player.ask("deal 3")
        assert "Nothing to practise" in await Pupil(player).ask("practice")


async def test_a_wrong_answer_to_a_puzzle_is_remembered_like_a_hint(home):
    async with HeadlessPlayer(home) as player:
        assert "costs 2 moves" in await Pupil(player).ask("puzzle", WORSE)
        await player.ask("rules moon")
        pupil = Pupil(player)
        await pupil.ask("puzzle", BEST)
        assert pupil.tutor.game.history.deal.title == "Puzzle venus-1"
        assert peek_at_progress().ladders["venus"].level == 1
        await pupil.ask("")
        assert pupil.tutor.game.history.deal.title == "Puzzle moon-1"


async def test_masters_rules_borrow_the_puzzles_of_venus(home):
    async with HeadlessPlayer(home) as player:
        await player.ask("rules master")
        pupil = Pupil(player)
        assert "so this is Venus's" in await pupil.ask("puzzle")
        assert "a harder one, at level 2" in await pupil.ask(BEST)


@pytest.mark.slow
async def test_a_losing_moment_is_solved_by_keeping_the_win_and_explains_the_loss(home):
    made = best_move_puzzle(VENUS, 10)
    moment = Moment(made.position, VENUS, Step((made.obvious,)), None, "Deal 1, step 1")
    async with HeadlessPlayer(home) as player:
        pupil = Pupil(player)
        pupil.tutor.try_moment(moment)
        assert f"{made.obvious.label} loses the game" in await pupil.ask(str(made.obvious))
        said = await pupil.ask(str(made.best[0]))
        assert pupil.tutor.attempt.is_solved
        assert f"{made.obvious.label} loses. " in said
        assert "is buried for good" in said


async def test_practice_leaves_out_someone_elses_moves(home):
    async with HeadlessPlayer(home, "3") as player:
        player.session.shared.open(SharedGame(Deal(None, ENDING), VENUS, (MOMENT.played,)))
        player.session.shared.play_from(player.session.shared.visit.game.history)
        assert "Nothing to practise" in await Pupil(player).ask("practice")

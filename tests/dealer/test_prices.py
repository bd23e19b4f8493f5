"""The pricer: how many moves a position needs, and the price of each move."""

from dataclasses import replace

import pytest

from flowertui.dealer.analysis import QUICK, Analyser, Effort
from flowertui.dealer.prices import Pricer
from flowertui.hosting.player.solver_pool import LimitedClient
from flowertui.model import MASTER, MOON, ORIGINAL, VENUS, InputError, parse_move
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority, ProcessClient
from tests.support.brute_force import fewest_moves
from tests.support.sessions import HeadlessPlayer
from tests.support.solvers import InlineSolver
from tests.support.tables import drawn, table


def within(states):
    return Effort(Limit(states=states), Priority.BACKGROUND)


class CountingSolver(InlineSolver):
    spent = 0

    def answer(self, request):
        result = super().answer(request)
        self.spent += result.states
        return result


@pytest.mark.slow
@pytest.mark.parametrize("rules", [ORIGINAL, VENUS, MOON, MASTER], ids=lambda rules: rules.id)
async def test_every_price_is_that_of_brute_force(tmp_path, rules):
    position = drawn(3, rules, in_beds=7, in_bouquet=1)
    async with HeadlessPlayer(tmp_path, position, rules) as seat:
        prices = await seat.session.pricer.prices(seat.game.history.state)
    assert list(prices) == list(rules.moves(position))
    fewest = fewest_moves(position, rules)
    for move, price in prices.items():
        after = position.after(move)
        assert price.is_exact and price.extra == 1 + fewest_moves(after, rules) - fewest, move
        assert rules.play(after, price.after.line).is_won
        assert rules.play(position, price.before.line).is_won
    assert min(price.extra for price in prices.values()) == 0


@pytest.mark.parametrize("autoplay", ["on", "off"])
async def test_the_prices_of_a_won_game_add_up_to_its_waste(tmp_path, autoplay):
    async with HeadlessPlayer(tmp_path, table("JS KH QS/QH KS")) as seat:
        seat.type(f"autoplay {autoplay}")
        assert seat.game.options.autoplay == (autoplay == "on")
        pricer, history = seat.session.pricer, seat.game.history
        for move in ("KS-3", "KS-b", "QS-b", "KH-b"):
            assert seat.game.play(parse_move(move))
        for move in (await pricer.distance(history.state)).line:
            if not seat.game.position.is_won:
                seat.game.play(move)
        assert seat.game.position.is_won
        steps = enumerate(history.steps)
        prices = [await pricer.price(history.state_at(n), step.moves) for n, step in steps]
        assert all(price.is_exact for price in prices)
        assert (await pricer.distance(history.start)).moves == 7
        assert sum(price.extra for price in prices) == history.state.moves - 7 > 0


async def test_what_is_proven_is_not_asked_again_anywhere_on_its_line(tmp_path):
    async with HeadlessPlayer(tmp_path) as seat:
        pricer, state = seat.session.pricer, seat.game.history.state
        assert not pricer.cached(state).is_exact
        distance = await pricer.distance(state)
        assert (distance.moves, distance.is_exact) == (62, True)
        asked = len(seat.solver.requests)
        for number, move in enumerate(distance.line):
            assert (await pricer.distance(state)).moves == 62 - number
            state = replace(state, position=state.position.after(move))
        assert len(seat.solver.requests) == asked


@pytest.mark.slow
async def test_a_limit_covers_the_whole_question_and_leaves_true_ranges(tmp_path):
    async with HeadlessPlayer(tmp_path, "2") as seat:
        solver, state = CountingSolver(), seat.game.history.state
        pricer = Pricer(Analyser(seat.game, solver), solver)
        rough = await pricer.prices(state, within(300))
        assert solver.spent <= 300
        exact = await pricer.prices(state)
    assert all(price.is_exact for price in exact.values())
    assert not all(price.is_exact for price in rough.values())
    for move, price in rough.items():
        if price.extra is not None:
            assert price.at_least <= exact[move].extra <= price.at_most


@pytest.mark.slow
async def test_an_open_question_is_asked_again_only_with_more_states(tmp_path):
    async with HeadlessPlayer(tmp_path, "2", ORIGINAL) as seat:
        pricer, state = seat.session.pricer, seat.game.history.state
        first = await pricer.distance(state, within(1500))
        assert first.at_least < 69 <= first.moves and not first.is_exact
        asked = len(seat.solver.requests)
        assert await pricer.distance(state, within(1500)) == first
        assert len(seat.solver.requests) == asked
        await pricer.distance(state, within(1501))
        assert len(seat.solver.requests) == asked + 1 and seat.solver.requests[-1].known_line


@pytest.mark.slow
async def test_a_losing_move_is_exact_and_has_no_number(tmp_path):
    for seed in range(30):
        position = drawn(seed, ORIGINAL, in_beds=18, in_bouquet=1)
        async with HeadlessPlayer(tmp_path, position, ORIGINAL) as seat:
            prices = await seat.session.pricer.prices(seat.game.history.state)
        if losing := [move for move, price in prices.items() if price.loses]:
            break
    assert fewest_moves(position.after(losing[0]), ORIGINAL) is None
    assert (prices[losing[0]].extra, prices[losing[0]].is_exact) == (None, True)


async def test_a_loss_that_a_hint_proved_needs_no_search(tmp_path):
    async with HeadlessPlayer(tmp_path, "1", ORIGINAL) as seat:
        state = seat.game.history.state
        await seat.session.analyser.analyse(state, QUICK)
        asked = len(seat.solver.requests)
        prices = await seat.session.pricer.prices(state)
        assert len(seat.solver.requests) == asked
    for price in prices.values():
        assert (price.after.verdict, price.loses, price.is_exact) == (Verdict.LOST, False, True)


async def test_an_illegal_step_is_refused(tmp_path):
    async with HeadlessPlayer(tmp_path) as seat:
        with pytest.raises(InputError, match="not a legal move"):
            await seat.session.pricer.price(seat.game.history.state, [parse_move("KH-f")])


@pytest.mark.slow
async def test_it_works_through_a_process_within_a_hosts_limits(tmp_path):
    client = LimitedClient(ProcessClient(), seconds=600, megabytes=64)
    async with HeadlessPlayer(tmp_path) as seat:
        try:
            distance = await Pricer(seat.session.analyser, client).distance(seat.game.history.state)
        finally:
            await client.close()
    assert (distance.moves, distance.is_exact) == (62, True)

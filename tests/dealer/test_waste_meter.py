"""How far a win is from perfect, and what the table says of it."""

import pytest

from flowertui.model import MASTER, VENUS
from flowertui.model.waste import ShortestWin, Waste
from flowertui.results.summaries import share_line
from flowertui.screens.review import ReviewScreen
from flowertui.solver.result import unknown
from flowertui.terminal.capabilities import Capabilities
from tests.support.cards import rows, table, winning_line
from tests.support.plain import transcript
from tests.support.sessions import HeadlessPlayer, daily_win, play
from tests.support.solvers import InlineSolver

# The king has to leave the queen, so the shortest win takes four moves.
ENDING = table(["QS KS", "KH"])
PERFECT = "KS-3 QS-f KS-f KH-f"
WASTEFUL = "KS-3 KS-4 KS-5 QS-f KS-f KH-f"


def words(seat):
    return seat.session.waste_meter.against_perfect


@pytest.mark.parametrize(
    ("shortest", "waste"),
    [
        (ShortestWin(62, 62), Waste(8, 8)),
        (ShortestWin(64, 60), Waste(6, 10)),
        (ShortestWin(75, 70), Waste(0, 0)),
        (ShortestWin(60, 62), None),
        (ShortestWin(80, 71), None),
    ],
)
def test_the_waste_of_70_moves_lies_between_the_bounds(shortest, waste):
    assert shortest.waste_of(70) == waste


@pytest.mark.parametrize(
    ("lines", "said", "is_own"),
    [
        ([WASTEFUL], "2 over a perfect 4", False),
        ([PERFECT], "Perfect! No win is shorter", True),
        (["KS-6", "undo", PERFECT], "Perfect! No win is shorter", True),
        (["rules moon", PERFECT], "Perfect! No win is shorter", True),
        (["hint", PERFECT], "A perfect game, with help", False),
        ([WASTEFUL, *["undo"] * 6, PERFECT], "Perfect, but your first win counts", False),
        ([PERFECT, "undo"], None, False),
        (["KS-3", "rules moon", "QS-f KS-f KH-f"], None, False),
        ([PERFECT, *["undo"] * 4, "rules master", "KS-f QS-f", "rules venus", "KH-f"], None, False),
    ],
)
async def test_the_words_of_a_win(home, lines, said, is_own):
    async with HeadlessPlayer(home, ENDING, solver=InlineSolver()) as seat:
        await seat.ask(*lines)
        assert (words(seat), seat.session.waste_meter.is_own_perfect_game) == (said, is_own)


async def test_the_moves_of_autoplay_count(home):
    async with HeadlessPlayer(home, ENDING, solver=InlineSolver(), autoplay=True) as seat:
        await seat.ask("KS-3")
        assert (seat.moves, seat.session.waste_meter.waste) == (4, Waste(0, 0))


@pytest.mark.slow
async def test_a_whole_game_agrees_with_an_independent_search(home):
    async with HeadlessPlayer(home, "3") as seat:
        await seat.ask(" ".join(map(str, winning_line("3", VENUS))))
        shortest = int(rows("shortest.tsv")[2]["venus"])
        assert seat.session.store.played()[0].shortest_win == ShortestWin(shortest, shortest)


async def test_a_line_that_takes_cards_back_is_measured(home):
    async with HeadlessPlayer(home, table(["JH", "QH", "KH"]), MASTER) as seat:
        await seat.ask("JH-f JH-1 KH-f QH-f QH-2 QH-f JH-f")
        assert words(seat) == "4 over a perfect 3"


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        (ShortestWin(4, 4), "2 over a perfect 4"),
        (ShortestWin(5, 3), "At least 1 over perfect"),
        (ShortestWin(6, 3), None),
    ],
)
async def test_a_reopened_win_says_only_what_is_proven_and_needs_no_search(home, stored, said):
    async with HeadlessPlayer(home, ENDING) as seat:
        await seat.ask(WASTEFUL)
        seat.session.store.set_shortest_win(seat.session.autosave.record, stored)
    async with HeadlessPlayer(home) as seat:
        await seat.ask("recent 1")
        assert (words(seat), seat.solver.requests) == (said, [])


async def test_the_figure_is_stored_though_the_player_has_dealt_again(home):
    async with HeadlessPlayer(home, ENDING, solver=InlineSolver()) as seat:
        seat.type(WASTEFUL)
        await seat.ask("deal 2")
        assert (words(seat), seat.session.store.played()[0].waste) == (None, Waste(2, 2))


async def test_nothing_is_stored_if_the_solver_never_ran(home):
    async with HeadlessPlayer(home, ENDING) as seat:
        seat.solver.answer = lambda _: unknown("the host's solvers are too busy")
        await seat.ask(WASTEFUL)
        assert seat.session.store.played()[0].shortest_win is None


@pytest.mark.parametrize(("first", "end"), [("", "streak 1, perfect"), ("hint", "streak 1")])
async def test_the_line_to_share_names_a_perfect_game_without_help(home, first, end):
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        await seat.ask(first, " ".join(daily_win()))
        assert share_line(seat.session.autosave.record, seat.session.store).endswith(end)


async def test_plain_mode_gives_the_figure_once_and_names_the_review(home):
    said = await transcript(home, f"{WASTEFUL}\nmoves\n", ENDING)
    assert said.count("2 over a perfect 4") == 1
    assert "'review'" in said


@pytest.mark.slow
@pytest.mark.parametrize("size", [(46, 19), (100, 18)])
async def test_a_perfect_game_is_celebrated_in_ascii_until_it_is_undone(start_app, size):
    player = await start_app(ENDING, size=size, capabilities=Capabilities(charset="ascii"))
    play(player.session, PERFECT)
    await player.type()
    for shown in ("* You won a perfect game *", "Level with par", "No win is shorter"):
        assert shown in player.screen
    await player.type("u")
    play(player.session, "KH-6 KH-f")
    await player.type()
    assert "1 over a perfect 4" in player.screen
    assert "perfect game" not in player.screen


@pytest.mark.slow
@pytest.mark.parametrize("keys", ["h\r" * 9, "13c\r", "h\r\r" * 5])
async def test_only_an_enter_that_is_meant_for_the_win_opens_the_review(start_app, keys):
    player = await start_app(ENDING, size=(46, 19))
    await player.type(keys)
    for _ in range(3):  # the key is held down
        player.time += 0.5
        await player.type("\r")
    assert "Enter review" in player.screen
    assert player.app.screen is player.app.game_screen
    player.time += 1
    await player.type("\r")
    assert isinstance(player.app.screen, ReviewScreen)


@pytest.mark.slow
async def test_a_click_on_the_footer_opens_the_review(start_app):
    player = await start_app(ENDING)
    await player.type("13c")
    await player.click("Enter review")
    assert isinstance(player.app.screen, ReviewScreen)


@pytest.mark.slow
async def test_enter_keeps_a_job_that_the_player_gave_it(start_app):
    player = await start_app(ENDING, keys={"undo": "enter"})
    await player.type("13c")
    assert "Enter review" not in player.screen
    player.time += 1
    await player.type("\r")
    assert not player.game.position.is_won

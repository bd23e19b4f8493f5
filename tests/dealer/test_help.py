"""When a game counts as helped."""

import pytest

from flowertui.model import ORIGINAL
from flowertui.session.commands import start_review
from tests.support.cards import table
from tests.support.sessions import HeadlessPlayer
from tests.support.stores import locked

SHORT = table(["KS QS"])


def is_helped(seat):
    return bool(seat.session.autosave.record.helped)


@pytest.mark.parametrize("moves", [[], ["ac-f"]])
async def test_help_belongs_to_the_cards_under_all_rules(home, moves):
    async with HeadlessPlayer(home) as seat:
        await seat.ask("hint")
        seat.type(*moves, "deal 3")
        assert not is_helped(seat)
    async with HeadlessPlayer(home, "3") as seat:
        assert "counts as helped" in seat.type("deal 2")
        seat.type("rules original")
        assert is_helped(seat)
    async with HeadlessPlayer(home, "2", ORIGINAL) as seat:
        assert is_helped(seat)


@pytest.mark.parametrize(
    "lines",
    [
        ["rules moon", "plan", "undo"],
        ["rules moon", "nudge", "undo", "restart"],
        ["demo", "default moon", "restart", "rules moon"],
        ["rules moon", "verdict on", "verdict off", "undo"],
        ["rescue", "deal 3"],
    ],
    ids=" ".join,
)
async def test_no_undo_or_change_of_rules_sheds_help(home, lines):
    async with HeadlessPlayer(home, SHORT) as seat:
        await seat.ask(*lines)
    async with HeadlessPlayer(home, SHORT, ORIGINAL) as seat:
        seat.type("qs-f ks-f")
        assert (seat.session.autosave.record.is_won, is_helped(seat)) == (True, True)


@pytest.mark.parametrize("asker", ["first", "second"])
async def test_help_in_another_window_counts_even_in_one_that_was_taken_over(home, asker):
    async with HeadlessPlayer(home, SHORT) as first, HeadlessPlayer(home, SHORT) as second:
        helped, winner = (first, second) if asker == "first" else (second, first)
        winner.type("qs-f")
        await helped.ask("hint")
        assert "counts as helped" in winner.type("ks-f")
        assert is_helped(winner)


async def test_help_given_while_the_store_is_locked_is_written_later(home):
    async with HeadlessPlayer(home) as seat:
        with locked(home / "games.sqlite3"):
            await seat.ask("hint")
            assert "counts as helped" in seat.type("deal 3", "deal 2")
        seat.type("deal 3")
    async with HeadlessPlayer(home, "2", ORIGINAL) as seat:
        assert is_helped(seat)


@pytest.mark.parametrize(
    ("lines", "is_help"),
    [
        (["qs-f"], True),
        (["qs-f ks-f"], False),
        (["rules moon", "qs-f ks-f"], False),
        (["qs-2", "rules master", "qs-f ks-f"], True),
        (["qs-f ks-f", "undo", "undo", "rules moon", "qs-2"], True),
    ],
)
async def test_a_review_is_help_unless_it_looks_back_on_a_win(home, lines, is_help):
    async with HeadlessPlayer(home, SHORT) as seat:
        seat.type(*lines)
        start_review(seat.session)
        seat.type("restart")
        assert is_helped(seat) == is_help


async def test_a_game_begun_earlier_takes_on_the_help_when_reopened(home):
    async with HeadlessPlayer(home) as seat:
        seat.type("ac-f", "deal 2")
        await seat.ask("hint")
        seat.type("recent 1")
        assert (seat.game.history.state.moves, is_helped(seat)) == (1, True)


async def test_a_stored_win_never_changes_but_later_help_sticks(home):
    async with HeadlessPlayer(home, SHORT) as seat:
        seat.type("qs-f ks-f", "undo")
        await seat.ask("hint")
        seat.type("redo", "restart")
        assert is_helped(seat)
        assert [(r.is_won, bool(r.helped)) for r in seat.session.store.played()] == [(True, False)]


async def test_a_deal_that_was_only_asked_about_is_not_resumed(home):
    async with HeadlessPlayer(home) as seat:
        await seat.ask("hint")
        seat.type("deal 3")
        assert [record.deal for record in seat.session.store.unfinished(None, None)] == ["3"]
        assert seat.session.store.played() == []


@pytest.mark.slow
async def test_a_verdict_left_on_warns_before_it_counts(start_app):
    player = await start_app()
    await player.type("v:deal 3\r")
    assert "will count as helped once you move. v stops it" in " ".join(player.screen.split())
    assert ("winnable" in player.status, is_helped(player)) == (False, False)
    await player.type(":clock\rv:ah-f\r")
    assert (player.moves, is_helped(player)) == (1, False)
    await player.type("v:deal 4\r:ad-f\r")
    assert ("winnable" in player.status, is_helped(player)) == (True, True)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (46, 19)])
async def test_the_warning_comes_at_the_start_too(start_app, size):
    player = await start_app(live_verdict=True, size=size)
    assert ("will count as help" in player.screen, is_helped(player)) == (True, False)
    await player.type("h")
    assert ("winnable" in player.status, is_helped(player)) == (True, True)

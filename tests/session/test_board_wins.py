"""Which wins on a host's board may be opened, and what that costs."""

import pytest

from flowertui.model import MASTER
from flowertui.model.messages import ReviewWanted
from tests.results.test_leaderboard import TOMORROW, WIN, join
from tests.support.boards import YESTERDAY, add_win, is_helped
from tests.support.sessions import TODAY, HeadlessPlayer, daily_win


@pytest.mark.parametrize(
    ("win", "typed", "why"),
    [
        ({"day": TODAY}, "Iris", "Win under Master's first, or wait a day"),
        ({"shares_wins": None}, "Iris yesterday", "has not agreed"),
        ({"shares_wins": False}, "Iris yesterday anyway", "has not agreed"),
        ({"code": ""}, "Iris yesterday", "moves were not kept"),
        ({"code": "fg1-nonsense"}, "Iris yesterday", "moves are damaged"),
        ({}, "Iris", "Today has no such win"),
        ({}, "Iris yesterday moon", "Yesterday has no such win"),
        ({}, "Iris soon", "is not a day"),
        ({}, "Ivy", "does not start with a name"),
        ({}, "", "Say whose win"),
    ],
)
async def test_a_win_that_cannot_be_opened_gets_one_line_and_costs_nothing(home, win, typed, why):
    add_win(home, "Iris", **({"day": YESTERDAY} | win))
    async with HeadlessPlayer(home) as seat:
        join(seat.session, home)
        said = seat.type(f"watch {typed}")
        assert why in said and "\n" not in said
        assert not seat.session.shared.visit
        assert not any(is_helped(seat.session, day) for day in (TODAY, YESTERDAY))


async def test_a_name_may_have_spaces_and_look_like_a_day_and_a_ban_closes_its_wins(home):
    add_win(home, "Iris", YESTERDAY)
    other = add_win(home, "Iris 24", YESTERDAY)
    add_win(home, "Iris 24", YESTERDAY, rules="moon")
    async with HeadlessPlayer(home) as seat:
        join(seat.session, home, player=None)
        assert seat.type("watch iris 24 24") == "Add the rules: master or moon"
        seat.type("watch IRIS 24 master 24")
        assert seat.session.shared.visit.title == "Iris 24's win"
        other.set_banned(True)
        assert "no such win" in seat.type("watch Iris 24 24 master")


async def test_a_win_under_other_or_changed_rules_opens_nothing_until_the_day_is_over(home):
    add_win(home, "Iris", rules="moon")
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        join(seat.session, home)
        seat.type(*WIN, "restart", "rules moon", WIN[0], "rules master", *WIN[1:])
        assert seat.game.position.is_won
        assert "Win under Moon first" in seat.type("watch Iris")
        seat.today = TOMORROW
        assert seat.type("watch Iris yesterday") == "" and seat.session.shared.visit


async def test_todays_win_warns_and_then_counts_against_later_games_only(home):
    add_win(home, "Iris")
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", *WIN)
        assert "will not be ranked" in seat.type("watch Iris")
        assert not is_helped(seat.session, TODAY)
        seat.type("watch Iris anyway")
        assert is_helped(seat.session, TODAY) and not seat.session.autosave.record.helped
        assert len(board.standings(TODAY)) == 2
        assert seat.type("watch Iris") == ""  # there is nothing more to lose
        assert "had help" in seat.type("restart", *WIN)


async def test_an_unfinished_game_of_a_past_day_gets_a_warning(home):
    add_win(home, "Iris", YESTERDAY)
    async with HeadlessPlayer(home, "20261224", MASTER) as seat:
        join(seat.session, home)
        assert "unfinished game" in seat.type(daily_win(YESTERDAY)[0], "watch Iris yesterday")
        seat.type("watch Iris yesterday anyway")
        assert seat.session.autosave.record.helped


async def test_ones_own_win_is_no_help_and_needs_no_consent(home):
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        join(seat.session, home)
        seat.type("name Rose", "show-wins off", *WIN, "undo", "deal 3")
        notices = []
        seat.session.messages.listen(notices.append)
        seat.type("watch Rose")
        assert ReviewWanted() in notices
        assert len(seat.game.history.steps) == len(WIN)
        assert not is_helped(seat.session, TODAY)

import sqlite3

import pytest

from flowertui.model import parse_card
from tests.support.cards import table


async def test_a_game_resumes_exactly(sit):
    first = await sit()
    first.time = 125
    await first.press("ifjf1j:rules moon\r3fcu")
    await first.leave_table()
    again = await sit()
    assert "Resumed. The last move was A♥ to the foundation" in again.screen
    assert again.game.history.state == first.game.history.state
    assert again.game.history.steps == first.game.history.steps
    assert again.game.position.slots[12] == parse_card("AC")
    assert (again.session.clock.seconds, again.game.can_redo) == (125, True)


async def test_the_way_back_from_a_rescue_is_saved_too(sit):
    first = await sit()
    await first.press("1f3f")
    first.game.rewind(0)
    again = await sit()
    await again.press("U")
    assert again.moves == 2


@pytest.mark.parametrize(
    ("deal", "rules", "found"),
    [
        (None, None, ("3", 1)),
        ("2", None, ("2", 2)),
        (None, "original", ("2", 2)),
        ("2", "moon", ("2", 2)),
        ("2", "master", ("2", 0)),
        ("4", None, ("4", 0)),
    ],
)
async def test_the_latest_unfinished_game_that_matches_resumes(sit, deal, rules, found):
    await (await sit("2", "original")).press("1f3f:rules moon\r")
    await (await sit("3")).press(":ah-f\r")
    await (await sit(table(["KS"]))).press("c")
    player = await sit(deal, rules)
    assert (player.game.history.deal.id, player.moves) == found


async def test_new_begins_again_and_keeps_the_old_game(sit):
    await (await sit()).press("1f")
    player = await sit(new=True)
    assert player.moves == 0
    await player.press(":recent 1\r")
    assert player.moves == 1


async def test_two_copies_keep_their_own_games(sit):
    one, other = await sit("2"), await sit("2", new=True)
    await one.press("1f")
    await other.press("3fif")
    await one.press("jfif")
    assert sorted(record.moves for record in one.session.store.recent()) == [2, 3]


async def test_the_newer_copy_takes_a_game_over(sit):
    old = await sit()
    await old.press("1f")
    new = await sit()
    await new.press("3f")
    await old.press("ifjf")
    assert "Not saving" in old.status
    await old.press("\x1b")
    assert "Another flowertui has taken this game over" in old.screen
    await old.press("n")
    assert "It is not saved" in old.screen
    await old.press("y")
    assert "is kept" not in old.screen
    await old.leave_table()
    await new.press("if")
    assert "Not saving" not in new.status
    assert [record.steps for record in new.session.store.recent()] == ["AC-f AH-f AD-f"]


async def test_a_deal_that_another_copy_only_looked_at_is_still_saved(sit):
    first, second = await sit(), await sit(None)
    await second.press("n")
    await first.press("1f")
    assert "Not saving" not in first.status
    assert (await sit("2")).moves == 1


@pytest.mark.parametrize(
    "damage", ["steps = 'KD-f'", "steps = 'x@y'", "cursor = 9", "leap = 0", "first_rules = 'mars'"]
)
async def test_an_illegal_save_is_reported_and_left_as_it_is(sit, home, damage):
    await (await sit()).press("1f")
    connection = sqlite3.connect(home / "games.sqlite3", isolation_level=None)
    connection.execute(f"UPDATE games SET {damage}")
    before = connection.execute("SELECT * FROM games").fetchone()
    player = await sit()
    assert ("is damaged" in player.screen, player.moves) == (True, 0)
    assert connection.execute("SELECT * FROM games").fetchone() == before
    connection.close()


async def test_the_clock_stops_for_an_absent_player_a_suspension_and_a_win(sit):
    player = await sit(table(["KS QS"]))
    player.time = 10_000
    await player.press("1f\x1a")
    assert "5 min" in player.status
    await player.press("1f")
    player.time += 200
    assert player.session.clock.seconds == 300

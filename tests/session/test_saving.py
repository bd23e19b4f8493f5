"""Games are saved as they are played, and resume where they were left."""

import pytest

from flowertui.model import MOON, Deal, parse_card
from tests.support.cards import table
from tests.support.sessions import play, started_session
from tests.support.stores import query, save_game


@pytest.fixture
async def begin(home):
    """Begin a session with no screen, which stays open until the test ends."""
    sessions = []

    async def begin(*arguments, **options):
        sessions.append(await started_session(home, *arguments, **options))
        return sessions[-1]

    yield begin
    for session in sessions:
        await session.close()


def moves_made(session):
    return session.game.history.state.moves


@pytest.mark.slow
async def test_a_game_resumes_exactly(start_app):
    first = await start_app()
    first.time = 125
    await first.press("ifjf1j:rules moon\r3fcu")
    await first.close()
    again = await start_app()
    assert "Resumed. The last move was A♥ to the foundation" in again.screen
    assert again.game.history.state == first.game.history.state
    assert again.game.history.steps == first.game.history.steps
    assert again.game.position.slots[12] == parse_card("AC")
    assert (again.session.clock.seconds, again.game.can_redo) == (125, True)


async def test_the_way_back_from_a_rescue_is_saved_too(begin):
    first = await begin()
    play(first, "AC-f AH-f")
    first.game.rewind(0)
    again = await begin()
    again.game.redo()
    assert moves_made(again) == 2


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
async def test_the_latest_unfinished_game_that_matches_resumes(begin, deal, rules, found):
    first = await begin("2", "original")
    play(first, "AC-f AH-f")
    first.game.change_rules(MOON)
    second = await begin("3")
    play(second, "AH-f")
    second.switcher.start(Deal(None, table(["KS"])))
    play(second, "KS-f")
    session = await begin(deal, rules)
    assert (session.game.history.deal.id, moves_made(session)) == found


async def test_new_begins_again_and_keeps_the_old_game(begin):
    play(await begin(), "AC-f")
    session = await begin(new=True)
    assert moves_made(session) == 0
    session.switcher.reopen_recent("1")
    assert moves_made(session) == 1


async def test_two_copies_keep_their_own_games(begin):
    one = await begin("2")
    other = await begin("2", new=True)
    play(one, "AC-f")
    play(other, "AH-f AD-f")
    play(one, "AS-f AD-f")
    assert sorted(record.moves for record in one.store.recent()) == [2, 3]


@pytest.mark.slow
async def test_the_newer_copy_takes_a_game_over(start_app):
    old = await start_app()
    await old.press("1f")
    new = await start_app()
    await new.press("3f")
    await old.press("ifjf")
    assert "Not saving" in old.status
    await old.press("\x1b")
    assert "Another flowertui has taken this game over" in old.screen
    await old.press("n")
    assert "It is not saved" in old.screen
    await old.press("y")
    assert "is kept" not in old.screen
    await old.close()
    await new.press("if")
    assert "Not saving" not in new.status
    assert [record.steps for record in new.session.store.recent()] == ["AC-f AH-f AD-f"]


async def test_a_deal_that_another_copy_only_looked_at_is_still_saved(begin):
    first = await begin()
    second = await begin(None)
    second.switcher.start_random()
    play(first, "AC-f")
    assert first.autosave.is_saving
    assert moves_made(await begin("2")) == 1


@pytest.mark.parametrize(
    "damage", ["steps = 'KD-f'", "steps = 'x@y'", "cursor = 9", "leap = 0", "first_rules = 'mars'"]
)
async def test_an_illegal_save_is_reported_and_left_as_it_is(begin, home, damage):
    path = home / "games.sqlite3"
    await save_game(home, "AC-f")
    query(path, f"UPDATE games SET {damage}")
    (before,) = query(path, "SELECT * FROM games")
    session = await begin()
    assert ("is damaged" in session.messages.lines[0], moves_made(session)) == (True, 0)
    assert query(path, "SELECT * FROM games")[0] == before


@pytest.mark.slow
async def test_the_clock_stops_for_an_absent_player_a_suspension_and_a_win(start_app):
    player = await start_app(table(["KS QS"]))
    player.time = 10_000
    await player.press("1f\x1a")
    assert "5 min" in player.status
    await player.press("1f")
    player.time += 200
    assert player.session.clock.seconds == 300

"""The day's board, shared by players who come over SSH."""

from datetime import date

import pytest

from tests.support.servers import new_key
from tests.support.sessions import daily_win

pytestmark = pytest.mark.slow


async def test_over_ssh(server):
    rose, poppy, today = new_key(), new_key(), date.today()
    answer = await server.plain(rose, "name Rose", "default master", "daily", *daily_win(today))
    if date.today() != today:
        pytest.skip("midnight came")
    assert "That is place 1 of 1 today" in answer
    assert "Another player is called rose" in await server.plain(poppy, "name rose")
    answer = await server.plain(None, "name Poppy", "board")
    assert "Guests are not ranked" in answer
    assert "   1.  52 moves" in answer

    client = await server.start_app(poppy)
    client.send(":board\r")
    await client.expect(r"(?s)Daily.*Master's.*Rose.*choose a name")
    client.send("nPoppy\r")
    await client.expect("On the day's board you are Poppy")
    await client.quit()

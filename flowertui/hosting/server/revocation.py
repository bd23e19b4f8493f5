"""This module ends the games of keys that have been taken off the list."""

import asyncio
import logging

from flowertui.hosting.server.connection import Connection, ConnectionLimiter
from flowertui.hosting.server.keys import AuthorizedKeys
from flowertui.model import InputError

log = logging.getLogger(__name__)
CHECK_INTERVAL_SECONDS = 10.0
# A list that is cut off between two lines looks whole, so a key must stay missing for this many
# checks. That leaves a writer 40 s to finish, and still ends a game within a minute.
_CHECKS_BEFORE_ENDING = 5
_REVOKED = "Your key is no longer on this host's list"


async def end_revoked_games(limiter: ConnectionLimiter, authorized: AuthorizedKeys) -> None:
    """Check the list for as long as the server runs. One that is not whole counts for nothing."""
    misses: dict[Connection, int] = {}
    last_fault = None
    while True:
        await asyncio.sleep(CHECK_INTERVAL_SECONDS)
        playing = [each for each in limiter.connections if each.is_playing]
        try:
            unlisted = await asyncio.to_thread(_unlisted, playing, authorized) if playing else []
        except InputError as error:
            if str(error) != last_fault:
                log.warning("no game is ended: %s", error)
            last_fault = str(error)
            continue
        last_fault = None
        misses = {each: misses.get(each, 0) + 1 for each in unlisted}
        for connection, count in misses.items():
            if count >= _CHECKS_BEFORE_ENDING:
                connection.end_game(_REVOKED)


def _unlisted(playing: list[Connection], authorized: AuthorizedKeys) -> list[Connection]:
    keys = authorized.whole_list()
    return [each for each in playing if not each.is_listed_in(keys)]

"""A host's folder from the release."""

import re
import stat
import subprocess
from datetime import date

import asyncssh
import pytest

from flowertui.storage.leaderboard import Leaderboard
from tests.support.cards import DATA

pytestmark = pytest.mark.slow

SAMPLE = DATA / "host-f77e89e"


def unpack_sample(folder):
    folder.mkdir(parents=True)
    subprocess.run(["tar", "-C", folder, "-xzf", SAMPLE / "host.tar.gz"], check=True)


async def test_the_releases_folder_opens_whole(serve, home):
    unpack_sample(home / "host")
    (home / "host/host_key").chmod(0o644)  # as after a copy that kept no modes
    server, rose = serve(), asyncssh.read_private_key(SAMPLE / "player_key")
    assert "Host key: SHA256:esYLlgdMQ3V5CY9+qfIc8nKm4M9SBFDzNKmEHzIEAnM" in server.greeting
    assert stat.S_IMODE((server.folder / "host_key").stat().st_mode) == 0o600

    answer = await server.plain(rose, "recent", "name Rose", "learn", "leave", "puzzle")
    assert "Deal 2, Flower Moon Garden, Moves 1" in answer
    assert "The last move was ace of hearts" in answer  # in words, as she had set
    assert "Deal 20261229, Master's, won in 52 moves" in answer
    assert "On the day's board you are Rose" in answer
    assert re.search(r"Lesson 4, .*Part 2 of", answer)
    assert "Puzzle 1, Original Flower Garden, Moves 1" in answer
    assert "key is new" not in answer
    assert not (server.folder / "errors.log").read_text()

    board = Leaderboard(server.folder / "board.sqlite3", rose.get_fingerprint())
    rows = [(row.name, row.moves, row.is_own) for row in board.standings(date(2026, 12, 29))]
    assert rows == [("R\u043ese", 52, False), ("Rose", 52, True)]

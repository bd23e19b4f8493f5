"""A host's folder: one from the release, and the manual's way to back one up."""

import re
import stat
import subprocess
from datetime import date

import asyncssh
import pytest

from flowertui.storage.leaderboard import Leaderboard
from tests.support.cards import DATA
from tests.test_docs import page

pytestmark = pytest.mark.slow

SAMPLE = DATA / "host-f77e89e"


def unpack_sample(folder):
    folder.mkdir(parents=True)
    subprocess.run(["tar", "-C", folder, "-xzf", SAMPLE / "host.tar.gz"], check=True)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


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


def test_the_manuals_backup_restores_everything_through_systemds_link(home):
    real, link = home / "private/flowertui", home / "flowertui"
    unpack_sample(real)
    link.symlink_to("private/flowertui")
    before = contents(real)
    backup, restore = (
        recipe.replace("/var/lib/", f"{home}/").replace("/root/", f"{home}/")
        for recipe in re.findall(r"```sh\n([^`]*\btar -C[^`]*)```", page("hosting"))
    )
    subprocess.run(["sh", "-ec", backup], check=True)
    assert stat.S_IMODE((home / "flowertui.tar.gz").stat().st_mode) == 0o600
    (real / "host_key").unlink()
    (real / "board.sqlite3-journal").write_text("stale")
    subprocess.run(["sh", "-ec", restore], check=True)
    assert link.is_symlink()
    assert contents(real) == before

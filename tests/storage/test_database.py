import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from flowertui.session.statistics import tallies
from flowertui.storage.database import FORMAT_VERSION
from flowertui.storage.games import GameStore
from flowertui.storage.settings import SettingsFile
from tests.support.cards import DATA
from tests.support.terminal import FLOWERTUI

FROZEN = DATA / "format-1"


@pytest.fixture
def path(home):
    return shutil.copy(FROZEN / "games.sqlite3", home / "games.sqlite3")


def test_there_is_a_frozen_sample_of_each_format_version():
    assert all((DATA / f"format-{n}").is_dir() for n in range(1, FORMAT_VERSION + 1))


async def test_games_and_statistics_of_format_1_open_whole(sit, path):
    player = await sit(None)
    history = player.game.history
    assert (history.deal.id, player.game.rules.id, player.moves) == ("2", "moon", 3)
    assert (len(history.steps), history.cursor, history.leap) == (6, 4, 6)
    assert (str(player.game.position.slots[12]), player.session.clock.seconds) == ("AC", 75)
    assert [r.replay().state.moves for r in player.session.store.recent()] == [3, 2, 85, 69]
    venus = tallies(player.session.store.played())["venus"]
    assert (venus.won, venus.won_with_help, venus.easy, venus.rules_changed) == (
        1,
        1,
        (1, 1),
        (1, 0),
    )


def test_settings_of_format_1_open_whole():
    settings, problems = SettingsFile(FROZEN / "config.toml").load()
    defaults = type(settings)()
    assert problems == []
    assert len([n for n, value in vars(settings).items() if value != getattr(defaults, n)]) == 14


@pytest.mark.parametrize("damage", ["not a database", "cut short", "scribbled on", "no table"])
def test_a_damaged_store_is_set_aside_and_the_player_told_where(path, damage):
    data = path.read_bytes()
    if damage == "no table":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("DROP TABLE games")
    else:
        scribbled = data[:4096] + b"\xff" * 64 + data[4160:]
        path.write_bytes(
            {"cut short": data[:5000], "scribbled on": scribbled}.get(damage, b"x" * 999)
        )
    data = path.read_bytes()
    with closing(GameStore(path)) as store:
        (aside,) = path.parent.glob("*.damaged-????????-1")
        assert str(aside) in store.notice
        assert (aside.read_bytes(), store.is_lasting, store.played()) == (data, True, [])


async def test_no_damage_raises(sit, path):
    data, dice = path.read_bytes(), random.Random(5)
    used = [n for n, byte in enumerate(data) if byte]
    for _ in range(80):
        damaged = bytearray(data)
        for at in dice.sample(used, 3):
            damaged[at] = dice.randrange(256)
        path.write_bytes(damaged)
        player = await sit(None)
        player.press(":recent 2\r:stats\r")
        assert "Statistics" in player.screen
        player.press("\x1b")
        await player.leave_table()


async def test_a_store_from_a_newer_version_is_left_untouched(sit, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = path.read_bytes()
    player = await sit()
    player.press("1f")
    assert "from a newer flowertui" in player.session.store.notice
    assert ("Not saving" in player.status, player.moves) == (True, 1)
    await player.leave_table()
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_in_a_read_only_folder_the_game_resumes_and_plays_on(home, path):
    command = [*FLOWERTUI, "--plain"]
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root can write anywhere, and setpriv is not here to take that away")
        command[:0] = ["setpriv", "--bounding-set=-dac_override"]
    path.chmod(0o444)
    home.chmod(0o555)
    run = subprocess.run(command, input="ah-f\nautoplay on\n", capture_output=True, text=True)
    home.chmod(0o755)
    assert (run.returncode, run.stderr) == (0, "")
    assert "Not saving: cannot write to" in run.stdout
    assert "Not saving this setting" in run.stdout
    assert "Moves 4" in run.stdout

"""The fixtures and the set-up that all tests share."""

import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.player import Player, share_parsed_css
from tests.support.terminal import FLOWERTUI, Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
share_parsed_css()


def pytest_collection_finish():
    """Collect garbage seldom. At Python's own pace, it takes a quarter of a screen test's time."""
    gc.freeze()  # the modules, which live for ever
    gc.set_threshold(200_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real player's files."""
    monkeypatch.setenv("FLOWERTUI_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
async def start_app(home):
    """Start the app with no terminal, and return its `Player`. Each call starts another."""
    players = []

    async def start_app(*arguments, **options):
        players.append(await Player.start(home, *arguments, **options))
        return players[-1]

    yield start_app
    for player in players:
        await player.close()


@pytest.fixture
def launch(home):
    """Start the installed game in a pseudo-terminal. Its solver is bounded by states alone."""
    (home / "config.toml").write_text('solver = "--states 2000000 --time 3600"\n')
    terminals = []

    def launch(arguments="", *, command=FLOWERTUI, ready=r"Moves \d+", **options):
        terminals.append(Terminal([*command, *arguments.split()], home, **options))
        terminals[-1].expect(ready)
        return terminals[-1]

    yield launch
    for terminal in terminals:
        terminal.__exit__()


@pytest.fixture
def presets(home, tmp_path, monkeypatch):
    """An empty folder for the user's presets, and a scratch folder to run in."""
    monkeypatch.setenv("FLOWERTUI_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "home" / "presets"
    folder.mkdir(parents=True)
    return folder

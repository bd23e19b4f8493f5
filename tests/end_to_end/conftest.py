import pytest

from tests.support.endings import moves_before_the_end
from tests.support.terminal import run


@pytest.fixture
def ending(home):
    """Saves a game of deal 2 that is a few moves from its win, for the next launch to resume."""
    assert run("--plain --deal 2", "\n".join(moves_before_the_end())).returncode == 0

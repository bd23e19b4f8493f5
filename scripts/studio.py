"""Runs the installed game in a pseudo-terminal, for pictures of it."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

import pyte

from scripts.rendering import DimmingScreen, render
from tests.support.terminal import FLOWERTUI, Terminal

# The solver is bounded by states, so that a busy machine gets the same hints.
_CONFIG = 'animation = "off"\nsolver = "--states 2000000 --time 3600"\n'
_SETTLING_SECONDS = 0.3


class Studio(Terminal):
    """A studio is a true-colour terminal that can take pictures of its screen."""

    def __init__(self, arguments, home, size):
        super().__init__([*FLOWERTUI, *arguments.split()], home, size, COLORTERM="truecolor")
        self.screen = DimmingScreen(*size)
        self._stream = pyte.ByteStream(self.screen)

    def picture(self, pattern, settling_seconds=_SETTLING_SECONDS):
        """The screen once it matches `pattern`, and the rest of that update has come."""
        self.expect(pattern)
        self.drain(settling_seconds)
        return render(self.screen)


@contextmanager
def studio(arguments, size, config=""):
    """Start the game as a new player, and yield its studio once the table is dealt."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "config.toml").write_text(_CONFIG + config)
        with Studio(arguments, home, size) as game:
            game.expect(r"Moves 0\b")
            yield game

"""Deal 2 under Venus's rules, for tests that need a win but not a whole game."""

from flowertui.model import VENUS
from tests.support.cards import winning_line

MOVES_LEFT = 6


def moves_before_the_end():
    """The moves, as they are typed, that leave the game `MOVES_LEFT` moves from its win."""
    return [str(move) for move in winning_line("2", VENUS)[:-MOVES_LEFT]]

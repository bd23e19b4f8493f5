"""The last pass over a winning line."""

from flowertui.model import Position, Rules
from flowertui.solver._game import Play


def shorten(position: Position, rules: Rules, line: list[Play]) -> list[Play]:
    return line

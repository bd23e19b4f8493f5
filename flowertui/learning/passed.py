"""This module tells a restore which puzzles a player has left behind."""

from flowertui.learning.course import parse_puzzle_id
from flowertui.learning.puzzles import LEVELS
from flowertui.model import InputError
from flowertui.storage.progress import Ladder, Progress


def is_passed(progress: Progress, puzzle_id: str) -> bool:
    """Return whether the player's ladder has gone past that puzzle."""
    try:
        puzzle = parse_puzzle_id(puzzle_id)
    except InputError:
        return False
    earlier_in_level = (puzzle.number - 1) // len(LEVELS)
    ladder = progress.ladders.get(puzzle.rules.id, Ladder())
    return earlier_in_level < ladder.passed.get(puzzle.level, 0)

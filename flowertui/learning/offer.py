"""This module decides whether to offer the lessons to a newcomer."""

from flowertui.storage.games import GameStore
from flowertui.storage.progress import peek_at_progress

# The lessons of the Venus course. Their names are repeated here, because laying out the lessons
# would delay the first screen.
LESSON_NAMES = ("moving", "bouquet", "waste", "slots", "knots")


def should_offer_lessons(store: GameStore) -> bool:
    """Return whether the player has made no move in any game, and has not done the Venus course."""
    if store.has_played():
        return False
    return not set(LESSON_NAMES).issubset(peek_at_progress().lessons_done)

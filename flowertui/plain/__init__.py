"""The game as lines of text, for screen readers, dumb terminals and pipes."""

from flowertui.plain.game import manner, play

__all__ = ["manner", "play"]

"""The game as lines of text, for screen readers, dumb terminals and pipes."""

from flowertui.plain.repl import manner, play

__all__ = ["manner", "play"]

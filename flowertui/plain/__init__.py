"""The game as lines of text, for screen readers, dumb terminals and pipes."""

from flowertui.plain.repl import interface_style, play

__all__ = ["interface_style", "play"]

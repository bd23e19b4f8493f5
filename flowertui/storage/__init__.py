"""This package reads and writes all that is kept on disk: games, settings, progress and faces."""

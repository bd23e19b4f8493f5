"""Lessons and puzzles. They are played on a table of their own, beside the game in progress."""

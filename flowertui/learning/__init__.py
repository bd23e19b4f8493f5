"""This package holds the lessons and puzzles. They leave the game in progress untouched."""

"""This package recovers the games from a damaged store."""

"""Everything kept on disk: games, statistics, settings, and the player's own files."""

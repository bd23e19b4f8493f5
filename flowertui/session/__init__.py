"""One run of the game, with no screen: its saving, its settings and its commands."""

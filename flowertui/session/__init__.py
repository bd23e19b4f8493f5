"""A sitting at the table: the game, its saving, the settings and the commands. No screen."""

"""How a visit can end, as the exit status of the player's `ssh`."""

REFUSED = 2
UNSAVED = 3  # only for the server to hear, so that it does not say that the game is saved
CRASHED = 70

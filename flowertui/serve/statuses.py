"""How a visit can end, as the exit status of the player's `ssh`."""

REFUSED = 2
CRASHED = 70

"""The Dealer: the solver at the player's side. It has no screen; both interfaces share it."""

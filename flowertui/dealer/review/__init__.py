"""The review steps through a played game, and gives the Dealer's verdict on each step."""

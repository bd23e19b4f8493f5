"""The review: a game looked back on, with the Dealer's verdict on each step."""

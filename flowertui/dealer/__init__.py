"""The Dealer uses the solver to give the player hints, verdicts, rescue and reviews.

It draws nothing, so the full screen and plain mode share it.
"""

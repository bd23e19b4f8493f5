"""This package works out where the piles lie on the screen. It is geometry, and draws nothing."""

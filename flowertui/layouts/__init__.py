"""Where things lie on the screen. Plain geometry, with no public names."""

"""The search itself: states, steps, scans and the shortening of lines."""

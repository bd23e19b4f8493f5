"""One search of one position: the scans' turns, refinement, and the shortening of the line."""

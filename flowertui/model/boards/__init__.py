"""Positions as files: our text, Freecell Solver's and Solvitaire's."""

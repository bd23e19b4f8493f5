"""This package reads and writes positions as our text, Freecell Solver's and Solvitaire's JSON."""

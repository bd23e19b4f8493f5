"""This package runs the solver in worker processes, and talks to them over pipes."""

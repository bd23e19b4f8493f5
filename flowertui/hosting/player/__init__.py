"""This package runs in a hosted player's process, and in the solver pool that serves it."""

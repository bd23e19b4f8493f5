"""This package reads the solver's options and presets, and builds presets for `tune`."""

"""This package draws cards and marks as grids of coloured characters."""

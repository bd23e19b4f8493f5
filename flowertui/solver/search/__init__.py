"""This package drives the kernel for one position: turns, refinement and shortening the line."""

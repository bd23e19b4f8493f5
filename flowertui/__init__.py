"""Flower Garden patience in a terminal. `docs/api.md` lists the public names."""

__version__ = "0.1.0"

__all__ = ["__version__"]

"""The solver decides whether a position can be won, and finds the winning line.

`docs/api.md` describes its public names, and `docs/solver-internals.md` how it works.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from flowertui.solver.result import Limit, Result, Verdict

__all__ = ["Limit", "Result", "Solver", "Verdict", "configure", "solve"]

if TYPE_CHECKING:
    from flowertui.solver.api import Solver, configure, solve
else:

    def __getattr__(name):
        # The game imports this package only to talk to a worker, and must start quickly.
        if name in __all__:
            return getattr(import_module(f"{__name__}.api"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

"""The inner loop: steps, the store, the score and the scans.

Each module with a `.pxd` file beside it is compiled when the package is built, and runs as it is
where there was no compiler. Both ways must give the same numbers, which asks for a flat style:
whole numbers that fit in 63 bits and a sign, `%` only of those above zero, and columns of numbers
in place of objects. The `.pxd` gives the C type of each attribute, method and constant.
A table is assigned rather than imported, because only that makes Cython copy it into a C array.
"""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec


def is_compiled() -> bool:
    """Found out without loading the kernel, which the game's own process never needs."""
    spec = find_spec(f"{__name__}.scans")
    return spec is not None and isinstance(spec.loader, ExtensionFileLoader)

"""The kernel is the search's inner loop: move generators, the store, the score and the scans.

Each module with a `.pxd` file beside it is compiled when the package is built, and is interpreted
where there was no compiler. The `.pxd` gives the C type of each attribute, method and constant.

Both ways must give the same numbers, so the style is flat: integers fit in 64 signed bits, `%` is
used only on positive numbers, and arrays of numbers take the place of objects. A lookup table is
assigned rather than imported, because only then does Cython copy it into a C array.
"""

from importlib.machinery import ExtensionFileLoader
from importlib.util import find_spec


def is_compiled() -> bool:
    """Whether the kernel is compiled. Asking does not load it, since the game never needs it."""
    spec = find_spec(f"{__name__}.scans")
    return spec is not None and isinstance(spec.loader, ExtensionFileLoader)

"""The table, and the dialogs that open over it."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flowertui.screens import (
        calendar,
        choices,
        days_board,
        help,
        learning,
        menu,
        pause,
        picker,
        prompt,
        report,
        review,
    )

__all__ = [
    "calendar",
    "choices",
    "days_board",
    "help",
    "learning",
    "menu",
    "pause",
    "picker",
    "prompt",
    "report",
    "review",
]


def __getattr__(name: str) -> ModuleType:
    """A dialog is imported when first opened, since Textual's widgets would delay the start."""
    if name not in __all__:
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")

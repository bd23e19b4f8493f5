"""The dialogs that open over the table."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flowertui.screens.dialogs import (
        calendar,
        choices,
        help,
        leaderboard,
        menu,
        pause,
        picker,
        prompt,
        report,
    )

__all__ = [
    "calendar",
    "choices",
    "help",
    "leaderboard",
    "menu",
    "pause",
    "picker",
    "prompt",
    "report",
]


def __getattr__(name: str) -> ModuleType:
    """A dialog is imported when first opened, since Textual's widgets would delay the start."""
    if name not in __all__:
        raise AttributeError(name)
    return import_module(f"{__name__}.{name}")

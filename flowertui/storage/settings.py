"""The player's choices, kept in `config.toml`."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from flowertui.model import InputError
from flowertui.model.bouquet_order import Order
from flowertui.model.errors import quote
from flowertui.model.grades import GRADES
from flowertui.model.rules import RULE_SETS

FLOWERS = {
    "rose": "#ff87af",
    "poppy": "#ff5f5f",
    "marigold": "#ffaf00",
    "buttercup": "#ffff5f",
    "hellebore": "#afff87",
    "daisy": "#ffffff",
    "fuchsia": "#ff5fff",
    "lavender": "#d7afff",
    "violet": "#af87ff",
    "cornflower": "#5fafff",
    "forget-me-not": "#87ffff",
    "peony": "#ffd7d7",
}
CHOICES = {
    "rules": tuple(RULE_SETS),
    "difficulty": ("any", *GRADES),
    "layout": ("96l", "77", "87"),
    "table": ("dark", "light", "terminal"),
    "animation": ("auto", "full", "light", "off"),
    "sort": tuple(order.value for order in Order),
    "keyboard": ("qwerty", "azerty", "qwertz", "dvorak", "colemak"),
}
_SWITCH = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


@dataclass(frozen=True)
class Settings:
    rules: str = "venus"
    layout: str = "96l"
    laughing_flowers: bool = True
    autoplay: bool = False
    live_verdict: bool = False
    winnable_only: bool = False
    difficulty: str = "any"
    mark_needed: bool = False
    animation: str = "auto"
    table: str = "dark"
    faces: str = "classic"
    four_colours: bool = False
    flower: str = FLOWERS["rose"]
    obvious_move: bool = True
    sort: str = "dealt"
    clock: bool = True
    keyboard: str = "qwerty"
    terminal_cursor: bool = False
    words: bool = False
    solver: str = ""
    keys: Mapping[str, object] = field(default_factory=dict)  # the keymap checks these

    def changed(self, name: str, value: object) -> "Settings":
        """Raises InputError, naming the choices, unless `value` suits that setting."""
        names = [setting.name for setting in fields(self)]
        if name not in names:
            raise InputError(f"there is no setting {quote(name)}; there are {', '.join(names)}")
        checked, wanted = _check(name, type(getattr(self, name)), value)
        if checked is None:
            raise InputError(f"{name} cannot be {quote(str(value))}; choose {wanted}")
        return replace(self, **{name: checked})


def _check(name: str, kind: type, value: object) -> tuple[Any, str]:
    """The value in its proper form, or None; and what would have been right."""
    word = unicodedata.normalize("NFKC", str(value)).strip().lower()
    if kind is bool:
        return _SWITCH.get(word), "true or false"
    if name in CHOICES:
        return (word if word in CHOICES[name] else None), f"from {', '.join(CHOICES[name])}"
    if name == "flower":
        code = word if re.fullmatch("#[0-9a-f]{6}", word) else FLOWERS.get(word)
        return code, f'"#rrggbb" or from {", ".join(FLOWERS)}'
    return (value if isinstance(value, kind) else None), "text" if kind is str else "a table"


@dataclass(frozen=True)
class SettingChanged:
    """The player has changed one setting. `settings` holds them all, as they are now."""

    name: str
    settings: Settings

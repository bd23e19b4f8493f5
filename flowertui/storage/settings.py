"""The settings. Each field holds one setting's default, choices and command."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from flowertui.model.bouquet_order import Order
from flowertui.model.errors import InputError, quote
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
_SWITCH_WORDS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


class SettingInfo(NamedTuple):
    """The facts about one setting, from which its command and its row in the menu are made."""

    command: str = ""
    title: str = ""
    choices: Iterable[str] = ()  # none for a switch, or for free text
    key: str | None = None
    screen_only: bool = False
    is_colour: bool = False  # any `#rrggbb` will do, besides the choices


def _setting(default: object, *facts: Any, **named_facts: Any) -> Any:
    return field(default=default, metadata={"info": SettingInfo(*facts, **named_facts)})


@dataclass(frozen=True)
class Settings:
    """The settings are the player's choices. A field's name is its key in `config.toml`."""

    rules: str = _setting("venus", choices=RULE_SETS)
    layout: str = _setting("96l", "layout", "Layout", ("96l", "77", "87"), screen_only=True)
    laughing_flowers: bool = _setting(True, "laughing", "Laughing Flowers (face up)")
    autoplay: bool = _setting(False, "autoplay", "Safe autoplay")
    live_verdict: bool = _setting(False, "verdict", "Live verdict", key="v")
    winnable_only: bool = _setting(False, "winnable", "Winnable deals only")
    difficulty: str = _setting("any", "difficulty", "Grade of new deals", ("any", *GRADES))
    mark_needed: bool = _setting(False, "needed", "Mark next cards", key="*", screen_only=True)
    animation: str = _setting(
        "auto", "animation", "Animation", ("auto", "full", "light", "off"), screen_only=True
    )
    table: str = _setting("dark", "table", "Table", ("dark", "light", "terminal"), screen_only=True)
    faces: str = _setting("classic", "faces", "Card faces", screen_only=True)
    four_colours: bool = _setting(False, "four-colours", "Four-colour suits", screen_only=True)
    flower: str = _setting(
        FLOWERS["rose"], "flower", "Flower colour", FLOWERS, screen_only=True, is_colour=True
    )
    obvious_move: bool = _setting(True, "obvious", "Same key twice moves", screen_only=True)
    sort: str = _setting("dealt", "sort", "Sort the bouquet", [order.value for order in Order])
    clock: bool = _setting(True, "clock", "Show the clock", screen_only=True)
    keyboard: str = _setting(
        "qwerty",
        "keyboard",
        "Keyboard",
        ("qwerty", "azerty", "qwertz", "dvorak", "colemak"),
        screen_only=True,
    )
    terminal_cursor: bool = _setting(
        False, "terminal-cursor", "Terminal's own cursor", screen_only=True
    )
    words: bool = _setting(False, "words", "Cards in words (plain mode)")
    solver: str = ""
    keys: Mapping[str, object] = field(default_factory=dict)  # the keymap checks these

    def changed(self, name: str, value: object) -> "Settings":
        """A copy with one setting changed. A wrong value raises InputError, naming the choices."""
        if name not in SETTINGS:
            raise InputError(f"there is no setting {quote(name)}; there are {', '.join(SETTINGS)}")
        checked, wanted = _check(SETTINGS[name], type(getattr(self, name)), value)
        if checked is None:
            raise InputError(f"{name} cannot be {quote(str(value))}; choose {wanted}")
        return replace(self, **{name: checked})

    def shown(self, name: str) -> str:
        """The setting's value, as the player would type it."""
        value = getattr(self, name)
        if isinstance(value, bool):
            return "on" if value else "off"
        return next((flower for flower, code in FLOWERS.items() if code == value), str(value))


SETTINGS: dict[str, SettingInfo] = {
    setting.name: setting.metadata.get("info", SettingInfo()) for setting in fields(Settings)
}


class SettingChanged(NamedTuple):
    """The player has changed one setting. `settings` holds them all, as they are now."""

    name: str
    settings: Settings


def _check(info: SettingInfo, kind: type, value: object) -> tuple[Any, str]:
    """The value in its proper form, or None if it is wrong; and words for what would be right."""
    word = unicodedata.normalize("NFKC", str(value)).strip().lower()
    choices = f"from {', '.join(info.choices)}"
    if kind is bool:
        return _SWITCH_WORDS.get(word), "true or false"
    if info.is_colour:
        code = word if re.fullmatch("#[0-9a-f]{6}", word) else FLOWERS.get(word)
        return code, f'"#rrggbb" or {choices}'
    if info.choices:
        return (word if word in info.choices else None), choices
    return (value if isinstance(value, kind) else None), "text" if kind is str else "a table"

"""The player's choices, kept in `config.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from flowertui.model import InputError
from flowertui.model.bouquet_order import Order
from flowertui.model.decoding import LARGEST_FILE
from flowertui.model.errors import quote
from flowertui.model.grades import GRADES
from flowertui.model.rules import RULE_SETS
from flowertui.storage.files import file_errors, read_text
from flowertui.storage.lock import file_lock
from flowertui.storage.writing import replace_text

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
_PATIENCE = 2.0  # seconds; another copy holds the file for only a few thousandths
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


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self) -> tuple[Settings, list[str]]:
        """A wrong value costs only itself: it gets its default, and a line among the problems."""
        settings, problems = Settings(), []
        try:
            with file_errors(self.path):
                values = tomllib.loads(self._text())
        except InputError as error:
            return settings, [f"{error}. Using the default settings"]
        for name, value in values.items():
            try:
                settings = settings.changed(name, value)
            except InputError as error:
                problems.append(f"{self.path.name}: {error}")
        return settings, problems

    def save(self, name: str, value: object) -> None:
        """Changes one line of the file as it is now, so comments and others' changes survive."""
        with file_errors(self.path), file_lock(self.path, _PATIENCE):
            replace_text(self.path, _with_setting(self._text(), name, value))

    def _text(self) -> str:
        try:
            return read_text(self.path).replace("\xa0", " ")  # as pasted from a web page
        except (FileNotFoundError, NotADirectoryError):
            return ""


def _with_setting(text: str, name: str, value: object) -> str:
    """Only a text that reads back as the old settings, with this one changed, will do."""
    import tomlkit  # slow to import, and most games change no setting
    from tomlkit.exceptions import TOMLKitError

    def in_place() -> str:
        document = tomlkit.parse(text)
        document[name] = value
        return tomlkit.dumps(document)

    def at_the_top() -> str:
        """Where no table can claim the line."""
        if name not in old:
            return line + text
        document = tomlkit.parse(text)
        del document[name]
        return line + tomlkit.dumps(document)

    line = tomlkit.dumps({name: value})
    old = tomllib.loads(text, parse_float=str)  # as a float, nan would differ from itself
    for edit in (in_place, at_the_top):
        with suppress(TOMLKitError, ValueError):
            edited = edit()
            if tomllib.loads(edited, parse_float=str) == {**old, name: value}:
                break
    else:
        raise InputError(f"{name} cannot be changed without harm to the rest; edit it by hand")
    if len(edited.encode()) > LARGEST_FILE:
        raise InputError(f"it would be over {LARGEST_FILE // 1024} KB, which is too large")
    return edited

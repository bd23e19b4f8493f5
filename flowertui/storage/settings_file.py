"""Reads and writes the settings in `config.toml`."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from flowertui.model import InputError
from flowertui.model.decoding import MAX_FILE_BYTES
from flowertui.model.errors import printable
from flowertui.model.toml import parse_toml
from flowertui.storage.files import file_errors, read_text
from flowertui.storage.lock import file_lock
from flowertui.storage.settings import SETTINGS, Settings
from flowertui.storage.writing import replace_text

_LOCK_TIMEOUT_SECONDS = 2.0  # another copy holds the file for only a few milliseconds
# In `[keys]` a setting's command is the name of an action, so a player may write either name there.
_SETTING_NAMES = {name: name for name in SETTINGS} | {
    info.command: name for name, info in SETTINGS.items() if info.command
}
_KEY = re.compile(
    r".?|ctrl\+.*|left|right|up|down|page(up|down)|home|end|space|enter|backspace|tab|delete",
    re.IGNORECASE,
)


class SettingsFile:
    """A settings file, which the player and other running copies may also edit."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self) -> tuple[Settings, list[str]]:
        """Return the settings and a line for each problem. A wrong value gets its default."""
        settings = Settings()
        problems: list[str] = []
        try:
            with file_errors(self.path):
                values = parse_toml(self._text())
        except InputError as error:
            return settings, [f"{error}. Using the default settings"]
        for name, value in values.items():
            if isinstance(value, dict) and (misplaced := _take_settings_from(name, value)):
                problems += (f"{self.path.name}: {problem}" for problem in misplaced)
                if not value:
                    continue
            try:
                settings = settings.changed(name, value)
            except InputError as error:
                problems.append(f"{self.path.name}: {error}")
        return settings, problems

    def save(self, name: str, value: object) -> None:
        """Change one line of the file as it is now, so comments and others' changes survive."""
        with file_errors(self.path), file_lock(self.path, _LOCK_TIMEOUT_SECONDS):
            replace_text(self.path, _with_setting(self._text(), (name,), value))

    def completed_from(self, other: str) -> tuple[str, int]:
        """Return this file's text with the settings of `other` that it lacks, and their number.

        Values are only copied: nothing that `solver` names is opened. This writes no file.
        """
        with file_errors(self.path):
            text = self._text()
            missing = _missing_settings(parse_toml(text), parse_toml(other))
            if not text.strip():
                return other, len(missing)  # with its comments
            for path, value in missing.items():
                text = _with_setting(text, path, value)
            parse_toml(text)
        return text, len(missing)

    def _text(self) -> str:
        try:
            return read_text(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return ""


def _take_settings_from(heading: str, table: dict[str, object]) -> list[str]:
    """Remove the settings that were written below a table's heading, and say where each belongs."""
    problems = []
    for name, value in list(table.items()):
        if _is_setting(name, value):
            del table[name]
            setting = _SETTING_NAMES[name]
            renamed = "" if setting == name else f", as {setting}"
            problems.append(
                printable(f"the line that sets {name} belongs above [{heading}]{renamed}")
            )
    return problems


def _is_setting(name: str, value: object) -> bool:
    """Tell a setting such as `rules = "moon"` from a key for its command, `rules = "M"`."""
    if name not in _SETTING_NAMES or _KEY.fullmatch(str(value)):
        return False
    try:
        Settings().changed(_SETTING_NAMES[name], value)
    except InputError:
        return False
    return True


def _missing_settings(
    ours: dict[str, Any], theirs: dict[str, Any]
) -> dict[tuple[str, ...], object]:
    """Return the valid settings and key bindings that only `theirs` has, by their paths."""
    missing: dict[tuple[str, ...], object] = {}
    for name, value in theirs.items():
        if name not in ours and name != "keys":
            with suppress(InputError):
                Settings().changed(name, value)
                missing[(name,)] = value
    our_keys, their_keys = ours.get("keys", {}), theirs.get("keys", {})
    if isinstance(our_keys, dict) and isinstance(their_keys, dict):
        taken = {key for binding in our_keys.values() for key in _keys_in(binding)}
        for action, binding in their_keys.items():
            is_free = action not in our_keys and taken.isdisjoint(_keys_in(binding))
            if is_free and not _is_setting(action, binding):
                missing["keys", action] = binding
    return missing


def _keys_in(binding: object) -> list[str]:
    return [str(key) for key in (binding if isinstance(binding, list) else [binding]) if key]


def _with_setting(text: str, path: tuple[str, ...], value: object) -> str:
    """Return the TOML `text` with one value changed or added. `path` ends with its name."""
    import tomlkit  # slow to import, and most games change no setting

    parse_toml(text)  # a file that `load` refuses is never written to, and gets the same message
    # Without a final line end, tomlkit may join the new line onto the last.
    document = tomlkit.parse(text.removesuffix("\n") + "\n" if text else "")
    table: Any = document
    for heading in path[:-1]:
        table = table.setdefault(heading, {})
    table[path[-1]] = value
    edited = tomlkit.dumps(document)
    if len(edited.encode()) > MAX_FILE_BYTES:
        raise InputError(f"it would be over {MAX_FILE_BYTES // 1024} KB, which is too large")
    return edited

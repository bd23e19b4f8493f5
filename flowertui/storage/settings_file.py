"""Reads and writes the settings in `config.toml`."""

import re
from pathlib import Path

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
            replace_text(self.path, _with_setting(self._text(), name, value))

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


def _with_setting(text: str, name: str, value: object) -> str:
    """Return the TOML `text` with one setting changed or added."""
    import tomlkit  # slow to import, and most games change no setting

    parse_toml(text)  # a file that `load` refuses is never written to, and gets the same message
    # Without a final line end, tomlkit may join the new line onto the last.
    document = tomlkit.parse(text.removesuffix("\n") + "\n" if text else "")
    document[name] = value
    edited = tomlkit.dumps(document)
    if len(edited.encode()) > MAX_FILE_BYTES:
        raise InputError(f"it would be over {MAX_FILE_BYTES // 1024} KB, which is too large")
    return edited

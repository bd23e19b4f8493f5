"""Reading and writing `config.toml`."""

import tomllib
from contextlib import suppress
from pathlib import Path

from flowertui.model import InputError
from flowertui.model.decoding import LARGEST_FILE
from flowertui.storage.files import file_errors, read_text
from flowertui.storage.lock import file_lock
from flowertui.storage.settings import Settings
from flowertui.storage.writing import replace_text

_PATIENCE = 2.0  # seconds; another copy holds the file for only a few thousandths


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

"""Messages that could not be printed on exit because the terminal was gone.

They wait in a file, and the next run prints them.
"""

from contextlib import suppress
from pathlib import Path

from flowertui.storage.paths import data_folder
from flowertui.storage.record import MAX_HISTORY_LENGTH


def append_note(lines: list[str]) -> None:
    """Append `lines` to the file, if it can be written."""
    with suppress(OSError), _path().open("a", encoding="utf-8", errors="replace") as file:
        file.writelines(f"{line}\n" for line in lines)


def read_note() -> list[str]:
    """Return the lines that earlier runs left."""
    with suppress(OSError), _path().open(encoding="utf-8", errors="replace") as file:
        return file.read(10 * MAX_HISTORY_LENGTH).splitlines()
    return []


def remove_note() -> None:
    with suppress(OSError):
        _path().unlink()


def _path() -> Path:
    return data_folder() / "unsaved.txt"

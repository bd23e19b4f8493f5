"""Finds sets of card faces by name."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from flowertui.model.errors import InputError, quote
from flowertui.storage.files import file_errors, read_text
from flowertui.storage.paths import faces_folder

T = TypeVar("T")


class FaceFiles(Generic[T]):
    """The face files that ship with the game, and the player's own, which take precedence.

    `parse` turns a file's text into a face. It is passed in because storage cannot import widgets.
    """

    def __init__(self, shipped: Path, parse: Callable[[str], T]) -> None:
        self._shipped, self._parse = shipped, parse

    def names(self) -> list[str]:
        return list(self._files())

    def load(self, name: str) -> T:
        files = self._files()
        if name not in files:
            raise InputError(
                f"no faces are called {quote(name)}; choose from {', '.join(files)},"
                f" or add your own to {faces_folder()}"
            )
        return self._read(files[name])

    def default(self) -> T:
        """Return the shipped classic faces, even if the player has a file of that name."""
        return self._read(self._shipped / "classic.toml")

    def _read(self, path: Path) -> T:
        with file_errors(path):
            return self._parse(read_text(path))

    def _files(self) -> dict[str, Path]:
        files: dict[str, Path] = {}
        for folder in (self._shipped, faces_folder()):
            with suppress(OSError):
                files |= {path.stem: path for path in sorted(folder.glob("*.toml"))}
        return files

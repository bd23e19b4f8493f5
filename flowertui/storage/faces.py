"""Finding face sets by name: the player's own first, then those that ship."""

from contextlib import suppress
from pathlib import Path

from flowertui.model import InputError
from flowertui.model.errors import quote
from flowertui.storage.files import blame, read_text
from flowertui.storage.paths import faces_folder
from flowertui.widgets.art.face import SHIPPED_FACES, Face, parse_face


def face_names() -> list[str]:
    return list(_face_files())


def load_face(name: str) -> Face:
    files = _face_files()
    if name not in files:
        raise InputError(
            f"no faces are called {quote(name)}; choose from {', '.join(files)},"
            f" or add your own to {faces_folder()}"
        )
    return _read(files[name])


def default_face() -> Face:
    return _read(SHIPPED_FACES / "classic.toml")


def _read(path: Path) -> Face:
    with blame(path):
        return parse_face(read_text(path))


def _face_files() -> dict[str, Path]:
    files: dict[str, Path] = {}
    for folder in (SHIPPED_FACES, faces_folder()):
        with suppress(OSError):
            files |= {path.stem: path for path in sorted(folder.glob("*.toml"))}
    return files

"""Finds a place for each face and preset of a backup, without replacing any of the player's."""

import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from flowertui.storage.files import file_errors

_TAG_LENGTH = 6


def places_for(files: Mapping[str, bytes], config_folder: Path) -> dict[str, Path]:
    """Return a free path for each file that the player lacks, by its name in the backup.

    If its own name is taken, it gets a tag made from its content. The tag is the same on every
    computer, so a file that travels back and forth is recognised, and is not copied again.
    """
    places: dict[str, Path] = {}
    planned: dict[Path, bytes] = {}

    def holds(path: Path, content: bytes) -> bool:
        if path in planned:
            return planned[path] == content
        return path.is_file() and path.read_bytes() == content

    for name, content in sorted(files.items(), key=lambda file: (len(file[0]), file[0])):
        path = config_folder / name
        tag = f"-{sha256(content).hexdigest()[:_TAG_LENGTH]}"
        with file_errors(path):
            stem = path.stem.removesuffix(tag) or path.stem
            if any(holds(path.with_stem(each), content) for each in (stem, stem + tag)):
                continue
            while (path in planned or os.path.lexists(path)) and not holds(path, content):
                path = path.with_stem(path.stem + tag)
            if not holds(path, content):
                places[name], planned[path] = path, content
    return places

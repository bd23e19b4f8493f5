"""Writing files so that a failure cannot tear them."""

import errno
import os
import shutil
from pathlib import Path


def replace_text(path: Path, text: str) -> None:
    path = path.resolve()  # a link into someone's dotfiles stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    try:
        temporary.write_text(text, encoding="utf-8")
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def create_text(path: Path, text: str) -> None:
    """Never overwrites a file, and leaves none unless it is whole."""
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink(missing_ok=True)
        raise

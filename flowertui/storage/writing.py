"""Writes files so that a failure never leaves half of one."""

import errno
import os
import shutil
from pathlib import Path


def replace_text(path: Path, text: str) -> None:
    """Write a file atomically, keeping its permissions. A read-only file is refused."""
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
    """Write a new file. Never overwrite one, and leave none behind if the write fails."""
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink(missing_ok=True)
        raise

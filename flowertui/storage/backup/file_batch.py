"""Changes several files so that a failure leaves all of them as they were."""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from flowertui.model import InputError
from flowertui.storage.backup.new_file import publish
from flowertui.storage.files import file_errors

_DRAFT_MARK = "restoring-"


def clear_drafts(folder: Path) -> None:
    """Remove the drafts that a killed restore left in a folder."""
    with suppress(OSError):
        if not folder.is_symlink():
            for draft in folder.glob(f".*.{_DRAFT_MARK}???"):
                draft.unlink()


def refuse_link(path: Path) -> None:
    if path.is_symlink():
        raise InputError(f"{path} is a link, and a restore writes through no link")


class FileBatch:
    """A set of files to write. Whatever needs room on the disk is done before any is replaced.

    Leaving its `with` block by an exception undoes the whole batch, even after `apply`.
    """

    def __init__(self) -> None:
        self._staged: list[tuple[Path, Path, Path | None]] = []  # target, draft, copy of the old
        self._drafts: list[Path] = []
        self._undo: list[Callable[[], object]] = []
        self._new_folders: list[Path] = []

    def __enter__(self) -> "FileBatch":
        return self

    def __exit__(self, error: object, *_: object) -> None:
        steps = list(reversed(self._undo)) if error else []
        steps += [draft.unlink for draft in self._drafts]
        if error:
            steps += [folder.rmdir for folder in self._new_folders]
        for step in steps:
            with suppress(OSError):
                step()

    def stage(self, path: Path, content: bytes) -> None:
        """Get ready to create or replace a file. Raises InputError if that cannot be done."""
        refuse_link(path)
        with file_errors(path):
            if not path.parent.exists():
                path.parent.mkdir(parents=True)
                self._new_folders.append(path.parent)
            draft, old = self._draft(path, "new", content), None
            if path.exists():
                if not os.access(path, os.W_OK):
                    raise PermissionError(errno.EACCES, "it is read-only")
                old = self._draft(path, "old", path.read_bytes())
                shutil.copymode(path, draft)
                shutil.copystat(path, old)
        self._staged.append((path, draft, old))

    def apply(self) -> None:
        """Put each staged file in its place."""
        for path, draft, old in self._staged:
            with file_errors(path):
                if old:
                    draft.replace(path)
                    self._undo.append(partial(old.replace, path))
                else:
                    publish(draft, path)
                    self._undo.append(path.unlink)

    def _draft(self, path: Path, ending: str, content: bytes) -> Path:
        draft = path.with_name(f".{path.name}.{_DRAFT_MARK}{ending}")
        draft.unlink(missing_ok=True)
        self._drafts.append(draft)
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        return draft

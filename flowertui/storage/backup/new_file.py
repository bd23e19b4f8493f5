"""Creates a private file that appears whole or not at all, and never replaces another."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """Yield a stream whose content becomes `path`, with mode 0600, if the block succeeds.

    Raises FileExistsError if anything has that name, even a link that leads nowhere.
    """
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, "it already exists, and is never overwritten")
    descriptor, name = tempfile.mkstemp(prefix=".flowertui-", suffix=".part", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        publish(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def publish(draft: Path, path: Path) -> None:
    """Give a finished file the name `path`. Raises FileExistsError if that is taken."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # a memory stick has no hard links, so claim the name first
        path.touch(0o600, exist_ok=False)
        draft.replace(path)

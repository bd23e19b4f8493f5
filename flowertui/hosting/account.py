"""A host's folder is for the server's account, and root becomes that account to work in it.

So whatever root leaves there is the server's to write, and a link that was planted there leads root
nowhere that the server's account could not go.
"""

import os
import pwd
from contextlib import suppress
from pathlib import Path

from flowertui.hosting.folder import HostFolder
from flowertui.model import InputError
from flowertui.storage.files import file_errors

_ROOT = 0
_SIGNS_OF_A_HOST = ("serve.lock", "host_key", "players", "board.sqlite3")


def enter_as_owner(path: Path, *, may_be_empty: bool = False) -> HostFolder:
    """Become the owner of the host's folder for the rest of this process, and return the folder.

    Use only the returned folder's paths afterwards. Make every import, and open every file outside
    the folder, beforehand: the owner may be unable to reach them.

    Raises InputError for any account but the owner and root, and for a folder that is missing or,
    unless it `may_be_empty`, holds nothing of a host's.
    """
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
    except PermissionError:
        raise _not_yours(path) from None
    except FileNotFoundError:
        raise _no_host(path) from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    try:
        with file_errors(path):
            names = os.listdir(descriptor)  # noqa: PTH208 (a Path takes no descriptor)
            signs = [name for name in _SIGNS_OF_A_HOST if name in names]
            status = os.fstat(descriptor)
            if status.st_uid == _ROOT and signs:  # root may have made it for the server to write in
                status = os.stat(signs[0], dir_fd=descriptor, follow_symlinks=False)
        if os.geteuid() not in (_ROOT, status.st_uid):
            raise _not_yours(path)
        if not (signs or may_be_empty):
            raise _no_host(path)
        os.umask(0o077)
        if os.geteuid() != _ROOT:
            return HostFolder(path)
        _refuse_foreign_links(path, status.st_uid)
        if status.st_uid == _ROOT:
            return HostFolder(path)
        return HostFolder(_become(status, path, descriptor))
    finally:
        os.close(descriptor)


def _become(owner: os.stat_result, path: Path, descriptor: int) -> Path:
    """Give up root for the folder's owner, and return the path by which they reach the folder."""
    group = owner.st_gid or owner.st_uid  # never root's group, which `install -d -o` leaves
    with suppress(KeyError):
        group = pwd.getpwuid(owner.st_uid).pw_gid
    os.setgroups([])
    os.setgid(group)
    os.seteuid(owner.st_uid)
    is_reachable = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir may raise PermissionError)
    os.seteuid(_ROOT)
    os.fchdir(descriptor)
    if not is_reachable:
        # systemd's DynamicUser keeps the folder inside one that only root may enter. A relative
        # path would not do, since SQLite looks at every folder above a database.
        os.chroot(".")
        path = Path("/")
    os.setuid(owner.st_uid)
    return path


def _refuse_foreign_links(path: Path, owner: int) -> None:
    """Refuse a path along which one account's link leads root to another account's folder."""
    for step in (path, *path.parents):
        if step.is_symlink():
            if step.lstat().st_uid not in (_ROOT, owner):
                raise InputError(f"{step} is a link to another account's folder; give the real one")
            _refuse_foreign_links(step.parent / step.readlink(), owner)


def _no_host(path: Path) -> InputError:
    return InputError(f"{path} is not a host's folder; give the server's with --folder")


def _not_yours(path: Path) -> InputError:
    return InputError(f"{path} is another account's; run this as the server's account, or as root")

"""The access guard keeps a hosted game away from the host's files and programs.

Python calls an audit hook before it touches any file, process or socket, and a hook cannot be
removed. So a command needs no check of its own, and one that is added later is guarded too. This
stops mistakes in our code; it is no sandbox for someone else's.
"""

import errno
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[2]  # flowertui/, all of which a hosted game may read
# These patterns name every file that a game keeps in its player's folder. A new kind of file must
# be added here. A file that the game reads back is never opened for writing: it is replaced by a
# finished draft.
_REPLACE_ONLY = r"(config\.toml|progress\.json|games\.sqlite3)"
_WRITABLE = rf"unsaved\.txt|\.{_REPLACE_ONLY}\.(\d+|new)|games\.sqlite3[-.][\w.-]+"
_DATABASES = rf"games\.sqlite3|\.games\.sqlite3\.new|\.{_REPLACE_ONLY}\.lock"
_PLAYER_FILES = (
    rf"{_REPLACE_ONLY}|{_WRITABLE}|\.games\.sqlite3\.new-\w+|progress\.damaged-\d+\.json"
)
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_FORBIDDEN_EVENTS = (
    "os.chdir",
    "os.chown",
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.killpg",
    "os.rmdir",
    "os.spawn",
    "os.startfile",
    "os.symlink",
    "os.system",
    "socket.bind",
    "socket.getaddrinfo",
    "socket.sendto",
    "webbrowser.open",
)


class AccessGuard:
    """An access guard is an audit hook that refuses whatever a game does not need.

    It allows the game's own files in `home`, the leaderboard, the solver, and reading Python's
    modules. Anything else raises PermissionError.
    """

    def __init__(self, home: Path, leaderboard: Path, solver_socket: str | None) -> None:
        """A game that is given a `solver_socket` may not start a solver of its own."""
        self._home = home.resolve()
        self._leaderboard = leaderboard.resolve()
        self._solver_socket = solver_socket
        self._code_folders = [_PACKAGE.resolve(), *_library_folders()]
        self._rules: dict[str, Callable[..., bool]] = {
            "open": self._may_open,
            "sqlite3.connect": self._may_open_database,
            "os.listdir": self._may_list,
            "os.scandir": self._may_list,
            "os.mkdir": lambda path, *_: _real_path(path) == self._home,
            "os.rename": self._may_move,
            "os.link": self._may_move,
            "os.remove": self._may_change,
            "os.chmod": self._may_change,
            "os.truncate": self._may_change,
            "os.utime": self._may_change,
            "socket.connect": lambda _, address: address == solver_socket,
            "subprocess.Popen": self._may_spawn,
            "os.posix_spawn": self._may_spawn,
            **dict.fromkeys(_FORBIDDEN_EVENTS, lambda *_: False),
        }

    def install(self) -> None:
        """Guard this process for the rest of its life."""
        sys.dont_write_bytecode = True

        def check(event: str, arguments: tuple[Any, ...]) -> None:
            if event in self._rules and not self._rules[event](*arguments):
                raise PermissionError(errno.EACCES, "a hosted game may not do that")

        sys.addaudithook(check)

    def _may_open(self, path: Any, _: object, flags: int) -> bool:
        if isinstance(path, int) or path == os.devnull:
            return True
        if flags & _WRITE_FLAGS:
            return self._is_player_file(path, _WRITABLE)
        return self._is_player_file(path, _PLAYER_FILES) or self._may_list(path)

    def _may_open_database(self, path: Any) -> bool:
        is_leaderboard = _real_path(path) == self._leaderboard
        return path == ":memory:" or is_leaderboard or self._is_player_file(path, _DATABASES)

    def _may_list(self, path: Any) -> bool:
        real = _real_path(path or ".")
        return real == self._home or any(
            real.is_relative_to(folder) for folder in self._code_folders
        )

    def _may_move(self, source: Any, target: Any, *_: object) -> bool:
        return self._is_player_file(source, _PLAYER_FILES) and self._is_player_file(
            target, _PLAYER_FILES
        )

    def _may_change(self, path: Any, *_: object) -> bool:
        return isinstance(path, int) or self._is_player_file(path, _PLAYER_FILES)

    def _may_spawn(self, program: Any, arguments: Any, *_: object) -> bool:
        is_worker = any("flowertui.solver.process.worker" in str(word) for word in arguments)
        return not self._solver_socket and program == sys.executable and is_worker

    def _is_player_file(self, path: Any, names: str) -> bool:
        real = _real_path(path)
        return real.parent == self._home and bool(re.fullmatch(names, real.name))


def _real_path(path: Any) -> Path:
    return Path(os.path.realpath(os.fsdecode(path)))


def _library_folders() -> list[Path]:
    """Return the folders of the standard library and of installed packages.

    The rest of `sys.path` is left out, because it may include the current folder.
    """
    places = (Path(entry).resolve() for entry in sys.path)
    standard = Path(os.__file__).resolve().parent
    return [
        place
        for place in places
        if place.name in ("site-packages", "dist-packages", "lib-dynload", "DLLs")
        or place == standard
    ]

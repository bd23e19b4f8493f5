"""The folders that hold the player's files. `FLOWERTUI_HOME` overrides them all."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from flowertui.model import InputError

_APP = "flowertui"


def config_folder() -> Path:
    return _home_override() or _user_folder(platformdirs.user_config_path)


def data_folder() -> Path:
    return _home_override() or _user_folder(platformdirs.user_data_path)


def presets_folder() -> Path:
    return config_folder() / "presets"


def faces_folder() -> Path:
    return config_folder() / "faces"


def host_folder() -> Path:
    """Return the folder of `flowertui serve`, which is apart from its owner's own games."""
    return data_folder() / "host"


def chosen_path(text: str) -> Path:
    """Return a path that the player typed as an absolute one, with `~` expanded."""
    return Path(os.path.expanduser(text)).absolute()  # noqa: PTH111 (Path's may raise)


def _user_folder(find: Callable[[str], Path]) -> Path:
    try:
        return find(_APP).expanduser()  # an older platformdirs leaves a ~ that it cannot expand
    except RuntimeError:
        raise InputError("this account has no home folder; set FLOWERTUI_HOME") from None


def _home_override() -> Path | None:
    home = os.environ.get("FLOWERTUI_HOME")
    return chosen_path(home) if home else None

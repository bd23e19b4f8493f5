"""The folders that hold the player's files. `FLOWERTUI_HOME` overrides them all."""

import os
from pathlib import Path

import platformdirs

_APP = "flowertui"


def config_folder() -> Path:
    return _home_override() or platformdirs.user_config_path(_APP)


def data_folder() -> Path:
    return _home_override() or platformdirs.user_data_path(_APP)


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


def _home_override() -> Path | None:
    home = os.environ.get("FLOWERTUI_HOME")
    return chosen_path(home) if home else None

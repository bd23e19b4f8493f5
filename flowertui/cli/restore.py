"""The command `flowertui restore`, which merges a backup into the player's files."""

import sys
from pathlib import Path

from flowertui.arguments import Parser
from flowertui.cli.backup import faces_and_presets
from flowertui.learning.passed import is_passed
from flowertui.model import InputError
from flowertui.model.errors import printable
from flowertui.model.wording import plural
from flowertui.storage.backup.restore import Restored, read_backup, restore
from flowertui.storage.paths import chosen_path, config_folder, data_folder

_DESCRIPTION = """\
Merge a backup into this computer's games, statistics, progress, settings, faces and presets.
Nothing here is lost or counted twice, and settings that are here stay. A game may be open."""


def run(arguments: list[str]) -> int:
    parser = Parser("restore", _DESCRIPTION)
    parser.add_argument("file", metavar="FILE", help="a file made by flowertui backup")
    backup = read_backup(chosen_path(parser.parse_args(arguments).file))
    try:
        restored = restore(backup, data_folder(), config_folder(), is_passed, _warn)
    except InputError as error:
        raise InputError(f"nothing was restored: {error}") from None
    for name in backup.unreadable:
        _warn(f"the backup's {name} is left out, since it was already unreadable when backed up")
    print(_summary(restored))
    if renamed := _renamed(restored):
        print(printable(f"Yours keep their names, so {', '.join(renamed)}"))
    return 0


def _summary(restored: Restored) -> str:
    store = restored.store
    parts = []
    if store.added:
        parts.append(plural(store.added, "new game", grouped=True))
    if store.updated:
        parts.append(f"{plural(store.updated, 'game', grouped=True)} brought up to date")
    if store.forked:
        parts.append(f"{plural(store.forked, 'game')} played on both computers (both lines kept)")
    if store.days:
        parts.append(plural(store.days, "daily verdict"))
    if store.helped_boards:
        parts.append(f"help on {plural(store.helped_boards, 'deal')}")
    if restored.has_progress:
        parts.append("progress")
    if restored.settings:
        parts.append(plural(restored.settings, "setting"))
    parts += faces_and_presets(list(restored.named_files))
    return f"Restored {', '.join(parts)}" if parts else "Nothing to restore: it is all here already"


def _renamed(restored: Restored) -> list[str]:
    return [
        f"the backup's {name} is now {path.name}"
        for name, path in restored.named_files.items()
        if Path(name).name != path.name
    ]


def _warn(notice: str) -> None:
    print(f"flowertui: {printable(notice)}", file=sys.stderr)

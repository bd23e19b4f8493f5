"""`flowertui host COMMAND` looks after a host's folder, with its server running or stopped.

Each subcommand is a row of `_SUBCOMMANDS`, which names a function in a module of this package. The
function takes the subcommand's parser, which has `--folder` already, and the arguments. It adds its
own arguments, parses them, and calls `enter_as_owner` before it touches anything in the folder.
"""

import argparse
import os
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from flowertui.arguments import Parser
from flowertui.cli.serve import not_blank
from flowertui.model import InputError
from flowertui.model.errors import quote
from flowertui.storage.paths import chosen_path, host_folder


class _Subcommand(NamedTuple):
    """A subcommand is run by `function`, which is written as module.name."""

    function: str
    usage: str
    about: str


_SUBCOMMANDS: dict[str, _Subcommand] = {
    "who": _Subcommand("listings.who", "", "list who is playing now"),
    "players": _Subcommand("listings.players", "", "list everyone, with last visit and disk used"),
    "kick": _Subcommand("moderation.kick", "PLAYER", "save a player's game, and end it"),
    "ban": _Subcommand(
        "moderation.ban", "PLAYER", "kick a player, keep them out and off the board"
    ),
    "unban": _Subcommand("moderation.unban", "PLAYER", "let a banned player back"),
    "rename": _Subcommand("moderation.rename", "PLAYER NAME", "change a player's name"),
    "rekey": _Subcommand("moderation.rekey", "PLAYER KEY", "move games and name to a new key"),
    "remove": _Subcommand("moderation.remove", "PLAYER", "delete a player's games, name and wins"),
    "notice": _Subcommand(
        "notices.notice", "TEXT", "show a line now, and on arrival until --clear"
    ),
    "backup": _Subcommand("backups.backup", "FILE", "save everything in one new file"),
    "restore": _Subcommand("backups.restore", "FILE", "fill a new or empty folder from a backup"),
}
_DEFAULT_FOLDER = "\0"  # no argument can hold this
_DESCRIPTION = """\
Look after a host's players and files, with its server running or stopped.
Run it as the server's account, or as root."""


def run(arguments: list[str]) -> int:
    # --folder may come before the subcommand's name too.
    start = 0
    if arguments and arguments[0].partition("=")[0] == "--folder":
        start = 1 if "=" in arguments[0] else 2
    name = arguments[start] if start < len(arguments) else None
    if name not in _SUBCOMMANDS:
        if {"-h", "--help"}.isdisjoint(arguments):
            fault = "host needs a command" if name is None else f"{quote(name)} is not a command"
            raise InputError(f"{fault}; choose from {', '.join(_SUBCOMMANDS)}")
        _overview().print_help()
        return 0
    if not hasattr(os, "fork"):
        raise InputError("host needs Linux, as serve does")
    subcommand = _SUBCOMMANDS[name]
    parser = Parser(f"host {name}", f"{subcommand.about[0].upper()}{subcommand.about[1:]}.")
    _add_folder(parser)
    module, function = subcommand.function.split(".")
    handler = getattr(import_module(f"{__name__}.{module}"), function)
    status: int = handler(parser, arguments[:start] + arguments[start + 1 :])
    return status


def _overview() -> argparse.ArgumentParser:
    rows = [f"  {f'{name} {row.usage}':22}{row.about}" for name, row in _SUBCOMMANDS.items()]
    epilog = "\n".join(["commands (each has its own --help):", *rows])
    parser = Parser("host", _DESCRIPTION, epilog)
    parser.add_argument("command", metavar="COMMAND", help="one of those below")
    _add_folder(parser)
    return parser


def _add_folder(parser: argparse.ArgumentParser) -> None:
    # argparse passes a default that is text through `type`, and only if the flag is missing. So an
    # account with no home needs none, as long as it gives --folder.
    parser.add_argument(
        "--folder",
        type=_folder_path,
        default=_DEFAULT_FOLDER,
        help="the server's folder (default: host, beside your own games)",
    )


def _folder_path(text: str) -> Path:
    if text == _DEFAULT_FOLDER:
        return host_folder().absolute()
    return chosen_path(not_blank(text))

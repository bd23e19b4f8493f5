"""`flowertui --hosted` runs the game for a player who may do nothing else on this computer."""

import os

from flowertui.cli import play
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.limits import add_limits, chosen_limits
from flowertui.hosting.player.hosted import HostedEnvironment
from flowertui.hosting.player.login import logged_in_player
from flowertui.hosting.protocol import parse_command
from flowertui.launch import LaunchOptions
from flowertui.model import InputError
from flowertui.storage.paths import chosen_path, data_folder
from flowertui.terminal.capabilities import locale_name, login_environment


def run(arguments: list[str]) -> int:
    parser = play.parser()
    add_limits(parser, in_game=True)
    options = parser.parse_args(arguments)
    if options.board is not None:
        raise InputError("a hosted game reads no board files")
    command = parse_command(os.environ.get("SSH_ORIGINAL_COMMAND", ""))
    limits = chosen_limits(options)
    # Many clients send no locale. Settle it now: the access guard will hide /proc/self/environ.
    os.environ["LC_ALL"] = locale_name(login_environment()) or "C.UTF-8"
    folder = HostFolder(chosen_path(options.hosted) if options.hosted else data_folder())
    player = logged_in_player(folder) if options.hosted else "everyone"
    folder.create()
    home = folder.player_home(player, limits.stored_players) if options.hosted else folder.path
    return HostedEnvironment(folder, home, player, limits).play(
        LaunchOptions.from_flags(vars(options)), command
    )

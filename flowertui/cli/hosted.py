"""`flowertui --hosted` runs the game for a player who may do nothing else on this computer."""

import os

from flowertui.cli import play
from flowertui.hosting.admission import admit
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.limits import Limits, add_limits, chosen_limits
from flowertui.hosting.player.hosted import HostedEnvironment
from flowertui.hosting.player.login import logged_in_player
from flowertui.hosting.protocol import parse_command
from flowertui.hosting.seats import taken_seats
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
    if command.is_backup:
        if not options.hosted:
            raise InputError("everyone here shares the host's own games, so none is yours to take")
        from flowertui.hosting.player.own_backup import answer_sshd

        return answer_sshd(folder, player)
    folder.create()
    if options.hosted:
        environment = _admitted(folder, player, limits)
    else:
        environment = HostedEnvironment(folder, folder.path, player, limits)
    return environment.play(LaunchOptions.from_flags(vars(options)), command)


def _admitted(folder: HostFolder, player: str, limits: Limits) -> HostedEnvironment:
    """Let a player in. This process holds their seat until it exits."""
    taken_seats(folder)  # which clears away old ones: under the access guard, a game cannot
    address = os.environ.get("SSH_CONNECTION", "").partition(" ")[0]
    admission = admit(folder, player, address, limits.stored_players)
    environment = HostedEnvironment(folder, admission.home, player, limits)
    environment.follow_host(admission.notice, admission.orders)
    return environment

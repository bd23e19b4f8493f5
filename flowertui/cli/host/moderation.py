"""These subcommands of `flowertui host` each act on one player."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from flowertui.hosting.account import enter_as_owner
from flowertui.hosting.admission import BANNED, logins_paused, moves_paused
from flowertui.hosting.fingerprints import fingerprint_in
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.homes import has_played, move_player, remove_player
from flowertui.hosting.roster import Player, Roster
from flowertui.hosting.seats import end_games, taken_seats
from flowertui.model import InputError
from flowertui.model.errors import printable, quote
from flowertui.storage.files import file_errors, read_text
from flowertui.storage.leaderboard import Leaderboard
from flowertui.storage.names import skeletons
from flowertui.storage.paths import chosen_path

_KICKED = "The host has ended your visit"
_MOVED = "The host is moving your games to your new key. Please come in again with that"
_REMOVED = "The host has removed you, and is deleting your games"


def kick(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _add_player(parser)
    options = parser.parse_args(arguments)
    player = Roster(enter_as_owner(options.folder)).find(options.player)
    if not player.seats:
        raise InputError(f"{player} is not playing now")
    end_games(player.seats, _KICKED)
    print(f"Ended the game of {player}.")
    return 0


def ban(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _add_player(parser)
    options = parser.parse_args(arguments)
    folder = enter_as_owner(options.folder)
    with _holding(folder, options.player) as player:
        Leaderboard(folder.leaderboard, player.label).set_banned(True)
        # The seats are listed afresh, since a login may have come in just before the ban.
        end_games([seat for seat in taken_seats(folder) if seat.label == player.label], BANNED)
    print(f"{player} was banned already." if player.is_banned else f"Banned {player}.")
    return 0


def unban(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _add_player(parser)
    options = parser.parse_args(arguments)
    folder = enter_as_owner(options.folder)
    with _holding(folder, options.player) as player:
        Leaderboard(folder.leaderboard, player.label).set_banned(False)
    print(f"{player} may play again." if player.is_banned else f"{player} was not banned.")
    return 0


def rename(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _add_player(parser)
    parser.add_argument("name", nargs="+", metavar="NAME", help="the new name, or - for none")
    options = parser.parse_args(arguments)
    skeletons("a")  # this loads the table of lookalikes, which the owner may be unable to reach
    folder = enter_as_owner(options.folder)
    with _holding(folder, options.player) as player:
        board = Leaderboard(folder.leaderboard, player.label)
        if options.name == ["-"]:
            board.drop_name()
            print(f"{player} now has no name.")
        else:
            name = board.take_name(" ".join(options.name))
            print(f"{player} is now called {printable(name)}.")
    return 0


def rekey(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _add_player(parser)
    parser.add_argument(
        "key",
        nargs="+",
        metavar="KEY",
        help="the new key: a .pub file, its line, or its fingerprint;"
        " if the key has been here, the start of its fingerprint will do",
    )
    options = parser.parse_args(arguments)
    key = " ".join(options.key)
    fingerprint = _given_fingerprint(key)
    folder = enter_as_owner(options.folder)
    with logins_paused(folder):
        player = _keyed_player(folder, options.player)
        newcomer = _newcomer(Roster(folder), fingerprint, key)
        if newcomer.label == player.label:
            raise InputError(f"{player} has that key already")
        _refuse_if_in_use(folder, newcomer)
        end_games(player.seats + newcomer.seats, _MOVED)
        # The new key may have made a move, or taken a name, before its game ended.
        _refuse_if_in_use(folder, _newcomer(Roster(folder), newcomer.label, key))
        move_player(folder, player.label, newcomer.label)
        if player.is_banned:  # the ban has moved too, and must not leave the old key free
            Leaderboard(folder.leaderboard, player.label).set_banned(True)
    print(f"Moved {player} to {newcomer.label}.")
    print("If you keep a list of keys, put the new one in place of the old.")
    return 0


def remove(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _add_player(parser)
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    options = parser.parse_args(arguments)
    folder = enter_as_owner(options.folder)
    chosen = _keyed_player(folder, options.player)
    if not (options.yes or _is_confirmed(chosen)):  # logins must not wait for the answer
        print("Nothing was removed.")
        return 1
    with logins_paused(folder):
        player = _keyed_player(folder, chosen.label)
        end_games(player.seats, _REMOVED, is_kept=False)
        remove_player(folder, player.label)
    print(f"Removed {player}.{' Their key stays banned.' if player.is_banned else ''}")
    return 0


def _add_player(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("player", metavar="PLAYER", help="a name, or the start of a fingerprint")


@contextmanager
def _holding(folder: HostFolder, text: str) -> Iterator[Player]:
    """Yield the player that `text` names. They keep their key until the block ends."""
    with moves_paused(folder):
        yield _keyed_player(folder, text)


def _keyed_player(folder: HostFolder, text: str) -> Player:
    """Return the player that `text` names, for a command that changes the board."""
    roster = Roster(folder)
    if roster.board_error:
        raise roster.board_error
    player = roster.find(text)
    if player.is_guest:
        raise InputError(f"{player} has no key, so can only be kicked")
    return player


def _given_fingerprint(key: str) -> str | None:
    """Return the fingerprint that an argument gives in full, or that the file it names gives."""
    if not os.path.exists(path := chosen_path(key)) or not key:  # noqa: PTH110 (Path's may raise)
        return fingerprint_in(key)
    with file_errors(key):
        if fingerprint := fingerprint_in(read_text(path)):
            return fingerprint
        raise InputError("it holds no public key such as ssh-ed25519 AAAA...")


def _newcomer(roster: Roster, fingerprint: str | None, key: str) -> Player:
    """Return the player who has the new key, or would have if it came in."""
    if fingerprint:
        return roster.players.get(fingerprint, Player(fingerprint))
    if not roster.matches(key):
        raise InputError(f"{quote(key)} is not a file, a public key or a fingerprint")
    return roster.find(key)


def _refuse_if_in_use(folder: HostFolder, newcomer: Player) -> None:
    if newcomer.is_guest:
        raise InputError(f"{newcomer} has no key")
    if newcomer.is_banned:
        raise InputError(f"the new key is banned; unban {newcomer} first")
    if has_played(folder.player_path(newcomer.label)):
        raise InputError(f"the new key has games of its own; to lose them, remove {newcomer} first")
    if newcomer.name:
        raise InputError(f"the new key has a name of its own; remove {newcomer} first")


def _is_confirmed(player: Player) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        raise InputError(f"there is no terminal to ask in; to remove {player}, add --yes")
    question = f"Delete the games, name and wins of {player} for good? [y/N] "
    print(question, end="", file=sys.stderr, flush=True)
    return sys.stdin.buffer.readline().strip().lower() in (b"y", b"yes")

"""`flowertui host who` and `flowertui host players` list a host's players."""

import argparse
import json
import math
import sys
import time
from collections.abc import Sequence
from datetime import datetime

from flowertui.hosting.account import enter_as_owner
from flowertui.hosting.folder import HostFolder
from flowertui.hosting.roster import Player, Roster, usage_of
from flowertui.model.errors import printable


def who(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    _, everyone, as_json = _read_players(parser, arguments)
    games = [(seat, player) for player in everyone for seat in player.seats]
    games.sort(key=lambda game: game[0].since)
    if as_json:
        entries = [
            {
                "name": player.name,
                "key": seat.fingerprint,
                "guest": player.label if player.is_guest else None,
                "address": seat.address,
                "since": _iso_time(seat.since),
            }
            for seat, player in games
        ]
        print(json.dumps(entries, indent=2))
    elif games:
        rows = [
            (player.label, seat.address or "-", _short_time(seat.since), player.name or "-")
            for seat, player in games
        ]
        _print_table(("key", "from", "since", "name"), rows)
    else:
        print("Nobody is playing.")
    return 0


def players(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    folder, everyone, as_json = _read_players(parser, arguments)
    keys = [player for player in everyone if not player.is_guest]
    keys.sort(key=lambda player: (player.name is None, (player.name or "").casefold()))
    entries, rows = [], []
    for player in keys:
        size_bytes, last_written = usage_of(folder.player_path(player.label))
        last_visit = time.time() if player.seats else last_written
        entries.append(
            {
                "name": player.name,
                "key": player.label,
                "last_visit": None if last_visit is None else _iso_time(last_visit),
                "disk_bytes": size_bytes,
                "playing": bool(player.seats),
                "banned": player.is_banned,
            }
        )
        visit = "-" if last_visit is None else _short_time(last_visit)
        state = "banned" if player.is_banned else "playing" if player.seats else "-"
        disk = f"{math.ceil(size_bytes / 1024)} KB"
        rows.append((player.label, visit, disk, state, player.name or "-"))
    if as_json:
        print(json.dumps(entries, indent=2))
    elif rows:
        _print_table(("key", "last visit", "disk", "state", "name"), rows)
    else:
        print("Nobody has played here with a key.")
    return 0


def _read_players(
    parser: argparse.ArgumentParser, arguments: list[str]
) -> tuple[HostFolder, list[Player], bool]:
    """Return the folder, its players, and whether JSON was asked for."""
    parser.add_argument("--json", action="store_true", help="print JSON")
    options = parser.parse_args(arguments)
    folder = enter_as_owner(options.folder)
    roster = Roster(folder)
    if roster.board_error:
        print(f"flowertui: names and bans are left out. {roster.board_error}", file=sys.stderr)
    return folder, list(roster.players.values()), options.json


def _print_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Print columns. A name goes last, where no width or direction of its own moves the rest."""
    table = [list(map(printable, row)) for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for row in table:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def _iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().isoformat(timespec="seconds")


def _short_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).isoformat(" ", timespec="minutes")

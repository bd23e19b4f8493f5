"""A host's limits are the fields of `Limits`, and each is a flag of `flowertui serve`."""

import argparse
import os
from dataclasses import dataclass, field, fields
from typing import Any

from flowertui.arguments import ABOVE_ZERO, in_range

_WHOLE_NUMBER = in_range(int, 1, 1_000_000, "a whole number above 0, up to a million")
_NUMBER = in_range(float, ABOVE_ZERO, 1_000_000, "a number above 0, up to a million")


def cores() -> int:
    """Return the number of processor cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _limit(default: float, about: str, *, in_game: bool = False) -> Any:
    """Declare a limit. The game itself enforces one that is `in_game`, so `--hosted` takes it."""
    return field(default=default, metadata={"about": about, "in_game": in_game})


@dataclass(frozen=True)
class Limits:
    """These are the limits that a host sets on connections, saved games and searches."""

    players: int = _limit(100, "players at once")
    per_address: int = _limit(10, "connections from one address")
    login_seconds: float = _limit(120, "time to log in and begin a game")
    idle_minutes: float = _limit(30, "time without a key or a click")
    keepalive_seconds: float = _limit(15, "between checks of a silent link; three may fail")
    stored_players: int = _limit(1000, "players whose games are kept", in_game=True)
    player_megabytes: float = _limit(4, "size of one player's saved games", in_game=True)
    solvers: int = _limit(cores(), "searches at once, and never more than there are cores")
    solver_seconds: float = _limit(10, "time for one search", in_game=True)
    solver_megabytes: int = _limit(256, "memory for one search", in_game=True)


def add_limits(parser: argparse.ArgumentParser, *, in_game: bool = False) -> None:
    """Add a flag for each limit or, with `in_game`, for each that the game itself enforces."""
    group = parser.add_argument_group("limits")
    for limit in fields(Limits):
        if limit.metadata["in_game"] or not in_game:
            group.add_argument(
                f"--{limit.name.replace('_', '-')}",
                type=_WHOLE_NUMBER if limit.type is int else _NUMBER,
                default=limit.default,
                metavar="N",
                help=f"{limit.metadata['about']} (default: {limit.default})",
            )


def chosen_limits(options: argparse.Namespace) -> Limits:
    """Return the limits that the parsed flags give. One with no flag keeps its default."""
    names = [limit.name for limit in fields(Limits)]
    return Limits(**{name: value for name, value in vars(options).items() if name in names})

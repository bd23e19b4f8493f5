"""What a host allows. Each field is a flag of `flowertui serve`."""

import os
from dataclasses import dataclass, field
from typing import Any


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _limit(default: float, about: str, *, in_game: bool = False) -> Any:
    """A limit `in_game` is kept by `flowertui --hosted` itself, and so is its flag too."""
    return field(default=default, metadata={"about": about, "in_game": in_game})


@dataclass(frozen=True)
class Limits:
    players: int = _limit(100, "players at once")
    per_address: int = _limit(10, "connections from one address")
    login_seconds: float = _limit(30, "time to log in and begin a game")
    idle_minutes: float = _limit(30, "time without a key or a click")
    keepalive_seconds: float = _limit(15, "between checks of a silent link; three may fail")
    stored_players: int = _limit(1000, "players whose games are kept", in_game=True)
    player_megabytes: float = _limit(4, "size of one player's saved games", in_game=True)
    solvers: int = _limit(cores(), "searches at once, and never more than there are cores")
    solver_seconds: float = _limit(10, "time for one search", in_game=True)
    solver_megabytes: int = _limit(256, "memory for one search", in_game=True)

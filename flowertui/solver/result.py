"""A limit goes in, a result comes out."""

from dataclasses import dataclass
from enum import Enum

from flowertui.model import InputError, Move
from flowertui.model.grades import Rating


class Verdict(Enum):
    """`WINNABLE` and `LOST` are proven. `UNKNOWN` means that the search had to stop first."""

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """When to give up on one position. `None` is no limit; `megabytes` is for each process."""

    seconds: float | None = None
    states: int | None = None
    megabytes: int = 512

    def __post_init__(self) -> None:
        for name in ("seconds", "states", "megabytes"):
            value = getattr(self, name)
            if value is not None and not value > 0:  # so written, it refuses NaN too
                raise InputError(f"a limit's {name} must be above 0, not {value}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """What a search found out.

    `moves` wins, and is empty unless the verdict is `WINNABLE`. An `UNKNOWN` comes with a `reason`
    and, if the search got anywhere, a `guess`: a first move toward the best state that it saw.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    states: int = 0
    seconds: float = 0.0
    reason: str | None = None
    guess: Move | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Graded(Result):
    """A win whose line is the one that sets par."""

    rating: Rating


def rating_in(result: Result) -> Rating | None:
    return result.rating if isinstance(result, Graded) else None


def unknown(reason: str) -> Result:
    return Result(verdict=Verdict.UNKNOWN, reason=reason)

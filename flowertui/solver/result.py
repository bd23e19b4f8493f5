"""These values are the limit that a search is given, and the result that it returns."""

from dataclasses import dataclass
from enum import Enum

from flowertui.model import InputError, Move
from flowertui.model.grades import Rating


class Verdict(Enum):
    """A verdict says whether a position can be won.

    `WINNABLE` and `LOST` are proven. `UNKNOWN` means that the search had to stop first.
    """

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """A limit says when to give up on one position.

    `None` is no limit. `megabytes` applies to each process.
    """

    seconds: float | None = None
    states: int | None = None
    megabytes: int = 512

    def __post_init__(self) -> None:
        for name in ("seconds", "states", "megabytes"):
            value = getattr(self, name)
            if value is not None and not value > 0:  # `value <= 0` would let NaN through
                raise InputError(f"a limit's {name} must be above 0, not {value}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """A result is what a search found out.

    `moves` is a winning line if the verdict is `WINNABLE`, and is otherwise empty. An `UNKNOWN`
    comes with a `reason` and, if a search ran, a `guess`: a first move toward the best state that
    it saw.

    A win has a `length`, which also counts any moves that are left to autoplay. It is proven that
    no win takes fewer moves than `at_least`.
    """

    verdict: Verdict
    moves: tuple[Move, ...] = ()
    states: int = 0
    seconds: float = 0.0
    reason: str | None = None
    guess: Move | None = None
    length: int | None = None
    at_least: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Graded(Result):
    """A graded result is a win with its rating. Its line is the one that sets par."""

    rating: Rating


def rating_in(result: Result) -> Rating | None:
    """The grade and par in `result`, if it has them."""
    return result.rating if isinstance(result, Graded) else None


def unknown(reason: str) -> Result:
    """The result of a request that no search answered."""
    return Result(verdict=Verdict.UNKNOWN, reason=reason)

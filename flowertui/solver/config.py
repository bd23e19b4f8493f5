"""These values hold the solver's options: which scans run, in what order, within which limits."""

from dataclasses import dataclass, replace
from enum import Enum

from flowertui.solver.result import Limit

# With a `--beam` no wider than this, one plain beam is all the work that goes into a line.
QUICK_WIDTH = 10


class Method(Enum):
    """A method is the order in which a scan expands states. The values are those of `--scan`."""

    BEST_FIRST = "best-first"
    DEPTH_FIRST = "depth-first"
    RANDOM_DEPTH_FIRST = "random-depth-first"
    SWEEP = "sweep"


class Relaxation(Enum):
    """A relaxation says how loosely a scan treats suits.

    Only rules that allow bridges have any but `EXACT`. The other two values are flags' names.
    """

    EXACT = "exact"
    RELAXED = "relaxed"  # a card that moves forgets its suit, so only a loss is a proof
    REFINED = "refine"  # the relaxed game, made stricter until a win in it is real


@dataclass(frozen=True, slots=True)
class ScanConfig:
    """A scan config describes one scan: a search that takes turns with others in a process."""

    name: str
    method: Method
    quota: int = 1000  # states in each turn
    seed: int = 0
    weights: tuple[tuple[str, float], ...] = ()  # only those that differ from the defaults
    relaxation: Relaxation = Relaxation.EXACT


@dataclass(frozen=True, slots=True)
class Schedule:
    """A schedule is the scans of one process, and the turns that they take first.

    Each turn of the `prelude` is a scan's name and a quota. After it, the scans take turns in
    order.
    """

    scans: tuple[ScanConfig, ...] = ()
    prelude: tuple[tuple[str, int], ...] = ()

    def exact(self) -> "Schedule":
        """This schedule without the scans that use a relaxation."""
        return self._only(tuple(scan for scan in self.scans if scan.relaxation is Relaxation.EXACT))

    def winning_scans(self) -> tuple[ScanConfig, ...]:
        """The scans that could find a win."""
        return tuple(scan for scan in self.scans if scan.relaxation is not Relaxation.RELAXED)

    def share(self, job: int, jobs: int) -> "Schedule":
        """The part that falls to one of several racing jobs.

        The scans are dealt out in turn. A job that gets none that could win also runs a copy of
        another job's, with a new seed.
        """
        share = self._only(self.scans[job::jobs])
        if share.winning_scans() or (share.scans and not self.winning_scans()):
            return share
        lenders = self.winning_scans() or self.scans
        copied = lenders[job % len(lenders)]
        return replace(share, scans=(*share.scans, replace(copied, seed=copied.seed + job + 1)))

    def _only(self, scans: tuple[ScanConfig, ...]) -> "Schedule":
        names = {scan.name for scan in scans}
        return Schedule(scans, tuple(turn for turn in self.prelude if turn[0] in names))


@dataclass(frozen=True, slots=True)
class SolverConfig:
    """A solver config holds every solver option. None means that the option was not given.

    If `schedule` has no scans, the shipped preset for the rules supplies them.
    """

    schedule: Schedule = Schedule()
    seconds: float | None = None
    states: int | None = None
    megabytes: int | None = None
    beam: int | None = None
    jobs: int = 1
    autoplay: bool = False
    shortest: bool = False
    single_cards: bool = False
    race_index: int | None = None  # in a race, which of the jobs this process is

    def racers(self) -> list["SolverConfig"]:
        """A copy of this config for each job of a race."""
        return [replace(self, race_index=job) for job in range(self.jobs)]

    def limit(self, otherwise: Limit) -> Limit:
        """The limits that the arguments name, and the rest from `otherwise`."""
        return Limit(
            seconds=self.seconds or otherwise.seconds,
            states=self.states or otherwise.states,
            megabytes=self.megabytes or otherwise.megabytes,
        )

"""What the arguments ask for: which scans run, in what order, within which limits."""

from dataclasses import dataclass, replace
from enum import Enum

from flowertui.solver.result import Limit


class Method(Enum):
    BEST_FIRST = "best-first"
    DEPTH_FIRST = "depth-first"
    RANDOM_DEPTH_FIRST = "random-depth-first"
    SWEEP = "sweep"


class Relaxation(Enum):
    """Which game a scan searches. Only Original has any but the exact one."""

    EXACT = "exact"
    RELAXED = "relaxed"  # where a win proves nothing
    REFINED = "refine"  # the relaxed game, made stricter until a win in it is real


@dataclass(frozen=True, slots=True)
class ScanConfig:
    """One soft thread. `weights` holds only those that differ from the defaults for the rules."""

    name: str
    method: Method
    quota: int = 1000
    seed: int = 0
    weights: tuple[tuple[str, float], ...] = ()
    relaxation: Relaxation = Relaxation.EXACT


@dataclass(frozen=True, slots=True)
class Schedule:
    """The scans of one process. The prelude's turns, each a scan's name and a quota, come first."""

    scans: tuple[ScanConfig, ...] = ()
    prelude: tuple[tuple[str, int], ...] = ()

    def exact(self) -> "Schedule":
        """Only the scans of the exact game."""
        return self._only(tuple(scan for scan in self.scans if scan.relaxation is Relaxation.EXACT))

    def winning_scans(self) -> tuple[ScanConfig, ...]:
        """The scans that could find a win."""
        return tuple(scan for scan in self.scans if scan.relaxation is not Relaxation.RELAXED)

    def share(self, job: int, jobs: int) -> "Schedule":
        """The part that falls to one of several racing jobs.

        The scans are dealt out in turn. A job left with none that could win borrows one, reseeded.
        """
        share, winning_scans = self._only(self.scans[job::jobs]), self.winning_scans() or self.scans
        if share.winning_scans() or (share.scans and not self.winning_scans()):
            return share
        again = winning_scans[job % len(winning_scans)]
        return replace(share, scans=(*share.scans, replace(again, seed=again.seed + job + 1)))

    def _only(self, scans: tuple[ScanConfig, ...]) -> "Schedule":
        names = {scan.name for scan in scans}
        return Schedule(scans, tuple(turn for turn in self.prelude if turn[0] in names))


@dataclass(frozen=True, slots=True)
class SolverConfig:
    """With no scans in `schedule`, the shipped preset for the rules supplies them."""

    schedule: Schedule = Schedule()
    seconds: float | None = None
    states: int | None = None
    megabytes: int | None = None
    beam: int | None = None
    jobs: int = 1
    autoplay: bool = False
    single_cards: bool = False
    race_index: int | None = None  # in a race, which of the jobs this process is

    def racers(self) -> list["SolverConfig"]:
        return [replace(self, race_index=job) for job in range(self.jobs)]

    def limit(self, otherwise: Limit) -> Limit:
        """The limits that the arguments name, and the rest from `otherwise`."""
        return Limit(
            seconds=self.seconds or otherwise.seconds,
            states=self.states or otherwise.states,
            megabytes=self.megabytes or otherwise.megabytes,
        )

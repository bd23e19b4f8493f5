"""This module builds a prelude from the states that each scan needed on each of many deals."""

from collections.abc import Mapping, Sequence

from flowertui.solver.config import ScanConfig, Schedule
from flowertui.solver.tuning.options import scan_arguments

# For each deal that a scan decided on its own, the states that it took.
StatesNeeded = Mapping[str, int]
# A few deals need far more states than most, so quotas grow: each is this share of all before it.
_GROWTH = 0.25


def build_schedule(needs: Mapping[ScanConfig, StatesNeeded], step: int, budget: int) -> Schedule:
    """Give each next quota to the scan that decides the most remaining deals with it.

    Quotas start at `step` and add up to `budget` at most. A scan that never gets one is left out.
    """
    remaining = {deal for deals in needs.values() for deal in deals}
    given = dict.fromkeys(needs, 0)
    turns: list[tuple[str, int]] = []
    quota = step
    while remaining and (left := budget - sum(given.values())):
        quota = min(quota, left)
        gains = {
            scan: {deal for deal in remaining if deals.get(deal, budget + 1) <= given[scan] + quota}
            for scan, deals in needs.items()
        }
        best = max(gains, key=lambda scan: len(gains[scan]))
        if gains[best]:
            remaining -= gains[best]
            given[best] += quota
            earlier = turns.pop()[1] if turns and turns[-1][0] == best.name else 0
            turns.append((best.name, earlier + quota))  # two turns in a row are one
            quota = max(step, round(_GROWTH * sum(given.values())))
        elif quota == left:
            break
        else:
            quota *= 2
    return Schedule(tuple(scan for scan in needs if given[scan]), tuple(turns))


def decided(schedule: Schedule, needs: Mapping[ScanConfig, StatesNeeded]) -> int:
    """How many of the measured deals the prelude decides."""
    deals: set[str] = set()
    for scan in schedule.scans:
        given = sum(quota for name, quota in schedule.prelude if name == scan.name)
        deals |= {deal for deal, states in needs[scan].items() if states <= given}
    return len(deals)


def preset_text(schedule: Schedule, remarks: Sequence[str]) -> str:
    """A preset file for `schedule`, which begins with `remarks` as comments."""
    prelude = ",".join(f"{quota}@{name}" for name, quota in schedule.prelude)
    lines = [*(f"# {remark}" for remark in remarks), *map(scan_arguments, schedule.scans)]
    return "\n".join([*lines, f"--prelude {prelude}", ""])

"""The measurements of an unfinished `tune`, saved one at a time so that it can resume."""

import hashlib
import os
import re
from collections import defaultdict
from pathlib import Path

from flowertui.model import InputError

_RECORD = re.compile(rb"([0-9a-f]{16}) ([a-z0-9-]{1,30}) ([0-9]{1,15}|-)\r?")


class Journal:
    """A line a measurement: a digest of the conditions, the deal, and its states or a dash.

    Whatever was measured under other conditions is simply never asked for.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._measured: dict[str, dict[str, int | None]] = defaultdict(dict)
        if path.exists():
            self._load()

    def measured(self, conditions: str) -> dict[str, int | None]:
        """The states that each deal took, or None if it stayed undecided."""
        return self._measured[_digest(conditions)]

    def record(self, conditions: str, deal: str, states: int | None) -> None:
        self.measured(conditions)[deal] = states
        with self.path.open("a", encoding="ascii") as file:
            file.write(f"{_digest(conditions)} {deal} {'-' if states is None else states}\n")

    def _load(self) -> None:
        data = self.path.read_bytes()
        *lines, torn = data.split(b"\n")
        for number, line in enumerate(lines, 1):
            if not (record := _RECORD.fullmatch(line)):
                raise InputError(f"line {number} is damaged; delete this file to start afresh")
            digest, deal, states = (field.decode() for field in record.groups())
            self._measured[digest][deal] = None if states == "-" else int(states)
        if torn:  # by a crash in mid-write; that deal is measured again
            os.truncate(self.path, len(data) - len(torn))


def _digest(conditions: str) -> str:
    return hashlib.sha256(conditions.encode()).hexdigest()[:16]

"""The journal saves each measurement of `tune` as it comes, so that a run can resume."""

import hashlib
import os
import re
from collections import defaultdict
from pathlib import Path

from flowertui.model import InputError

_RECORD = re.compile(rb"([0-9a-f]{16}) ([a-z0-9-]{1,30}) ([0-9]{1,15}|-)\r?\n")
# What a crash in mid-write can leave: the start of a record, or the zeros of a block never written.
_TORN = re.compile(rb"([0-9a-f]{0,16}|[0-9a-f]{16} [a-z0-9 -]*\r?)\0*")
_LONGEST_RECORD = 65
# Room for the measurements of other runs under the same name.
_SPARE_BYTES = 4 << 20


class Journal:
    """A journal is a file with one line for each measurement.

    A line holds a digest of the conditions, the deal, and its states or a dash. Measurements under
    other conditions have another digest, and so are ignored. A file far larger than `measurements`
    lines is refused unread.
    """

    def __init__(self, path: Path, measurements: int) -> None:
        self.path = path
        self._measured: dict[str, dict[str, int | None]] = defaultdict(dict)
        if path.exists():
            self._load(_SPARE_BYTES + _LONGEST_RECORD * measurements)

    def measured(self, conditions: str) -> dict[str, int | None]:
        """The states that each deal took, or None if it stayed undecided."""
        return self._measured[_digest(conditions)]

    def record(self, conditions: str, deal: str, states: int | None) -> None:
        self.measured(conditions)[deal] = states
        with self.path.open("a", encoding="ascii") as file:
            file.write(f"{_digest(conditions)} {deal} {'-' if states is None else states}\n")

    def _load(self, most_bytes: int) -> None:
        if not self.path.is_file():
            raise InputError("this is not a file")
        if (size := self.path.stat().st_size) > most_bytes:
            raise InputError("it is too large to be this run's journal; delete it to start afresh")
        with self.path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_RECORD), b""), 1):
                if record := _RECORD.fullmatch(line):
                    digest, deal, states = (field.decode() for field in record.groups())
                    self._measured[digest][deal] = None if states == "-" else int(states)
                elif _TORN.fullmatch(line) and file.tell() == size:
                    os.truncate(self.path, size - len(line))  # that deal is measured again
                else:
                    raise InputError(f"line {number} is damaged; delete this file to start afresh")


def _digest(conditions: str) -> str:
    return hashlib.sha256(conditions.encode()).hexdigest()[:16]

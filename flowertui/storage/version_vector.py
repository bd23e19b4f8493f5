"""Version vectors, which tell a later state of a game from a rival one.

The moves alone cannot: a player who undoes and goes another way leaves a line that differs from
the earlier one just as a line played on another computer does.
"""

import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field

_ENTRY = re.compile(r"([0-9a-f]{8}):([0-9]{1,15})")


@dataclass(frozen=True)
class VersionVector:
    """The number of changes that each sitting has made to a line, by the sitting's token."""

    counts: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: object, steps: object, cursor: object) -> "VersionVector":
        """Return a row's vector. A row from before format 5 gets one that its copies share."""
        counts = {token: int(count) for token, count in _ENTRY.findall(str(text))}
        if not counts:
            checksum = zlib.crc32(f"{cursor} {steps}".encode())
            counts = {f"{checksum:08x}": 1}
        return cls(counts)

    def __str__(self) -> str:
        return " ".join(f"{token}:{count}" for token, count in sorted(self.counts.items()))

    def bumped(self, token: str) -> "VersionVector":
        """Return this vector after one more change by a sitting."""
        return VersionVector({**self.counts, token: self.counts.get(token, 0) + 1})

    def joined(self, other: "VersionVector") -> "VersionVector":
        """Return the vector that has every change of both."""
        counts = dict(self.counts)
        for token, count in other.counts.items():
            counts[token] = max(count, counts.get(token, 0))
        return VersionVector(counts)

    def follows(self, other: "VersionVector") -> bool:
        """Return whether this vector has every change of `other`, and more."""
        return self != other and self.joined(other) == self


def new_token() -> str:
    """Return a name for one sitting: one game in one window, from opening it to leaving it."""
    return os.urandom(4).hex()

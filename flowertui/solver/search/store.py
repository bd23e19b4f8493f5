"""The states that the scans share, in a few flat arrays rather than an object each."""

from array import array

from flowertui.solver.search.packing import STATE_BYTES

ROOT = 0
_NONE = -1
_FIRST_BUCKETS = 1 << 12
_HASH_BITS = (1 << 31) - 1


class Store:
    """A chained hash table. States are known by their index, which is the order of arrival.

    Hashes of bytes differ from process to process, but they only choose a bucket: nothing that a
    search does depends on them.
    """

    def __init__(self, root: bytes) -> None:
        self.parent = array("i")
        self.cost = array("i")  # the moves spent on the way here, beyond sending cards home
        self.expanded = bytearray()
        self.unexpanded = 0
        self._states = bytearray()
        self._hashes = array("i")
        self._next = array("i")
        self._buckets = array("i", [_NONE]) * _FIRST_BUCKETS
        self._bucket_mask = _FIRST_BUCKETS - 1
        self.add(root, _NONE, 0)

    def __len__(self) -> int:
        return len(self.parent)

    def __getitem__(self, index: int) -> bytearray:
        start = index * STATE_BYTES
        return self._states[start : start + STATE_BYTES]

    @property
    def bytes_needed(self) -> int:
        """What the store takes, counting a larger table once that is about to be built."""
        growth = 5 if len(self) > 0.9 * len(self._buckets) else 1
        return len(self) * (STATE_BYTES + 17) + 4 * len(self._buckets) * growth

    def add(self, state: bytes, parent: int, cost: int) -> int:
        """The index of `state`, which is stored if new, and relinked if this way is cheaper."""
        code = hash(state) & _HASH_BITS
        bucket = code & self._bucket_mask
        index = first = self._buckets[bucket]
        while index != _NONE:
            if self._hashes[index] == code and self._states.startswith(state, index * STATE_BYTES):
                if cost < self.cost[index]:
                    self.parent[index], self.cost[index] = parent, cost
                return index
            index = self._next[index]
        index = self._buckets[bucket] = len(self.parent)
        self._next.append(first)
        self._hashes.append(code)
        self._states += state
        self.parent.append(parent)
        self.cost.append(cost)
        self.expanded.append(False)
        self.unexpanded += 1
        if index > self._bucket_mask:
            self._grow()
        return index

    def path(self, index: int) -> list[bytes]:
        """The states from the root to `index`, by the parent links."""
        path = []
        while index != _NONE:
            path.append(bytes(self[index]))
            index = self.parent[index]
        return path[::-1]

    def _grow(self) -> None:
        buckets = self._buckets = array("i", [_NONE]) * (4 * len(self._buckets))
        mask = self._bucket_mask = len(buckets) - 1
        following = self._next
        for index, code in enumerate(self._hashes):
            following[index] = buckets[code & mask]
            buckets[code & mask] = index

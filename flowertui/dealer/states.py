"""This module gives the state after any step of a game, without keeping them all."""

from collections.abc import Iterator
from itertools import accumulate

from flowertui.model.history import History, State

_STRETCH_STEPS = 32
_MAX_STRETCHES = 10  # enough to hold the whole of any usual game


class States:
    """The states of a history, by step. Step 0 is the deal.

    A game may have 100,000 steps, so only the stretches that were last replayed are kept.
    """

    def __init__(self, history: History) -> None:
        self._history = history
        self._stretches: dict[int, list[State]] = {}

    def __len__(self) -> int:
        return len(self._history.steps) + 1

    def __iter__(self) -> Iterator[State]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> State:
        number, offset = divmod(range(len(self))[index], _STRETCH_STEPS)
        if number not in self._stretches:
            if len(self._stretches) == _MAX_STRETCHES:
                del self._stretches[next(iter(self._stretches))]
            self._stretches[number] = self._replay(number * _STRETCH_STEPS)
        return self._stretches[number][offset]

    def _replay(self, first: int) -> list[State]:
        steps = self._history.steps[first : first + _STRETCH_STEPS - 1]
        return list(accumulate(steps, State.after, initial=self._history.state_at(first)))

"""How one part tells the others what has happened, without knowing who they are."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

T = TypeVar("T")
Unsubscribe = Callable[[], None]


class Broadcaster(Generic[T]):
    """A broadcaster calls each of its listeners with every event, in the order that they came."""

    def __init__(self) -> None:
        self._listeners: list[Callable[[T], object]] = []

    def listen(self, listener: Callable[[T], object]) -> Unsubscribe:
        """Add a listener, and return the function that removes it again."""
        self._listeners.append(listener)
        return partial(self._listeners.remove, listener)

    def broadcast(self, event: T) -> None:
        for listener in tuple(self._listeners):  # a copy, since a listener may leave meanwhile
            listener(event)

"""How one part tells the others what has happened, without knowing who they are."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Broadcaster(Generic[T]):
    def __init__(self) -> None:
        self._listeners: list[Callable[[T], object]] = []

    def listen(self, listener: Callable[[T], object]) -> None:
        self._listeners.append(listener)

    def broadcast(self, event: T) -> None:
        for listener in self._listeners:
            listener(event)

"""Animations. They show what has already happened, so any of them can be dropped at any moment."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from flowertui.layouts.geometry import Geometry, Rect
from flowertui.model import Card, Position

_FLIGHT, _LONGEST_STAGGER, _ALL_ABOARD = 0.18, 0.09, 0.7
_WIGGLE, _WIGGLE_BEAT = (1, -1, 1, -1), 0.08
_BLOOM, _SHORT_BLOOM, _SHORT_BLOOM_FRAMES = 1.6, 0.6, 4


class Liveliness(IntEnum):
    OFF = 0
    LIGHT = 1  # the wiggle and a short bloom, which is all that a slow link should carry
    FULL = 2


class Frame(NamedTuple):
    """How one instant differs from the table at rest."""

    aloft: dict[Card, Rect]  # drawn last, in this order
    nudged: dict[Card, int]
    bloom: float


class Motion:
    def __init__(self) -> None:
        self.liveliness = Liveliness.OFF
        self._flights: list[tuple[Card, Rect, float]] = []
        self._wiggle: tuple[Card, float] | None = None
        self._bloom_at: float | None = None
        self._until = 0.0

    def is_running(self, now: float) -> bool:
        return now < self._until

    def stop(self) -> None:
        self._flights, self._wiggle, self._bloom_at, self._until = [], None, None, 0.0

    def fly(self, origins: Iterable[tuple[Card, Rect]], now: float) -> None:
        """Each card leaves its origin in turn, for wherever it now lies."""
        if self.liveliness is Liveliness.FULL and (cards := list(origins)):
            stagger = min(_LONGEST_STAGGER, _ALL_ABOARD / len(cards))
            self._flights = [
                (card, rect, now + n * stagger) for n, (card, rect) in enumerate(cards)
            ]
            self._until = self._flights[-1][2] + _FLIGHT

    def wiggle(self, card: Card, now: float) -> None:
        if self.liveliness:
            self._wiggle = card, now
            self._until = max(self._until, now + len(_WIGGLE) * _WIGGLE_BEAT)

    def bloom(self, now: float) -> None:
        if self.liveliness:
            self._bloom_at = max(now, self._until)
            full = self.liveliness is Liveliness.FULL
            self._until = self._bloom_at + (_BLOOM if full else _SHORT_BLOOM)

    def frame(self, now: float, position: Position, geometry: Geometry) -> Frame:
        if not self.is_running(now):
            return Frame({}, {}, 1)
        waiting = {card: rect for card, rect, start in reversed(self._flights) if now < start}
        flying = {
            card: _between(rect, geometry.rect_of(position, card), (now - start) / _FLIGHT)
            for card, rect, start in self._flights
            if start <= now < start + _FLIGHT
        }
        return Frame(waiting | flying, self._nudges(now), self._growth(now))

    def _nudges(self, now: float) -> dict[Card, int]:
        if not self._wiggle:
            return {}
        card, start = self._wiggle
        beat = int((now - start) / _WIGGLE_BEAT)
        return {card: _WIGGLE[beat]} if beat < len(_WIGGLE) else {}

    def _growth(self, now: float) -> float:
        if self._bloom_at is None:
            return 1
        grown = max(0, now - self._bloom_at) / (self._until - self._bloom_at)
        if self.liveliness is Liveliness.FULL:
            return grown
        return int(grown * _SHORT_BLOOM_FRAMES + 1) / _SHORT_BLOOM_FRAMES


def _between(start: Rect, end: Rect, progress: float) -> Rect:
    eased = 1 - (1 - progress) ** 2
    x, y = (round(a + (b - a) * eased) for a, b in zip(start[:2], end[:2], strict=True))
    return Rect(x, y, end.width, max(start.height, end.height))

"""Animations. They show what has already happened, so any of them can be dropped at any moment."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import NamedTuple

from flowertui.layouts.geometry import Geometry, Rect
from flowertui.model import Card, Position

_FLIGHT_SECONDS = 0.18
_MAX_STAGGER_SECONDS = 0.09  # between one card's take-off and the next
_LAST_TAKEOFF_SECONDS = 0.7  # however many cards fly, all have left by then
_MAX_FLYING_CARDS = 5  # each is a widget, and many of them make every frame slow
_WIGGLE_COLUMNS = (1, -1, 1, -1)
_WIGGLE_STEP_SECONDS = 0.08
_BLOOM_SECONDS = 1.6
_SHORT_BLOOM_SECONDS = 0.6
_SHORT_BLOOM_FRAMES = 4


class AnimationLevel(IntEnum):
    OFF = 0
    LIGHT = 1  # the wiggle and a short bloom, which is all that a slow link should carry
    FULL = 2


class Frame(NamedTuple):
    """How one instant differs from the table at rest."""

    waiting: dict[Card, Rect]  # for their turn to fly, and drawn in this order
    flying: dict[Card, Rect]
    nudged: dict[Card, int]
    bloom: float

    def has_lifted(self, card: Card) -> bool:
        return card in self.waiting or card in self.flying


class Animation:
    def __init__(self, now: Callable[[], float]) -> None:
        self.animation_level = AnimationLevel.OFF
        self._now = now
        self.stop()

    @property
    def is_running(self) -> bool:
        return self._now() < self._ends_at

    def stop(self) -> None:
        self.carried: dict[Card, Rect] = {}
        self._flights: list[tuple[Card, Rect, float]] = []  # card, origin, time of take-off
        self._wiggle_starts: dict[Card, float] = {}
        self._bloom_starts_at: float | None = None
        self._flight_seconds = 0.0
        self._ends_at = 0.0

    def fly(self, origins: Mapping[Card, Rect]) -> None:
        """Each card leaves its origin in turn, for wherever it now lies."""
        if self.animation_level is AnimationLevel.FULL and origins:
            now = self._now()
            stagger = min(_MAX_STAGGER_SECONDS, _LAST_TAKEOFF_SECONDS / len(origins))
            self._flights = [(c, origins[c], now + n * stagger) for n, c in enumerate(origins)]
            self._flight_seconds = min(_FLIGHT_SECONDS, _MAX_FLYING_CARDS * stagger)
            self._ends_at = now + (len(origins) - 1) * stagger + self._flight_seconds

    def carry(self, rects: dict[Card, Rect]) -> None:
        if self.animation_level is AnimationLevel.FULL:
            self.carried = rects

    def let_go(self) -> None:
        """A card that found no target snaps back."""
        self.fly(self.carried)
        self.carried = {}

    def wiggle(self, card: Card) -> None:
        if self.animation_level:
            self._wiggle_starts = {card: self._now()}
            self._ends_at = max(
                self._ends_at, self._now() + len(_WIGGLE_COLUMNS) * _WIGGLE_STEP_SECONDS
            )

    def bloom(self) -> None:
        if self.animation_level:
            self._bloom_starts_at = max(self._now(), self._ends_at)
            full = self.animation_level is AnimationLevel.FULL
            self._ends_at = self._bloom_starts_at + (
                _BLOOM_SECONDS if full else _SHORT_BLOOM_SECONDS
            )

    def frame(self, position: Position, geometry: Geometry) -> Frame:
        if (now := self._now()) >= self._ends_at:
            return Frame({}, self.carried, {}, 1)
        waiting = {card: rect for card, rect, start in reversed(self._flights) if now < start}
        flying = {
            card: _interpolate(
                rect, geometry.rect_of(position, card), (now - start) / self._flight_seconds
            )
            for card, rect, start in self._flights
            if start <= now < start + self._flight_seconds
        }
        return Frame(waiting, flying, self._wiggle_offsets(now), self._bloom_progress(now))

    def _wiggle_offsets(self, now: float) -> dict[Card, int]:
        return {
            card: _WIGGLE_COLUMNS[step]
            for card, start in self._wiggle_starts.items()
            if (step := int((now - start) / _WIGGLE_STEP_SECONDS)) < len(_WIGGLE_COLUMNS)
        }

    def _bloom_progress(self, now: float) -> float:
        if self._bloom_starts_at is None:
            return 1
        grown = max(0, now - self._bloom_starts_at) / (self._ends_at - self._bloom_starts_at)
        if self.animation_level is AnimationLevel.FULL:
            return grown
        return int(grown * _SHORT_BLOOM_FRAMES + 1) / _SHORT_BLOOM_FRAMES


def _interpolate(start: Rect, end: Rect, progress: float) -> Rect:
    eased = 1 - (1 - progress) ** 2
    x, y = (round(a + (b - a) * eased) for a, b in zip(start[:2], end[:2], strict=True))
    return Rect(x, y, end.width, max(start.height, end.height))

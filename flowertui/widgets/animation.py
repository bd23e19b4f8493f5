"""The table's animations: flying cards, a dragged card, a hint's wiggle and the winning bloom.

An animation shows only what has already happened in the game, so it can be dropped at any moment.
"""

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
    """How much of the animation is played."""

    OFF = 0
    LIGHT = 1  # only the wiggle and a short bloom, to spare a slow connection
    FULL = 2


class Frame(NamedTuple):
    """A frame says how the table at one instant differs from the table at rest."""

    waiting: dict[Card, Rect]  # cards that have yet to take off, in the order of drawing
    flying: dict[Card, Rect]
    nudged: dict[Card, int]  # how many columns a wiggling card is shifted to the right
    bloom: float  # how far a won game's flowers have grown, from 0 to 1

    def has_lifted(self, card: Card) -> bool:
        """Return whether `card` is drawn somewhere other than in its pile."""
        return card in self.waiting or card in self.flying


class Animation:
    """The animations in progress. It has no timer: `frame` works out each instant from `now`."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.animation_level = AnimationLevel.OFF
        self._now = now
        self.stop()

    @property
    def is_running(self) -> bool:
        return self._now() < self._ends_at

    def stop(self) -> None:
        """Drop every animation, which leaves the table at rest."""
        self.carried: dict[Card, Rect] = {}
        self._flights: list[tuple[Card, Rect, float]] = []  # card, origin, time of take-off
        self._wiggle_starts: dict[Card, float] = {}
        self._bloom_starts_at: float | None = None
        self._flight_seconds = 0.0
        self._ends_at = 0.0

    def fly(self, origins: Mapping[Card, Rect]) -> None:
        """Fly the cards, one after another, from their origins to where they now lie."""
        if self.animation_level is AnimationLevel.FULL and origins:
            now = self._now()
            stagger = min(_MAX_STAGGER_SECONDS, _LAST_TAKEOFF_SECONDS / len(origins))
            self._flights = [(c, origins[c], now + n * stagger) for n, c in enumerate(origins)]
            self._flight_seconds = min(_FLIGHT_SECONDS, _MAX_FLYING_CARDS * stagger)
            self._ends_at = now + (len(origins) - 1) * stagger + self._flight_seconds

    def carry(self, rects: dict[Card, Rect]) -> None:
        """Draw the cards that are being dragged at `rects`."""
        if self.animation_level is AnimationLevel.FULL:
            self.carried = rects

    def let_go(self) -> None:
        """Fly the dragged cards back to their pile, after a drop that found no target."""
        self.fly(self.carried)
        self.carried = {}

    def wiggle(self, card: Card) -> None:
        if self.animation_level:
            self._wiggle_starts = {card: self._now()}
            self._ends_at = max(
                self._ends_at, self._now() + len(_WIGGLE_COLUMNS) * _WIGGLE_STEP_SECONDS
            )

    def bloom(self) -> None:
        """Play the bloom of a won game, once the other animations have ended."""
        if self.animation_level:
            self._bloom_starts_at = max(self._now(), self._ends_at)
            full = self.animation_level is AnimationLevel.FULL
            self._ends_at = self._bloom_starts_at + (
                _BLOOM_SECONDS if full else _SHORT_BLOOM_SECONDS
            )

    def frame(self, position: Position, geometry: Geometry) -> Frame:
        """Return the frame for this instant."""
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
    """Return where a flying card is at `progress`, from 0 to 1. It slows down as it lands."""
    eased = 1 - (1 - progress) ** 2
    x, y = (round(a + (b - a) * eased) for a, b in zip(start[:2], end[:2], strict=True))
    return Rect(x, y, end.width, max(start.height, end.height))

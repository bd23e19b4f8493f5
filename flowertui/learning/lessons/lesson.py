"""The `Lesson` type, and the short notation in which lessons are written."""

from typing import NamedTuple

from flowertui.learning.exercise import Exercise
from flowertui.learning.states import Line
from flowertui.model import Position, parse_card, parse_move
from flowertui.model.position import Pile


class Lesson(NamedTuple):
    """A lesson is a few exercises on one subject. Saved progress refers to it by `name`."""

    name: str
    title: str
    exercises: tuple[Exercise, ...]


def cards(text: str) -> Pile:
    return tuple(map(parse_card, text.split()))


def line(text: str) -> Line:
    return tuple(map(parse_move, text.split()))


def ending(beds: str, bouquet: str) -> Position:
    """Return the position with these cards in play, and every other card home."""
    return Position.of(map(cards, beds.split("/")), cards(bouquet))

"""The interface between the tutor and each kind of exercise."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from flowertui.learning.base_attempt import BaseAttempt
from flowertui.model import Move
from flowertui.model.game import Game
from flowertui.storage.progress import Change, Progress

if TYPE_CHECKING:
    from flowertui.learning.tutor import Tutor


class Wording(NamedTuple):
    """A wording is how one interface tells the player what to do."""

    move: Callable[[Game, Move], str]  # `press 1 then f`
    go_on: str  # `Enter`
    leave: str  # `Esc`
    is_typed: bool


class Assignment(ABC):
    """An assignment is an exercise as the tutor sets it: its words, its record and its sequel."""

    attempt: BaseAttempt
    command: str | None  # the one that returns to it, if any does
    topic: str  # what heads the instructions
    stage: str  # how far along it is: `Level 3`, or `Part 1 of 2`
    brief: str  # the instructions
    is_freshly_dealt = True  # False if its table mostly goes on from the last one

    @property
    @abstractmethod
    def conclusion(self) -> str:
        """What replaces the instructions once the answer is found or shown; empty until then."""

    @abstractmethod
    def bookmark(self) -> Change:
        """Return the change to the player's progress that keeps their place."""

    def penalty(self) -> Change:
        """Return the change for a hint, or for an answer that counts against the player."""
        return self.bookmark()

    @abstractmethod
    def result(self, *, is_solved: bool) -> Change:
        """Return the change for solving or skipping it."""

    @abstractmethod
    def what_follows(self, progress: Progress) -> str:
        """Return the words that end "Enter ...", to say what `go_on` will do."""

    @abstractmethod
    def go_on(self, tutor: "Tutor") -> None:
        """Have the tutor set whatever comes next."""

"""What the game has to tell the player, whichever interface shows it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from flowertui.model.broadcast import Broadcaster
from flowertui.model.moves import Move


class InterfaceStyle(NamedTuple):
    """An interface's style is how it words messages, and how fast it wants the Dealer to go."""

    how: Callable[[str], str] = "'{}'".format  # how to give a command: its key, or its name
    demo_pause: float = 0  # seconds between the demo's moves
    verdict_pause: float = 0  # seconds; a player who is moving fast needs no verdict on each card
    reword: Callable[[str], str] = str  # a hosted game takes the host's paths out


@dataclass(frozen=True)
class StatusChanged:
    """A message, the live verdict, the Dealer's activity or the state of saving has changed."""


@dataclass(frozen=True)
class HintGiven:
    """The Dealer has pointed out a move."""

    move: Move


@dataclass(frozen=True)
class DealLost:
    """A rescue has proven the deal lost from the start."""


@dataclass(frozen=True)
class DayLost:
    """The daily deal on the table has been proven lost from the start."""


@dataclass(frozen=True)
class ReviewWanted:
    """Someone else's game has been opened, and the interface should review it."""


Notice = StatusChanged | HintGiven | DealLost | DayLost | ReviewWanted


class Topic(Enum):
    """A topic marks a message that the code must find again, so that none is found by its words."""

    SAVING = auto()
    STORE = auto()
    VERDICT_WARNING = auto()
    LOST_DEAL = auto()
    LOST_DAY = auto()


class MessageLog(Broadcaster[Notice]):
    """The log holds what has been said since the player last acted, and broadcasts notices."""

    def __init__(self, style: InterfaceStyle) -> None:
        super().__init__()
        self.style, self.how = style, style.how
        self._messages: list[tuple[str, Topic | None]] = []

    @property
    def lines(self) -> list[str]:
        return [text for text, _ in self._messages]

    def about(self, topic: Topic) -> list[str]:
        """The messages on that topic which are still on show."""
        return [text for text, its_topic in self._messages if its_topic is topic]

    def say(self, text: str, topic: Topic | None = None) -> None:
        self._messages.append((self.style.reword(text), topic))
        self.broadcast(StatusChanged())

    def withdraw(self, topic: Topic) -> list[str]:
        """Take the messages on that topic off the screen, and return them."""
        withdrawn = self.about(topic)
        self._messages = [message for message in self._messages if message[1] is not topic]
        return withdrawn

    def clear(self) -> None:
        self._messages.clear()
        self.broadcast(StatusChanged())

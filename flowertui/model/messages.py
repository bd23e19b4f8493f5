"""What the game has to tell the player, whichever interface shows it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from flowertui.model.broadcast import Broadcaster


class Manner(NamedTuple):
    """How the game suits itself to an interface."""

    how: Callable[[str], str] = "'{}'".format  # the way to give a command: its key, or its name
    demo_pause: float = 0
    verdict_pause: float = 0  # a player who is moving fast needs no verdict on each card
    reword: Callable[[str], str] = str  # a hosted game takes the host's paths out


class News(Enum):
    STATUS = auto()  # a message, the verdict, the Dealer's errand or the state of saving
    SETTINGS = auto()
    HINT = auto()
    HOPELESS_DEAL = auto()
    HOPELESS_DAY = auto()  # the daily deal on the table has been proven lost from the start


class Voice(Broadcaster[News]):
    def __init__(self, manner: Manner) -> None:
        super().__init__()
        self.manner, self.how = manner, manner.how
        self.messages: list[str] = []  # since the player last did something

    def say(self, message: str) -> None:
        self.messages.append(self.manner.reword(message))
        self.broadcast(News.STATUS)

    def hush(self) -> None:
        self.messages.clear()
        self.broadcast(News.STATUS)

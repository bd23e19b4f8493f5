"""What the game has to tell the player, whichever interface shows it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from flowertui.model.broadcast import Broadcaster


class InterfaceStyle(NamedTuple):
    """How the game suits itself to an interface."""

    how: Callable[[str], str] = "'{}'".format  # the way to give a command: its key, or its name
    demo_pause: float = 0
    verdict_pause: float = 0  # a player who is moving fast needs no verdict on each card
    reword: Callable[[str], str] = str  # a hosted game takes the host's paths out


class Notice(Enum):
    STATUS = auto()  # a message, the verdict, the Dealer's errand or the state of saving
    SETTINGS = auto()
    HINT = auto()
    HOPELESS_DEAL = auto()
    HOPELESS_DAY = auto()  # the daily deal on the table has been proven lost from the start


class MessageLog(Broadcaster[Notice]):
    def __init__(self, interface_style: InterfaceStyle) -> None:
        super().__init__()
        self.interface_style, self.how = interface_style, interface_style.how
        self.lines: list[str] = []  # since the player last did something

    def say(self, message: str) -> None:
        self.lines.append(self.interface_style.reword(message))
        self.broadcast(Notice.STATUS)

    def clear(self) -> None:
        self.lines.clear()
        self.broadcast(Notice.STATUS)

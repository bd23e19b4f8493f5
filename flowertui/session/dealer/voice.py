"""What the game has to tell the player, whichever interface shows it."""

from collections.abc import Callable


class Voice:
    def __init__(self) -> None:
        self.messages: list[str] = []  # since the player last did something
        self.changed: Callable[[], None] = lambda: None
        # How the player gives a command: by its key on screen, by its name in plain mode.
        self.how: Callable[[str], str] = lambda command: f"'{command}'"

    def say(self, message: str) -> None:
        self.messages.append(message)
        self.changed()

"""A host's notice, which either interface shows as soon as it comes."""

from flowertui.model.broadcast import Broadcaster


class HostNotice(Broadcaster[str]):
    """This holds the host's notice as the player reads it, and broadcasts each new one.

    It is apart from the messages, since the next key clears those, and a dialog can hide them.
    """

    def __init__(self) -> None:
        super().__init__()
        self.line = ""

    def show(self, text: str) -> None:
        """Show a notice in place of the last. An empty text only takes the last one down."""
        self.line = text and f"From the host: {text}"
        self.broadcast(self.line)

"""The line above the footer, where the game speaks."""

from textual.content import Content
from textual.widgets import Static


class MessageLine(Static):
    """The message line shows one message. A long one grows upwards."""

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._said = Content()

    def say(self, message: Content, *, is_crowded: bool) -> None:
        """Show the message. If the cards need this row, it covers the footer instead."""
        self.set_class(is_crowded, "crowded")
        self.display = bool(message) or not is_crowded
        if not message.is_same(self._said):
            both, width = (self._said, message), self.app.size.width - 2
            self.update(message, layout=any(m.cell_length > width or "\n" in m.plain for m in both))
            self._said = message

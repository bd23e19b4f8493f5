"""What the game has to say, above the footer. A long message grows upwards."""

from textual.content import Content
from textual.widgets import Static


class MessageLine(Static):
    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._said = Content()

    def say(self, message: Content, *, is_crowded: bool) -> None:
        """Where the cards need its row, it takes the footer's while it has something to say."""
        self.set_class(is_crowded, "crowded")
        self.display = bool(message) or not is_crowded
        if not message.is_same(self._said):
            both, width = (self._said, message), self.app.size.width - 2
            self.update(message, layout=any(m.cell_length > width or "\n" in m.plain for m in both))
            self._said = message

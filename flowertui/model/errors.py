"""The one exception for a user's mistake."""

_LONGEST_QUOTE = 40


class InputError(ValueError):
    """Something typed or read is wrong. The message is one line that names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def quote(text: str) -> str:
    """The user's own words, short enough to show in a message."""
    return f"'{text[:_LONGEST_QUOTE]}...'" if len(text) > _LONGEST_QUOTE else f"'{text}'"

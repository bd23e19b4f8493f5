"""The one exception for a user's mistake."""

import reprlib

_MAX_QUOTE_LENGTH = 40


class InputError(ValueError):
    """Something typed or read is wrong. The message is one line that names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def require(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    """Checks an argument that comes through the public API. `wanted` is as in "a Card"."""
    if not isinstance(value, kind):
        raise InputError(f"{wanted} is needed, not {short_repr(value)}")


def short_repr(value: object) -> str:
    """Any value, short enough to show in a message."""
    if isinstance(value, int) and value.bit_length() > 128:  # repr() refuses thousands of digits
        return "so large a number"
    return reprlib.repr(value)


def printable(text: str) -> str:
    """`text` on one line, with nothing that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def quote(text: str) -> str:
    """The user's own words, short enough to show in a message."""
    return f"'{text[:_MAX_QUOTE_LENGTH]}...'" if len(text) > _MAX_QUOTE_LENGTH else f"'{text}'"

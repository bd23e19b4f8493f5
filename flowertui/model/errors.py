"""The exception for a user's mistake, and helpers that keep its messages short and printable."""

import reprlib

_MAX_QUOTE_LENGTH = 40


class InputError(ValueError):
    """Something typed or read is wrong. The message is one line that names the cause."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def require(value: object, kind: type | tuple[type, ...], wanted: str) -> None:
    """Check the type of an argument of the public API. `wanted` describes it, as in "a Card"."""
    if not isinstance(value, kind):
        raise InputError(f"{wanted} is needed, not {short_repr(value)}")


def short_repr(value: object) -> str:
    """Return a description of any value that is short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 128:  # repr() refuses thousands of digits
        return "so large a number"
    return reprlib.repr(value)


def printable(text: str) -> str:
    """Return `text` on one line, with no character that a terminal would act on."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def quote(text: str) -> str:
    """Return the user's own words in quotes, cut short enough for a message."""
    return f"'{text[:_MAX_QUOTE_LENGTH]}...'" if len(text) > _MAX_QUOTE_LENGTH else f"'{text}'"

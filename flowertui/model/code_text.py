"""This module spells a game code's number as one word, and checks a word that comes back.

After the prefix come the word's length, the number, and a checksum of all before it. Each is in
Crockford's base 32, which has no two signs that look alike. Checking needs no game to be replayed.
"""

import re
import unicodedata
from binascii import crc_hqx

from flowertui.model.errors import InputError

MAX_CODE_LENGTH = 900  # so that it fits a prompt, even with line breaks
_PREFIX = "fg"
_VERSION = "1"
_START = f"{_PREFIX}{_VERSION}-"
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOKALIKES = str.maketrans("oil", "011")
_LENGTH_DIGITS = 2
_CHECKSUM_DIGITS = 4
_OVERHEAD = len(_START) + _LENGTH_DIGITS + _CHECKSUM_DIGITS
_CODE = re.compile(rf"\W*{_PREFIX}([0-9il]{{1,3}})\s*[-‐-―−](.*)", re.DOTALL)


class CutShortError(InputError):
    """A code has fewer characters than it says, so the rest may be on another line."""


def is_code(text: str) -> bool:
    """Return whether `text` starts as a game code does, of any version."""
    return _CODE.match(_folded(text)) is not None


def spell(number: int) -> str:
    """Return the code for `number`. Raises InputError if it would be too long."""
    body = _to_digits(number)
    length = _OVERHEAD + len(body)
    if length > MAX_CODE_LENGTH:
        raise InputError("This game is too long for a code; export its moves instead")
    text = _START + _to_digits(length, _LENGTH_DIGITS) + body
    return text + _checksum(text)


def number_in(text: str) -> int:
    """Return the number that a code holds. Raises InputError with what is wrong.

    Letter case, line breaks, and the quotes or stops that a message puts round a word are ignored.
    """
    match = _CODE.match(_folded(text))
    if not match:
        raise InputError(f"A game code starts with {_START}")
    if match[1].translate(_LOOKALIKES) != _VERSION:
        raise InputError("That game code is from a newer flowertui, or its start is mistyped")
    digits = re.sub(r"[\W_]", "", match[2]).translate(_LOOKALIKES)
    length = len(_START) + len(digits)
    if length > MAX_CODE_LENGTH:
        raise InputError(f"That is too long for a game code: over {MAX_CODE_LENGTH} characters")
    if wrong := next((digit for digit in digits if digit not in _DIGITS), None):
        raise InputError(f"That game code is mistyped: no code has a '{wrong}'")
    expected = _from_digits(digits[:_LENGTH_DIGITS].ljust(_LENGTH_DIGITS, "0"))
    if length < max(expected, _OVERHEAD):
        raise CutShortError(f"That game code is cut short or mistyped: it has {length} characters")
    if length > expected:
        raise InputError(f"That game code is too long or mistyped: it has {length} characters")
    if _checksum(_START + digits[:-_CHECKSUM_DIGITS]) != digits[-_CHECKSUM_DIGITS:]:
        raise InputError("That game code is mistyped: a character in it is wrong")
    return _from_digits(digits[_LENGTH_DIGITS:-_CHECKSUM_DIGITS])


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _checksum(text: str) -> str:
    """CRC-16 catches any one wrong character, and any two neighbours that are swapped."""
    return _to_digits(crc_hqx(text.encode(), 0), _CHECKSUM_DIGITS)


def _to_digits(number: int, width: int = 1) -> str:
    digits = ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return digits.rjust(width, "0")


def _from_digits(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number

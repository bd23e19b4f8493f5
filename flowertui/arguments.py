"""The argument parser and the number converter that every command and the solver share."""

import argparse
import math
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TypeVar

from flowertui.model.errors import InputError, quote

# As the `least` of a range, this allows any number above 0.
ABOVE_ZERO = math.ulp(0)
_Number = TypeVar("_Number", bound=float)


class Parser(argparse.ArgumentParser):
    """An argument parser that reports a mistake as a one-line InputError.

    Without a `command`, it reads options that come from Python or a setting, and has no --help.
    """

    def __init__(
        self, command: str | None = None, description: str | None = None, epilog: str | None = None
    ) -> None:
        super().__init__(
            prog=f"flowertui {command or ''}".strip(),
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            add_help=command is not None,
            allow_abbrev=False,  # an abbreviation would stop working when a flag is added
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)" if self.add_help else message)


def in_range(
    parse: Callable[[str], _Number], least: float, most: float, wanted: str
) -> Callable[[str], _Number]:
    """A `type` for argparse that takes numbers from `least` to `most`. NaN is in no range."""

    def convert(text: str) -> _Number:
        with suppress(ValueError):
            if least <= (number := parse(text)) <= most:
                return number
        refuse(text, wanted)

    return convert


def refuse(text: str, wanted: str) -> NoReturn:
    """Reject an argument's value. `wanted` completes "'abc' is not ..."."""
    raise argparse.ArgumentTypeError(f"{quote(text)} is not {wanted}")

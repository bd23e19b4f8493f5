"""A host's limits as flags."""

import argparse
from collections.abc import Callable
from dataclasses import fields

from flowertui.model.errors import quote
from flowertui.serve.limits import Limits

_HIGHEST = 1_000_000


def add_limits(parser: argparse.ArgumentParser, *, in_game: bool = False) -> None:
    group = parser.add_argument_group("limits")
    for limit in fields(Limits):
        if limit.metadata["in_game"] or not in_game:
            group.add_argument(
                f"--{limit.name.replace('_', '-')}",
                type=_above_zero(int if limit.type is int else float),
                default=limit.default,
                metavar="N",
                help=f"{limit.metadata['about']} (default: {limit.default})",
            )


def chosen_limits(options: argparse.Namespace) -> Limits:
    names = [limit.name for limit in fields(Limits)]
    return Limits(**{name: value for name, value in vars(options).items() if name in names})


def _above_zero(kind: type[int] | type[float]) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if 0 < (number := kind(text)) <= _HIGHEST:
                return number
        except ValueError:
            pass
        wanted = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{quote(text)} is not {wanted} above 0, up to a million")

    return parse

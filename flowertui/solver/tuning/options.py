"""This module parses the solver's options into a SolverConfig, and writes scans back as text."""

import argparse
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from flowertui.arguments import ABOVE_ZERO, Parser, in_range, refuse
from flowertui.model.errors import InputError, quote
from flowertui.solver.config import Method, Relaxation, ScanConfig, Schedule, SolverConfig
from flowertui.solver.tuning.argument_files import PRESET_NAME, expand
from flowertui.solver.weights import Weights

_MOST_JOBS = 64
_MOST_SCANS = 64
_LARGEST = 10**12
_LARGEST_WEIGHT = 1000
_WEIGHT_NAMES = {name.replace("_", "-"): name for name in Weights._fields}
_seconds = in_range(float, ABOVE_ZERO, _LARGEST, "a number of seconds above 0, such as 2 or 0.5")


def read_config(arguments: Sequence[str], presets: os.PathLike[str] | None = None) -> SolverConfig:
    """The config for `arguments`, with files and presets expanded. Raises InputError."""
    parser = Parser()
    add_options(parser)
    return config_from(parser.parse_args(expand(arguments, Path(presets) if presets else None)))


def add_options(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    """Add the solver's options to `parser`, whose arguments must have been through `expand`.

    This returns the help's section on tuning, for the command to add its own options to.
    """
    add = parser.add_argument
    add("--shortest", action="store_true", help="search on until the line is proven shortest")
    add("--autoplay", action="store_true", help="leave out the moves that safe autoplay makes")
    add(
        "--jobs",
        type=whole_number(1, _MOST_JOBS),
        default=1,
        metavar="N",
        help="processes; default: 1",
    )

    add = parser.add_argument_group("limits, for each deal").add_argument
    add("--time", type=_seconds, metavar="SECONDS", help="default: none")
    add("--states", type=whole_number(1), metavar="N", help="states stored; default: no limit")
    add(
        "--megabytes",
        type=whole_number(1),
        metavar="N",
        help="memory for each process; default: 512",
    )

    tuning = parser.add_argument_group("tuning the solver")
    add = tuning.add_argument
    add("--beam", type=whole_number(0), metavar="WIDTH", help="wider finds shorter lines; 0 is off")
    add("--single-cards", action="store_true", help="search Original without bridges and ladders")
    add("--prelude", type=_prelude, metavar="N@SCAN,...", help="turns to take before the circle")
    add("-l", "--preset", metavar="PRESET", help="read more arguments from a preset")
    add("--read-from-file", metavar="[SKIP,]FILE", help="or from FILE, after its first SKIP lines")

    scans = parser.add_argument_group("tuning the scans (each option describes the last --scan)")
    add = scans.add_argument
    methods = ", ".join(method.value for method in Method)
    add("--scan", action=_AddScan, type=_method, default=(), metavar="METHOD", help=methods)
    add("--name", action=_SetScanField, type=_name, help="for --prelude; default: its number")
    add(
        "--quota",
        action=_SetScanField,
        type=whole_number(1),
        metavar="N",
        help="states a turn; default: 1000",
    )
    add(
        "--seed",
        action=_SetScanField,
        type=whole_number(0),
        metavar="N",
        help="for its random choices",
    )
    weights = ", ".join(_WEIGHT_NAMES)
    add("--weights", action=_SetScanField, type=_weights, metavar="NAME=X,...", help=weights)
    for relaxation, meaning in (
        (
            Relaxation.REFINED,
            "search the relaxed game, and refine it until a win is real (Original)",
        ),
        (Relaxation.RELAXED, "look only for a proof of loss (Original)"),
    ):
        flag = f"--{relaxation.value}"
        add(flag, action=_SetScanField, nargs=0, dest="relaxation", const=relaxation, help=meaning)
    return tuning


def config_from(options: argparse.Namespace) -> SolverConfig:
    """The config for parsed options. Raises InputError if the scans' names do not add up."""
    schedule = Schedule(options.scan, options.prelude or ())
    names = [scan.name for scan in schedule.scans]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"two scans are called {quote(name)}")
    for name, _ in schedule.prelude:
        if name not in names:
            raise InputError(f"--prelude names {quote(name)}, but no --scan is called that")
    return SolverConfig(
        schedule=schedule,
        seconds=options.time,
        states=options.states,
        megabytes=options.megabytes,
        beam=options.beam,
        jobs=options.jobs,
        autoplay=options.autoplay,
        shortest=options.shortest,
        single_cards=options.single_cards,
    )


def scan_arguments(scan: ScanConfig) -> str:
    """The arguments that describe `scan`."""
    words = [f"--scan {scan.method.value} --name {scan.name} --quota {scan.quota}"]
    if scan.seed:
        words.append(f"--seed {scan.seed}")
    if scan.relaxation is not Relaxation.EXACT:
        words.append(f"--{scan.relaxation.value}")
    if scan.weights:
        pairs = (f"{name.replace('_', '-')}={weight!r}" for name, weight in scan.weights)
        words.append(f"--weights {','.join(pairs)}")
    return " ".join(words)


def whole_number(least: int, most: int = _LARGEST) -> Callable[[str], int]:
    """A converter for argparse that takes whole numbers in a range."""

    return in_range(int, least, most, f"a whole number from {least} to {most:,}")


class _AddScan(argparse.Action):
    """The action of `--scan`, which begins a new scan."""

    def __call__(self, parser: Any, options: Any, method: Any, flag: str | None = None) -> None:
        if len(options.scan) == _MOST_SCANS:
            raise argparse.ArgumentError(self, f"there may be {_MOST_SCANS} scans at most")
        options.scan += (ScanConfig(str(len(options.scan) + 1), method),)


class _SetScanField(argparse.Action):
    """The action of each option that describes the latest scan."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        if not options.scan:
            raise argparse.ArgumentError(self, "it describes a scan, so put a --scan before it")
        *others, scan = options.scan
        if self.dest == "weights":
            value = tuple(dict(scan.weights + value).items())
        options.scan = (*others, replace(scan, **{self.dest: self.const or value}))


def _method(text: str) -> Method:
    try:
        return Method(text)
    except ValueError:
        refuse(text, f"one of {', '.join(method.value for method in Method)}")


def _name(text: str) -> str:
    if not PRESET_NAME.fullmatch(text):
        refuse(text, "a name of letters, digits and dashes")
    return text


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _weights(text: str) -> tuple[tuple[str, float], ...]:
    weights = []
    for item in _items(text):
        name = item.partition("=")[0]
        if name.strip() not in _WEIGHT_NAMES:
            refuse(name, f"one of {', '.join(_WEIGHT_NAMES)}")
        wanted = f"a weight from -{_LARGEST_WEIGHT} to {_LARGEST_WEIGHT}, such as {name}=1.5"
        convert = in_range(
            lambda pair: float(pair.partition("=")[2]), -_LARGEST_WEIGHT, _LARGEST_WEIGHT, wanted
        )
        weights.append((_WEIGHT_NAMES[name.strip()], convert(item)))
    return tuple(weights)


def _prelude(text: str) -> tuple[tuple[str, int], ...]:
    turns = []
    for item in _items(text):
        quota, _, name = item.partition("@")
        if not name:
            refuse(item, "a quota and a scan's name, such as 500@quick")
        turns.append((name, whole_number(1)(quota)))
    return tuple(turns)

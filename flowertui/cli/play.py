"""`flowertui` with no command: play."""

import argparse
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import TYPE_CHECKING

from flowertui import __version__
from flowertui.cli.parser import Parser
from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.model import Deal, InputError, parse_deal, parse_rules
from flowertui.model.rules import RULE_SETS
from flowertui.storage.files import read_board

if TYPE_CHECKING:
    from flowertui.launch import Place

_DESCRIPTION = """\
Play Flower Garden. Every move is saved, and the same command carries on where you left off."""
_EPILOG = """\
other commands (each has its own --help):
  flowertui deal ID     print a deal as a board
  flowertui solve ...   solve deals or board files
  flowertui tune ...    train a solver preset
  flowertui stats       show your statistics
  flowertui serve       host the game for friends with ssh"""


def run(arguments: list[str]) -> int:
    return sit_down(parser().parse_args(arguments))


def sit_down(options: argparse.Namespace, place: "Place | None" = None) -> int:
    deal = None
    if options.deal is not None:
        deal = parse_deal(options.deal, date.today())
    elif options.board is not None:
        deal = Deal(None, read_board(options.board))
    rules = None if options.rules is None else parse_rules(options.rules)
    if not options.plain and not (os.isatty(0) and os.isatty(1)):
        raise InputError("there is no terminal to play in; use `ssh -t`, or --plain for a pipe")
    options.plain |= os.environ.get("TERM") == "dumb"

    with _no_garbage_collection():  # slow to import, and --help needs none of it
        from flowertui.launch import Place, launch

        if options.plain:
            from flowertui.plain import manner, play
        else:
            from flowertui.app import manner, play
    return launch(play, manner, options, deal, rules, place or Place())


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """What imports create lives for ever, so searching it for garbage only delays the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def parser() -> argparse.ArgumentParser:
    parser = Parser("", _DESCRIPTION, _EPILOG)
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--deal", metavar="ID", help="a number, easy-NUMBER or daily")
    start.add_argument("--board", metavar="FILE", help="play the position in a board file")
    add = parser.add_argument
    add("--new", action="store_true", help="begin a game, even if one could be resumed")
    add("--rules", metavar="R", help=f"{', '.join(RULE_SETS)} (default: venus)")
    add("--layout", type=str.lower, choices=ARRANGEMENTS, help="default: 96l")
    add("--ascii", action="store_true", help="send only ASCII characters")
    add("--no-mouse", action="store_true", help="leave the mouse to the terminal")
    add("--no-animation", action="store_true", help="turn off all motion")
    add("--plain", action="store_true", help="play in lines of text, for screen readers and pipes")
    add(
        "--hosted",
        nargs="?",
        const="",
        metavar="FOLDER",
        help="allow nothing but play, as for ForceCommand; FOLDER keeps each key's games apart",
    )
    add("--version", action="version", version=f"flowertui {__version__}")
    return parser

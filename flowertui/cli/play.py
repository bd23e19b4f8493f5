"""`flowertui` with no command, which plays the game."""

import argparse
import gc

from flowertui import __version__
from flowertui.arguments import Parser
from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.model.rules import RULE_SETS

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
    options = parser().parse_args(arguments)
    gc.disable()  # until `launch` has made its imports, which leave no garbage to search for
    from flowertui.launch import (  # slow, and --help needs none of it
        LaunchOptions,
        LocalEnvironment,
        launch,
    )

    return launch(LaunchOptions.from_flags(vars(options)), LocalEnvironment())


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

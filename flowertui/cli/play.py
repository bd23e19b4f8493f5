"""`flowertui` with no command, which plays the game."""

import argparse
import gc
import os
import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Any

from flowertui import __version__
from flowertui.arguments import Parser
from flowertui.cli import COMMANDS
from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.model import InputError, parse_deal
from flowertui.model.code_text import is_code
from flowertui.model.errors import quote
from flowertui.model.rules import RULE_SETS

_DESCRIPTION = """\
Play Flower Garden. Every move is saved, and the same command carries on where you left off."""
_EPILOG = """\
examples:
  flowertui 617         play deal 617
  flowertui easy-5      play a deal that can be won under any rules
  flowertui daily       play today's deal
  flowertui board.txt   play the position in a file
  flowertui fg1-...     open a friend's game code, or a file that holds a move list

other commands (each has its own --help):
  flowertui deal ID     print a deal as a board
  flowertui solve ...   solve deals or board files
  flowertui tune ...    train a solver preset
  flowertui stats       show your statistics
  flowertui backup F    write your games, progress and settings to a new file
  flowertui restore F   merge such a file into this computer's
  flowertui serve       host the game for friends with ssh
  flowertui host ...    look after a host's players and files"""
# What to suggest for a word that is near one of these.
_SUGGESTIONS = {name: name for name in (*COMMANDS, "daily")} | {
    name: f"--{name}" for name in ("help", "version", "plain", "new")
}
_MEANT_AS_DEAL = re.compile(r"(easy|ms)?[\d\W]*\d|easy(-\w*)?", re.IGNORECASE)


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
    parser = _PlayParser("", _DESCRIPTION, _EPILOG)
    parser.add_argument(
        "game", nargs="?", metavar="ID|FILE", help="a deal or a board file, as --deal or --board"
    )
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--deal", metavar="ID", help="a number, easy-NUMBER, daily or a game code")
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


class _PlayParser(Parser):
    """A parser that turns a bare word into the `deal` or the `board` that it names."""

    def parse_known_args(  # type: ignore[override]
        self, args: Sequence[str] | None = None, namespace: Any = None
    ) -> tuple[argparse.Namespace, list[str]]:
        # This comes before unknown flags are refused, since those may be a mistyped command's.
        options, unknown = super().parse_known_args(args, namespace)
        for name in ("game", "deal"):
            # The shell splits a code at a line break, and the rest is no argument of ours.
            while is_code(getattr(options, name) or "") and unknown and unknown[0][:1] != "-":
                setattr(options, name, getattr(options, name) + unknown.pop(0))
        word = options.game
        if word is None:
            return options, unknown
        if any(after == word and before in unknown for before, after in pairwise(args or ())):
            return options, [*unknown, word]  # it may well be the value of that unknown flag
        flag = _flag_for(word, may_look=options.hosted is None)
        for other in ("deal", "board"):
            if getattr(options, other) is not None:
                raise InputError(f"{quote(word)} and --{other} both say what to play; give one")
        setattr(options, flag, word)
        return options, unknown


def _flag_for(word: str, *, may_look: bool) -> str:
    """Return `deal` or `board`, whichever `word` is. A hosted game may not look for a file."""
    if is_code(word):
        return "deal"
    try:
        parse_deal(word, date.today())
    except InputError:
        if may_look and os.path.exists(word) and not os.path.isdir(word):  # noqa: PTH110, PTH112
            return "board"
        if _MEANT_AS_DEAL.fullmatch(word) and "/" not in word:
            raise
        if word == "-" or re.search(r"[./\\]", word):
            return "board"  # reading it will name the cause
        raise _unknown_word(word) from None
    return "deal"


def _unknown_word(word: str) -> InputError:
    from difflib import get_close_matches  # --help does not need it

    if word in COMMANDS:
        return InputError(f"put {word} first, as in flowertui {word} --help")
    close = get_close_matches(word.lower(), _SUGGESTIONS, 1)
    advice = f"did you mean {_SUGGESTIONS[close[0]]}?" if close else "see flowertui --help"
    return InputError(f"{quote(word)} is not a command, a deal or a file; {advice}")

"""The first line of an exported move list, which says what game the moves belong to."""

import re
from typing import NamedTuple

from flowertui.model.boards.formats import format_board
from flowertui.model.deals import Deal
from flowertui.model.rules import Rules

_HEADER = (
    r"# ?FLOWERTUI_HOME=[^#]* flowertui --plain(?: --deal (?P<deal>\S+)| --board \S+)?"
    r" --rules (?P<rules>\S+)(?: # board:(?P<board>.*))?"
)


class Header(NamedTuple):
    """What a list says of its game. Earlier releases wrote no `board` for a game with no `deal`."""

    deal: str | None
    board: str | None
    rules: str


def header_line(deal: Deal, rules: Rules) -> str:
    """Return a comment with the command that replays a list, and the board if there is no ID.

    It is one line, because programs that read a list take every other line for a move.
    """
    # A folder of its own, so that no statistic counts the replay.
    command = "# FLOWERTUI_HOME=$(mktemp -d) flowertui --plain"
    if deal.id:
        return f"{command} --deal {deal.id} --rules {rules.id}"
    board = " / ".join(format_board(deal.position).splitlines())
    return f"{command} --rules {rules.id} # board: {board}"


def parse_header(line: str) -> Header | None:
    """Return the header in `line`, or None if it is not the first line of a move list."""
    match = re.fullmatch(_HEADER, " ".join(line.split()), re.IGNORECASE)
    if not match:
        return None
    board = match["board"] and match["board"].replace("/", "\n")
    return Header(match["deal"], board, match["rules"])

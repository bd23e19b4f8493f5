"""An exported move list, whose first line says what game the moves belong to."""

import re
from typing import NamedTuple

from flowertui.model.boards.formats import format_board, parse_board
from flowertui.model.deals import Deal, parse_deal
from flowertui.model.errors import InputError
from flowertui.model.rules import RULE_SETS, Rules

RULE_CHANGES = {f"rules {name}": rules for name, rules in RULE_SETS.items()}
_HEADER = (
    r"# ?FLOWERTUI_HOME=[^#]* flowertui --plain(?: --deal (?P<deal>\S+)| --board \S+)?"
    r" --rules (?P<rules>\S+)(?: # board:(?P<board>.*))?"
)


class Header(NamedTuple):
    """What a list says of its game. Earlier releases wrote no `board` for a game with no `deal`."""

    deal: str | None
    board: str | None
    rules: str

    def start(self, given_board: Deal | None = None) -> Deal:
        """Return the list's deal. `given_board` serves a list that does not hold its own."""
        if self.deal:
            return parse_deal(self.deal)
        if self.board:
            try:
                return Deal(None, parse_board(self.board))
            except InputError as error:
                raise InputError(f"its board is damaged: {error}") from None
        if given_board and not given_board.id:
            return given_board
        raise InputError("it does not hold its board; give that with --board FILE and --plain")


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

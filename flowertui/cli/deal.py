"""`flowertui deal` prints a deal as a board."""

from datetime import date

from flowertui.arguments import Parser
from flowertui.model import format_board, parse_deal
from flowertui.model.boards.formats import FORMATS


def run(arguments: list[str]) -> int:
    parser = Parser("deal", "Print a deal as a board.")
    parser.add_argument("id", metavar="ID", help="a number, msNUMBER, easy-NUMBER or daily")
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    options = parser.parse_args(arguments)
    print(format_board(parse_deal(options.id, date.today()).position, options.format), end="")
    return 0

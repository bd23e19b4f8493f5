"""`flowertui host notice` tells the players something."""

import argparse

from flowertui.hosting.account import enter_as_owner
from flowertui.hosting.notice import MAX_NOTICE_LENGTH, checked_notice, read_notice, write_notice
from flowertui.hosting.seats import show_notice, taken_seats
from flowertui.model import InputError


def notice(parser: argparse.ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument(
        "text",
        nargs="*",
        metavar="TEXT",
        help=f"up to {MAX_NOTICE_LENGTH} characters; with none, print the notice that is up",
    )
    parser.add_argument("--clear", action="store_true", help="take the notice down")
    options = parser.parse_args(arguments)
    if options.text and options.clear:
        raise InputError("give a notice or --clear, not both")
    text = checked_notice(" ".join(options.text)) if options.text else ""
    folder = enter_as_owner(options.folder)
    if not (text or options.clear):
        print(read_notice(folder) or "There is no notice.")
        return 0
    write_notice(folder, text)  # first, so that whoever has no seat yet finds it on arrival
    seats = taken_seats(folder)
    show_notice(seats, text)
    if text:
        print(f"Shown to {len(seats)} playing now, and on arrival until you clear it: {text}")
    else:
        print("There is no notice now.")
    return 0

"""What is printed at exit about a game that could not be saved."""

import shlex

from flowertui.model.wording import plural
from flowertui.storage.game_writer import Unsaved


def unsaved_line(game: Unsaved, *, autoplay: bool) -> str:
    """A line that names the game, and ends in a shell command which replays it into the store."""
    record = game.record
    moves = record.typed_moves()
    if autoplay:  # the list has the moves that were made by themselves too
        moves = ["autoplay off", *moves, "autoplay on"]
    start = f"--deal {shlex.quote(record.deal)}" if record.deal else '--board "$board"'
    command = f"{_printf(moves)} | flowertui --plain --new {start} --rules {record.first_rules}"
    if not record.deal:
        command = f'board=$(mktemp); {_printf(record.board.splitlines())} >"$board"; {command}'
    return (
        f"{record.title} was not saved at {plural(record.moves, 'move')}: {game.cause}."
        f" To replay it: {command}"
    )


def _printf(lines: list[str]) -> str:
    return shlex.join(["printf", r"%s\n", *lines])

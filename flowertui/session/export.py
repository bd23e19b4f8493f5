"""Exporting the position, the move list and the game code, for other programs and other people."""

import os
from pathlib import Path

from flowertui.model import InputError, format_board
from flowertui.model.game import Game
from flowertui.model.move_list import header_line
from flowertui.model.shared_game import SharedGame
from flowertui.storage.files import file_errors
from flowertui.storage.record import typed_lines
from flowertui.storage.writing import create_text

# Each format, with what the Share dialog calls it.
EXPORTS = {
    "text": "The board, as text",
    "fc-solve": "The board, for Freecell Solver",
    "solvitaire": "The board, for Solvitaire",
    "moves": "The moves so far",
    "code": "The game, as a short code",
}


def exported(game: Game, what: str) -> str:
    """The game as text, in the format `what`, which is one of `EXPORTS`."""
    if what == "moves":
        return _move_list(game)
    if what == "code":
        return _code(game)
    if what not in EXPORTS:
        raise InputError(f"choose what to export from {', '.join(EXPORTS)}")
    if game.face_down:
        raise InputError("A board would show the face-down cards; turn Laughing Flowers on first")
    return format_board(game.position, what)


def export_as_text(game: Game, argument: str) -> str:
    """The text that `export_to_file` would write. A hosted game shows it, having no files."""
    return exported(game, _what_and_where(argument)[0])


def export_to_file(game: Game, argument: str) -> Path:
    """Write an export and return its path. `argument` is `[WHAT] [FILE]`.

    No file is ever overwritten.
    """
    what, name = _what_and_where(argument)
    text = exported(game, what)
    suffix = {"solvitaire": ".json", "moves": "-moves.txt", "code": "-code.txt"}.get(what, ".txt")
    usual = f"flowertui-{game.history.deal.id or 'board'}-{game.history.state.moves}{suffix}"
    name = name.strip().strip("\"'") or usual
    with file_errors(name):
        path = Path(os.path.expanduser(name))  # noqa: PTH111 (never raises)
        create_text(path, text)
        return path.absolute()


def _what_and_where(argument: str) -> tuple[str, str]:
    what, _, name = argument.partition(" ")
    if what in EXPORTS:
        return what, name
    return "solvitaire" if argument.lower().endswith(".json") else "text", argument


def _code(game: Game) -> str:
    from flowertui.model.game_code import write_code  # the first screen does not need it

    is_face_down = not game.options.laughing_flowers
    return write_code(SharedGame.of(game.history, is_face_down=is_face_down)) + "\n"


def _move_list(game: Game) -> str:
    """The moves so far, one to a line, as `--plain` reads them."""
    history = game.history
    lines = [header_line(history.deal, history.start.rules), *typed_lines(history.done)]
    return "\n".join(lines) + "\n"

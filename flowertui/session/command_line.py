"""Lines that the player types: carrying them out, and completing them."""

from difflib import get_close_matches

from flowertui.model import InputError, parse_move
from flowertui.model.errors import quote
from flowertui.model.notation import card_named, move_named
from flowertui.session.commands import COMMANDS, Ways, run_command
from flowertui.session.session import Session

_SHORT_NAMES = {command.key: command.name for command in COMMANDS.values()}


def run_line(session: Session, ways: Ways, line: str) -> None:
    """Carries out a typed move or command."""
    line = " ".join(line.strip().removeprefix(":").split(maxsplit=1))
    word, _, argument = line.partition(" ")
    name = _SHORT_NAMES.get(word, word.lower())
    try:
        if moves := _moves(line):
            all(map(session.game.play, map(parse_move, moves)))  # stops at the first refusal
        elif name in COMMANDS or name in ways.always or name in ways.bare:
            run_command(session, ways, name, argument)
        elif line:
            close = get_close_matches(name, COMMANDS, 1)
            advice = f"did you mean {close[0]}?" if close else "try 7h-3, or help"
            raise InputError(f"{quote(line)} is not a move or a command; {advice}")
    except InputError as error:
        session.messages.say(str(error))


def _moves(line: str) -> list[str]:
    words = line.split()
    if words and all(map(move_named, words)):
        return words
    return [line] if move_named(line) or card_named(line.partition("-")[0]) else []


def completions(session: Session, text: str) -> list[str]:
    """Whole lines that start with `text`: commands, their arguments, and legal moves."""
    name, space, _ = text.partition(" ")
    if space and name in COMMANDS:
        lines = [f"{name} {choice}" for choice in COMMANDS[name].choices(session)]
    else:
        lines = [f"{name} " if command.argument else name for name, command in COMMANDS.items()]
        game = session.game
        lines += (
            str(move).lower() for move in (*game.rules.moves(game.position), *game.run_moves())
        )
    start = "t" + text[2:] if text.startswith("10") else text
    return [line for line in lines if line.lower().startswith(start.lower())]

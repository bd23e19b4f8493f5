"""Carrying out the moves and commands that the player types, and completing them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial

from flowertui.model.errors import InputError, quote
from flowertui.model.game import Game
from flowertui.model.messages import MessageLog
from flowertui.model.notation import card_named, move_named, parse_move
from flowertui.session.commands import COMMANDS, Command
from flowertui.session.session import Session

# A handler carries out one command, given its argument. It refuses by raising InputError.
Handler = Callable[[str], object]

_NAMES_BY_KEY = {command.key: command.name for command in COMMANDS.values()}


def shared_handlers(session: Session) -> dict[str, Handler]:
    """The handlers that the commands' own rows give. An interface lays its own over these."""
    return {name: partial(row.run, session) for name, row in COMMANDS.items() if row.run}


def when_bare(run: Callable[[], object], otherwise: Handler) -> Handler:
    """A handler that calls `run` if there is no argument, and `otherwise` if there is one."""
    return lambda argument: otherwise(argument) if argument else run()


@dataclass
class CommandLine:
    """A command line plays moves in one game, and gives each command to its handler.

    Whatever is refused becomes a message.
    """

    game: Game
    messages: MessageLog
    handlers: Mapping[str, Handler]
    commands: Mapping[str, Command] = field(default_factory=lambda: COMMANDS)
    refusal: str = "needs the full screen"  # follows the name of a command that has no handler

    def run_command(self, name: str, argument: str = "") -> None:
        try:
            if name not in self.handlers:
                raise InputError(f"{name} {self.refusal}")
            if argument and name in self.commands and not self.commands[name].argument:
                raise InputError(f"{name} takes nothing after it")
            self.handlers[name](argument)
        except InputError as error:
            self.messages.say(str(error))

    def run_line(self, line: str) -> None:
        """Carry out a typed command, or typed moves as far as the first that is refused."""
        line = " ".join(line.strip().removeprefix(":").split(maxsplit=1))
        word, _, argument = line.partition(" ")
        name = _NAMES_BY_KEY.get(word, word.lower())
        if moves := _moves_in(line):
            self._play(moves)
        elif name in self.commands or name in self.handlers:
            self.run_command(name, argument)
        elif line:
            close = get_close_matches(name, COMMANDS, 1)
            advice = f"did you mean {close[0]}?" if close else "try 7h-3, or help"
            self.messages.say(f"{quote(line)} is not a move or a command; {advice}")

    def _play(self, moves: Iterable[str]) -> None:
        try:
            for move in moves:
                if not self.game.play(parse_move(move)):
                    return
        except InputError as error:
            self.messages.say(str(error))


def _moves_in(line: str) -> list[str]:
    """The moves that the line is meant as, even mistyped ones; none if it is not meant as moves."""
    words = line.split()
    if words and all(map(move_named, words)):
        return words
    return [line] if move_named(line) or card_named(line.partition("-")[0]) else []


def completions(text: str, game: Game, choices: Callable[[Command], Iterable[str]]) -> list[str]:
    """The whole lines that start with `text`: commands, their `choices`, and legal moves."""
    name, space, _ = text.partition(" ")
    if space and name in COMMANDS:
        lines = [f"{name} {choice}" for choice in choices(COMMANDS[name])]
    else:
        lines = [f"{name} " if command.argument else name for name, command in COMMANDS.items()]
        moves = (*game.rules.moves(game.position), *game.run_moves())
        lines += (str(move).lower() for move in moves)
    start = "t" + text[2:] if text.startswith("10") else text
    return [line for line in lines if line.lower().startswith(start.lower())]

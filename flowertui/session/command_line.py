"""Carrying out the moves and commands that the player types, and completing them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial

from flowertui.model.code_text import is_code
from flowertui.model.errors import InputError, quote
from flowertui.model.game import Game
from flowertui.model.messages import MessageLog
from flowertui.model.moves import Move, Target
from flowertui.model.wording import plural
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
        from flowertui.model.move_lines import moves_in  # its patterns would delay the first screen

        line = " ".join(line.strip().removeprefix(":").split(maxsplit=1))
        word, _, argument = (f"deal {line}" if is_code(line) else line).partition(" ")
        name = _NAMES_BY_KEY.get(word, word.lower())
        is_command = name in self.commands or name in self.handlers
        # A pasted move may start like a command, as a plan does, or like the key of one.
        takes_argument = word.lower() in self.commands and self.commands[word.lower()].argument
        try:
            moves = [] if takes_argument else moves_in(line)
        except InputError as error:
            if not is_command:
                self.messages.say(str(error))
                return
            moves = []
        if moves:
            self._play(moves)
        elif is_command:
            self.run_command(name, argument)
        elif line:
            close = get_close_matches(name, COMMANDS, 1)
            advice = f"did you mean {close[0]}?" if close else "try 7h-3, or help"
            self.messages.say(f"{quote(line)} is not a move or a command; {advice}")

    def _play(self, moves: Iterable[tuple[Move, int]]) -> None:
        history = self.game.history
        for move, more_home in moves:
            if not self.game.play(move):
                return
            if more_home:
                gone_home = [m for m in history.done[-1].moves[1:] if m.to is Target.FOUNDATION]
                self._send_home(more_home - len(gone_home))

    def _send_home(self, count: int) -> None:
        """Collect or sweep, whichever sends exactly `count` cards home."""
        game = self.game
        if count <= 0:
            return
        if len(game.rules.safe_moves(game.position)) == count:
            game.collect()
        elif len(game.rules.home_moves(game.position)) == count:
            game.sweep()
        else:
            self.messages.say(f"It is not clear which {plural(count, 'card')} should go home too")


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

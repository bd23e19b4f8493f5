"""What may follow the host's name in an `ssh` command."""

from dataclasses import dataclass
from datetime import date

from flowertui.model import InputError, parse_deal

ONLY_PLAY = (
    "This host only plays Flower Garden. After its name, give nothing,"
    " a deal such as 617, easy-5 or daily, or the word plain"
)


@dataclass(frozen=True)
class SshCommand:
    deal: str | None = None
    is_plain: bool = False


def parse_command(command: str) -> SshCommand:
    if not command.strip():
        return SshCommand()
    if command.strip().lower() == "plain":
        return SshCommand(is_plain=True)
    try:
        return SshCommand(deal=parse_deal(command, date.today()).id)
    except InputError:
        raise InputError(ONLY_PLAY) from None


# How a game can end, as the exit status of the player's `ssh`.
REFUSED = 2
UNSAVED = 3  # only for the server to hear, so that it does not say that the game is saved
CRASHED = 70

# In the host's folder, where every child starts. A socket's whole path might be too long for it.
SOLVER_SOCKET = "solvers.sock"

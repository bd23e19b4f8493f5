"""The server and a player's process agree on these commands, exit statuses and addresses."""

from dataclasses import dataclass
from datetime import date

from flowertui.model import InputError, parse_deal
from flowertui.model.code_text import is_code, number_in, spell

ONLY_PLAY = (
    "This host only plays Flower Garden. After its name, give nothing,"
    " a deal such as 617, easy-5 or daily, a game code, or the word plain or backup"
)
BACKUP_TO_TERMINAL = "A terminal would garble a backup. Use ssh -T HOST backup > FILE"
BACKUP_FAILED = "Sorry, the backup could not be finished. Please try again"
BACKUP_STALL_SECONDS = 120  # a client that takes none of its backup for this long is dropped


@dataclass(frozen=True)
class SshCommand:
    """An SSH command is what a player typed after the host's name: a deal, a word or nothing."""

    deal: str | None = None
    is_plain: bool = False
    is_backup: bool = False


def parse_command(command: str) -> SshCommand:
    """Parse an SSH command. Raises InputError for anything but a game or a backup."""
    if not command.strip():
        return SshCommand()
    if command.strip().lower() == "plain":
        return SshCommand(is_plain=True)
    if command.strip().lower() == "backup":
        return SshCommand(is_backup=True)
    if command.lower().split()[0] == "backup":
        raise InputError("backup takes no file name here. Use ssh HOST backup > FILE")
    if is_code(command):
        return SshCommand(deal=spell(number_in(command)))  # the game's own process replays it
    try:
        return SshCommand(deal=parse_deal(command, date.today()).id)
    except InputError:
        raise InputError(ONLY_PLAY) from None


# A game's exit statuses. The player's `ssh` exits with the same status, except for UNSAVED.
REFUSED = 2
UNSAVED = 3  # tells the server not to say that the game is saved; the player gets 0
CRASHED = 70

# The solver pool's address. It is relative to the host's folder, where the server and every child
# run, because an absolute path might be too long for a Unix socket.
SOLVER_SOCKET = "solvers.sock"

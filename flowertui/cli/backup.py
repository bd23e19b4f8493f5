"""The command `flowertui backup`, which writes all of a player's files to one new file."""

from flowertui.arguments import Parser
from flowertui.model import InputError
from flowertui.model.errors import printable
from flowertui.model.wording import plural
from flowertui.storage.backup.new_file import new_file
from flowertui.storage.backup.player import GAMES, PROGRESS, SETTINGS, write_backup
from flowertui.storage.paths import chosen_path, config_folder, data_folder

_DESCRIPTION = """\
Write your games, statistics, progress, settings, faces and presets to one new file.
A game may be open meanwhile. flowertui restore merges the file into another computer's."""
_WORDS_BY_FILE = {GAMES: "games", PROGRESS: "progress", SETTINGS: "settings"}


def run(arguments: list[str]) -> int:
    parser = Parser("backup", _DESCRIPTION)
    parser.add_argument("file", metavar="FILE", help="a name that is not taken, such as games.zip")
    name = parser.parse_args(arguments).file
    if name in ("", "-"):
        raise InputError("a backup needs the name of a new file, such as games.zip")
    path = chosen_path(name)
    try:
        with new_file(path) as stream:
            names = write_backup(data_folder(), config_folder(), stream)
            if not names:
                raise InputError(f"there is nothing to back up in {data_folder()}")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    parts = [word for file, word in _WORDS_BY_FILE.items() if file in names]
    print(printable(f"Backed up to {path}: {', '.join(parts + faces_and_presets(names))}"))
    return 0


def faces_and_presets(names: list[str]) -> list[str]:
    """Return how many of a backup's files are of each kind, such as "2 presets"."""
    counts = {
        "face file": sum(name.startswith("faces/") for name in names),
        "preset": sum(name.startswith("presets/") for name in names),
    }
    return [plural(count, noun) for noun, count in counts.items() if count]

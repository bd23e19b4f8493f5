"""This module names what a host's backup holds. A new kind of file in the folder goes here."""

from flowertui.storage.backup.archive import Kind

# A SQLite file's logs. They are in a backup only beside a database that SQLite could not copy.
LOG_ENDINGS = ("-wal", "-journal")
_LOG = f"({'|'.join(LOG_ENDINGS)})"
# These are regular expressions for paths within the host's folder.
HOME = r"players/SHA256:[A-Za-z0-9+_]{1,64}"
_PLAYER_FILE = (
    r"config\.toml|progress\.json|unsaved\.txt|progress\.damaged-[0-9]+\.json"
    rf"|games\.sqlite3\.damaged-[0-9]+-[0-9]+{_LOG}?"
)
# Where `--hosted` is given no folder, the one player's files lie beside the board.
DATABASE = rf"board\.sqlite3|({HOME}/)?games\.sqlite3"
PLAIN_FILE = rf"host_key|notice\.txt|errors\.(log|old)|({HOME}/)?({_PLAYER_FILE})"
# These matter only while something runs: locks, drafts, logs, sockets, and guests' games.
TRANSIENT = (
    rf"guests|seats|solvers\.sock|(serve|backups)\.lock|lost\+found"
    rf"|(.*/)?\.[^/]*|({DATABASE})(-shm|{_LOG})"
)

# This maps each file and each player's folder to when it was last written, in seconds since the
# epoch. A player's last visit is read from those times.
TIMES = "times.json"
HOST = Kind(
    "host",
    version=1,
    names=rf"times\.json|{PLAIN_FILE}|({DATABASE}){_LOG}?",
    max_files=100_000,
    max_bytes=16 << 30,
)
MAX_FILE_BYTES = 1 << 30  # since files pass through memory, one at a time

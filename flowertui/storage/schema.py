"""The tables of the file of saved games, their migrations, and checks for damage."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from flowertui.storage.day_record import DayRecord
from flowertui.storage.record import FIELDS

# Before format 3, help was known only from the games that had it.
GATHER_HELP = "INSERT OR IGNORE INTO helped_boards SELECT board FROM games WHERE helped"
INSERT_HELP = "INSERT OR IGNORE INTO helped_boards VALUES (?)"
# One script for each format version, to reach it from the version before. Only ever append.
_MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        touched INTEGER NOT NULL,
        deal TEXT,
        board TEXT NOT NULL,
        first_rules TEXT NOT NULL,
        rules TEXT NOT NULL,
        day TEXT NOT NULL,
        steps TEXT NOT NULL,
        cursor INTEGER NOT NULL,
        leap INTEGER,
        moves INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        seconds REAL NOT NULL,
        played_rules TEXT,
        rules_changed INTEGER NOT NULL,
        helped INTEGER NOT NULL,
        won_moves INTEGER,
        won_seconds REAL,
        start_verdict TEXT
    );
    CREATE INDEX games_by_touched ON games (touched)
    """,
    """
    ALTER TABLE games ADD COLUMN grade TEXT;
    ALTER TABLE games ADD COLUMN par INTEGER;
    CREATE TABLE days (
        day TEXT NOT NULL,
        rules TEXT NOT NULL,
        verdict TEXT NOT NULL,
        goal INTEGER NOT NULL,
        home INTEGER NOT NULL,
        PRIMARY KEY (day, rules)
    );
    INSERT OR IGNORE INTO days SELECT day, played_rules, 'lost', 0, 0 FROM games
    WHERE deal = replace(day, '-', '') AND start_verdict = 'lost'
    """,
    f"""
    ALTER TABLE games ADD COLUMN ranked_seconds REAL;
    CREATE TABLE helped_boards (board TEXT NOT NULL UNIQUE);
    {GATHER_HELP}
    """,
    """
    ALTER TABLE games ADD COLUMN shortest_known INTEGER;
    ALTER TABLE games ADD COLUMN shortest_at_least INTEGER
    """,
    """
    ALTER TABLE games ADD COLUMN borrowed INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN first_id INTEGER;
    ALTER TABLE games ADD COLUMN versions TEXT
    """,
)
FORMAT_VERSION = len(_MIGRATIONS)
COLUMNS = ("id", "owner", "touched", *(name for name in FIELDS if name != "id"), "versions")
# Adding a column rewrites no row, so a file of any version may hold rows of an earlier length.
_FIRST_COLUMNS_ADDED = ("grade", "ranked_seconds", "shortest_known", "borrowed")
ROW_LENGTHS = (*map(COLUMNS.index, _FIRST_COLUMNS_ADDED), len(COLUMNS))
ADDED_COLUMN_DEFAULTS = {"borrowed": 0}  # the others are null
# A proof and a best result are never taken back, whichever copy writes last.
UPSERT_DAY = (
    "INSERT INTO days VALUES (?, ?, ?, ?, ?) ON CONFLICT (day, rules) DO UPDATE"
    " SET verdict = coalesce(nullif(excluded.verdict, 'unknown'), verdict),"
    " goal = max(goal, excluded.goal), home = max(home, excluded.home)"
)

# A query uses an index on an expression only if it spells the expression in the same way.
BOARD_END = "substr(board, -20)"
IS_DAILY_WIN = "deal = replace(day, '-', '') AND won_moves IS NOT NULL"
# Indexes are not part of the format: they only add speed, and SQLite keeps them up to date
# whichever release is writing.
_INDEXES = (
    "games_by_progress ON games (finished, touched, rules, first_rules)",
    f"games_by_board ON games ({BOARD_END}, touched)",
    "games_by_deal ON games (deal, played_rules)",
    f"daily_wins ON games (day) WHERE {IS_DAILY_WIN}",
)
# SQLite's own check does not look at the text on the last page of a long game.
_FIND_NUL_BYTE = (
    "SELECT 1 FROM games"
    " WHERE instr(CAST(steps || coalesce(played_rules, '') AS BLOB), x'00') LIMIT 1"
)


class TooNewError(Exception):
    """The file is in the format of a later release."""


class DamagedError(Exception):
    """The file is not a sound SQLite database."""


def check_header(path: Path) -> None:
    """Raise DamagedError or TooNewError if the file's header calls for it, without using SQLite.

    Merely opening a database can rewrite it, or delete the log beside an empty one. Do not call
    this while the process has the file open: closing any handle to a file drops all locks on it.
    """
    with path.open("rb") as file:
        header = file.read(100)
    is_sqlite = header.startswith(b"SQLite format 3\0") and header[21:24] == b"@  "
    if not is_sqlite or any(header[72:92]) or max(header[18:20]) > 2:
        raise DamagedError
    if int.from_bytes(header[60:64]) > FORMAT_VERSION:
        raise TooNewError


def connect(path: Path | str, timeout: float = 0) -> sqlite3.Connection:
    """Open a connection that commits at once, and reads text that is not UTF-8 without failing."""
    connection = sqlite3.connect(path, timeout=timeout, isolation_level=None)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def prepare(connection: sqlite3.Connection) -> None:
    """Bring an empty or older store up to date, and check that it has every column."""
    if _version(connection) < FORMAT_VERSION:
        connection.execute("BEGIN IMMEDIATE")
        with connection:
            for script in _MIGRATIONS[_version(connection) :]:
                for statement in script.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    connection.execute(f"SELECT {', '.join(COLUMNS)} FROM games LIMIT 0")
    connection.execute(f"SELECT {', '.join(DayRecord._fields)} FROM days LIMIT 0")
    connection.execute("SELECT board FROM helped_boards LIMIT 0")
    # Behind a lock or on a full disk, these are left to the next opening.
    with suppress(sqlite3.OperationalError):
        # With a write-ahead log, a commit survives `kill -9` without waiting for the disk.
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        for index in _INDEXES:
            connection.execute(f"CREATE INDEX IF NOT EXISTS {index}")


def check_pages(connection: sqlite3.Connection) -> None:
    """Read the whole file, and raise DamagedError if any of it is damaged."""
    is_intact = connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    if not is_intact or (_version(connection) and connection.execute(_FIND_NUL_BYTE).fetchall()):
        raise DamagedError


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise TooNewError
    return version

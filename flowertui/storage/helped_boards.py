"""The table of starting positions that the player has had help with."""

from contextlib import suppress

from flowertui.storage.database import Database, NotSavedError, Timeouts
from flowertui.storage.schema import INSERT_HELP


class HelpedBoards:
    """The `helped_boards` table, a set of starting positions in their stored text.

    It has no owner, so help is stored even from a window whose game has been taken over. A board
    that cannot be written is pending, and is found like any other.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self.pending: set[str] = set()

    def __contains__(self, board: str) -> bool:
        query = "SELECT 1 FROM helped_boards WHERE board = ?"
        return board in self.pending or bool(self._database.read(query, board))

    def add(self, board: str) -> None:
        if board not in self:
            self.pending.add(board)
            self.flush()

    def flush(self, timeouts: Timeouts | None = None) -> None:
        if rows := [(board,) for board in self.pending]:
            with suppress(NotSavedError):
                self._database.write(lambda file: file.executemany(INSERT_HELP, rows), timeouts)
                self.pending.clear()

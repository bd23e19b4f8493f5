"""A player's folders on several computers, with backups that travel between them."""

import io
import shutil
import zipfile
from contextlib import closing
from dataclasses import replace
from itertools import count

from flowertui.learning.passed import is_passed
from flowertui.model import Move, Target
from flowertui.model.history import Step
from flowertui.results.statistics import tallies
from flowertui.storage.backup.archive import write_archive
from flowertui.storage.backup.player import PLAYER, write_backup
from flowertui.storage.backup.restore import read_backup, restore
from flowertui.storage.games import GameStore
from tests.support.stores import query

_numbers = count()


class Computer:
    def __init__(self, home, copy_of=None):
        self.home, self.path = home, home / "games.sqlite3"
        home.mkdir()
        if copy_of:
            shutil.copyfile(copy_of, self.path)

    def store(self):
        return closing(GameStore(self.path))

    def save(self, record):
        with self.store() as store:
            return store.save(record)

    def change(self, change, index=0):
        """Open one of the recent games, and save what `change` makes of it."""
        with self.store() as store:
            games = list(store.recent())
            return games and store.save(change(store.take_over(games[index % len(games)])))

    def backup(self):
        path = self.home.parent / f"{next(_numbers)}.zip"
        with path.open("xb") as stream:
            write_backup(self.home, self.home, stream)
        return path

    def restore(self, source):
        path = source.backup() if isinstance(source, Computer) else source
        return restore(read_backup(path), self.home, self.home, is_passed, print)

    def played(self):
        with self.store() as store:
            return store.played()

    def statistics(self):
        return {rules: tally.as_json() for rules, tally in tallies(self.played()).items()}

    def lines(self):
        return sorted(query(self.path, "SELECT board, steps, cursor FROM games"))

    def contents(self):
        """Every row and every other file, but for the locks."""
        files = {
            str(path.relative_to(self.home)): path.is_file() and path.read_bytes()
            for path in self.home.rglob("*")
            if path != self.path and path.suffix != ".lock"
        }
        with self.store():
            tables = ("games", "days", "helped_boards")
            return files, [query(self.path, f"SELECT * FROM {table}") for table in tables]


def played_on(record, bed, *, undo=0):
    """The game after some undos and one move from a bed to the next, under Master's rules."""
    history = record.replay()
    history.go(max(0, history.cursor - undo), None)
    beds = history.state.position.beds
    bed = next(number % 6 for number in range(bed, bed + 6) if beds[number % 6])
    history.push(Step((Move(beds[bed][-1], Target((bed + 1) % 6)),)))
    return record.updated(history, record.seconds + 1)


def with_win(record, moves, *, helped=False):
    """The game with a first win, which has since been undone."""
    if record.is_won:
        return record
    return replace(record, won_moves=moves, won_seconds=record.seconds, helped=helped)


def packed(files, kind=PLAYER):
    stream = io.BytesIO()
    write_archive(stream, kind, files.items())
    return stream.getvalue()


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()[:-1]}

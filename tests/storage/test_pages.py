"""Rows read straight from pages are those that SQLite itself would give."""

import pytest

from flowertui.storage.recovery.pages import rows_in
from tests.support.stores import PAGE, connected, query, zeroed

FRAME = 24 + PAGE


def read(path):
    rows = rows_in(path, path.with_name(f"{path.name}-wal"), 1 << 20)
    return {row_id: text for row_id, (text,) in rows}


def with_log(path, page_size=PAGE):
    """Return a file of eight rows, and a log that rewrites them in three transactions."""
    with connected(path) as connection:
        connection.executescript(
            f"PRAGMA page_size = {page_size}; PRAGMA journal_mode = WAL; CREATE TABLE t (text)"
        )
        connection.executemany("INSERT INTO t VALUES (?)", [("state 0",)] * 8)
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for state in (1, 2, 3):
            connection.execute(f"UPDATE t SET text = 'state {state}'")
        return path.read_bytes(), path.with_name(f"{path.name}-wal").read_bytes()


@pytest.mark.parametrize("frame", [0, 1, 2])
@pytest.mark.parametrize(("start", "end"), [(0, 4), (4, 8), (16, 24), (24, 536), (2048, FRAME)])
def test_the_log_ends_before_a_torn_frame(home, frame, start, end):
    data, log = with_log(path := home / "store")
    at = 32 + frame * FRAME
    torn = log[: at + start] + bytes(end - start) + log[at + end :]
    path.write_bytes(zeroed(data, 1))
    (home / "store-wal").write_bytes(torn)
    rows = read(path)
    path.write_bytes(data)
    assert rows == dict(query(path, "SELECT rowid, text FROM t"))
    assert list(rows.values()) == [f"state {frame}"] * 8


def test_the_log_gives_the_page_size_that_the_header_has_lost(home):
    data, log = with_log(path := home / "store", page_size=1024)
    path.write_bytes(bytes(100) + data[100:])
    (home / "store-wal").write_bytes(log)
    assert list(read(path).values()) == ["state 3"] * 8


@pytest.mark.parametrize(
    ("reserved", "stated"), [(8, 8), (32, 32), (255, 255), (32, 0), (32, 120), (0, 120)]
)
def test_reserved_bytes_are_no_part_of_a_row(home, reserved, stated):
    query(path := home / "store", "VACUUM")
    empty = bytearray(path.read_bytes())
    empty[20], empty[105:107] = reserved, (PAGE - reserved).to_bytes(2)
    path.write_bytes(empty)
    with connected(path) as connection:
        connection.execute("CREATE TABLE t (text)")
        lengths = (9000, 10, 4040, 300, 4100, 20_000)
        texts = [("".join(map(str, range(length)))[:length],) for length in lengths]
        connection.executemany("INSERT INTO t VALUES (?)", texts)
    rows = dict(query(path, "SELECT rowid, text FROM t"))
    data = bytearray(path.read_bytes())
    assert data[20] == reserved
    data[20] = stated
    path.write_bytes(data)
    assert read(path) == rows

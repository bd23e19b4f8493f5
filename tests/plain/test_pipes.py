"""Plain mode between other programs."""

import os
import re
import select
import signal
import subprocess
from contextlib import suppress
from itertools import pairwise

import pytest

from flowertui.model import MASTER, VENUS, InputError, parse_board, parse_deal
from flowertui.plain.streams import decode_lines
from tests.support.cards import moves
from tests.support.terminal import FLOWERTUI
from tests.support.waiting import TIMEOUT_SECONDS, wait_until

COMMAND = [*FLOWERTUI, "--plain", "--deal", "2"]
MOVE_LIST = "# café\r\nA♣-f\r\nAH–f\r\n\x1a"


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_input_is_read_as_needed_and_signals_work_while_nobody_reads(home, stop):
    (home / "typed").write_text("show\n" * 200_000)
    read_end, write_end = os.pipe()
    with (
        os.fdopen(read_end, "rb"),
        os.fdopen(write_end, "wb") as output,
        (home / "typed").open() as typed,
        subprocess.Popen(COMMAND, stdin=typed, stdout=output) as game,
    ):
        try:
            wait_until(lambda: is_full(output))
            assert os.lseek(typed.fileno(), 0, os.SEEK_CUR) < 100_000
            game.send_signal(stop)
            assert game.wait(TIMEOUT_SECONDS) == 0
        finally:
            game.kill()


def is_full(pipe):
    _, writable, _ = select.select([], [pipe], [], 0)
    return not writable


@pytest.mark.slow
def test_the_game_ends_quietly_when_its_reader_goes():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, bufsize=0, **pipes) as game:
        game.stdout.close()
        with suppress(BrokenPipeError):
            game.stdin.write(b"show\n")
        assert (game.wait(TIMEOUT_SECONDS), game.stderr.read()) == (0, b"")


@pytest.mark.slow
def test_a_move_list_from_powershell_plays(plain):
    said = plain(MOVE_LIST.encode("utf-16"))
    assert said.endswith("A♥ to the foundation, uncovering K♠. Moves 2\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_move_list_reads_the_same_in_any_unicode(encoding):
    assert list(decode_lines(iter([MOVE_LIST.encode(encoding)]))) == ["# café", "A♣-f", "AH–f"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
def test_lines_come_as_soon_as_their_bytes_do(encoding):
    data = iter([bytes([byte]) for byte in "h\n7♥\r\nq".encode(encoding)])
    lines = decode_lines(data)
    assert [next(lines), next(lines)] == ["h", "7♥"]
    assert b"".join(data) == "hq".encode(encoding)[len("h".encode(encoding)) :]


@pytest.mark.slow
def test_no_part_of_a_line_that_is_too_long_acts(plain):
    said = plain("#" + " " * 200_000 + "ac-f\nah-f")
    assert said.count("A line of over 65,536 characters is left out") == 1
    assert said.endswith("A♥ to the foundation, uncovering K♠. Moves 1\n")


@pytest.mark.slow
def test_stats_says_that_it_is_working(plain):
    said = plain("stats\n")
    assert said.index("Checking which") < said.index("Played")


def last_table(said):
    return said[said.rindex("Deal ") :]


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["", "--ascii"])
def test_the_table_reads_back_as_a_board(plain, flag):
    deal = parse_deal("easy-5")
    counts = (0, 9, 45, len(deal.line))
    parts = (deal.line[start:end] for start, end in pairwise((0, *counts)))
    typed = "".join("".join(f"{move}\n" for move in part) + "show\n" for part in parts)
    said = plain(typed, f"--deal easy-5 {flag}")
    tables = re.findall(r"(?ms)^Deal [^\n]*\nFoundations:.*?^Bouquet:[^\n]*", said)
    for count, table in zip(counts, tables[1:], strict=True):  # the first comes unasked
        read = parse_board(table)
        wanted = VENUS.play(deal.position, deal.line[:count])
        assert (read.beds, read.bouquet) == (wanted.beds, wanted.bouquet)
    assert parse_board(last_table(said)).is_won


@pytest.mark.slow
def test_masters_foundations_read_back_as_they_are_exported(plain):
    said = plain("ac-f tc-f kh-f 9h-f\nshow\n", "--deal 2 --rules master")
    wanted = MASTER.play(parse_deal("2").position, moves("ac-f tc-f kh-f 9h-f"))
    read = parse_board(last_table(said))
    assert read.beds == wanted.beds
    assert set(read.bouquet) == set(wanted.with_ordered_foundations().bouquet)


@pytest.mark.slow
def test_all_that_plain_mode_printed_is_a_board_if_it_shows_one_table(plain):
    said = plain("show\nac-f\nshow\nlaughing off\nshow\n")
    one_table = said[: said.index("A♣ to the foundation")]
    assert one_table.count("Bed 1:") == 2
    assert parse_board(one_table) == parse_deal("2").position
    with pytest.raises(InputError, match="3 tables that differ"):
        parse_board(said.removesuffix(last_table(said)))
    with pytest.raises(InputError, match="cards on line 3 are face down"):
        parse_board(last_table(said))

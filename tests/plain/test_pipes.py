"""Plain mode between other programs."""

import fcntl
import os
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pytest

from flowertui.model import MASTER, VENUS, InputError, parse_board, parse_deal
from tests.support.cards import moves
from tests.support.terminal import FLOWERTUI, PATIENCE

COMMAND = [*FLOWERTUI, "--plain", "--deal", "2"]


def unread(pipe):
    return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_input_is_read_as_needed_and_signals_work_while_nobody_reads(home, stop):
    (home / "typed").write_text("show\n" * 200_000)
    with (
        (home / "typed").open() as typed,
        subprocess.Popen(COMMAND, stdin=typed, stdout=subprocess.PIPE) as game,
    ):
        try:
            before, deadline = 0, time.monotonic() + PATIENCE
            while (now := unread(game.stdout)) != before or now < 4096:
                assert time.monotonic() < deadline
                before = now
                time.sleep(0.1)
            assert os.lseek(typed.fileno(), 0, os.SEEK_CUR) < 100_000
            game.send_signal(stop)
            assert game.wait(PATIENCE) == 0
        finally:
            game.kill()


def test_the_game_ends_quietly_when_its_reader_goes():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, bufsize=0, **pipes) as game:
        game.stdout.close()
        with suppress(BrokenPipeError):
            game.stdin.write(b"show\n")
        assert (game.wait(PATIENCE), game.stderr.read()) == (0, b"")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_move_list_plays_in_any_unicode(plain, encoding):
    said = plain("# café\r\nA♣-f\r\nAH–f\r\n\x1a".encode(encoding))
    assert said.endswith("A♥ to the foundation, uncovering K♠. Moves 2\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
def test_lines_come_as_soon_as_their_bytes_do(encoding):
    from flowertui.plain.streams import decode_lines

    data = iter([bytes([byte]) for byte in "h\n7♥\r\nq".encode(encoding)])
    lines = decode_lines(data)
    assert [next(lines), next(lines)] == ["h", "7♥"]
    assert b"".join(data) == "hq".encode(encoding)[len("h".encode(encoding)) :]


def test_no_part_of_a_line_that_is_too_long_acts(plain):
    said = plain("#" + " " * 200_000 + "ac-f\nah-f")
    assert said.count("A line of over 65,536 characters is left out") == 1
    assert said.endswith("A♥ to the foundation, uncovering K♠. Moves 1\n")


def test_stats_says_that_it_is_working(plain):
    said = plain("stats\n")
    assert said.index("Checking which") < said.index("Played")


def last_table(said):
    return said[said.rindex("Deal ") :]


@pytest.mark.parametrize("flag", ["", "--ascii"])
def test_the_table_reads_back_as_a_board(plain, flag):
    deal = parse_deal("easy-5")
    for count in (0, 9, 45, len(deal.line)):
        line = deal.line[:count]
        said = plain("".join(f"{move}\n" for move in line) + "show\n", f"--deal easy-5 {flag}")
        read, wanted = parse_board(last_table(said)), VENUS.play(deal.position, line)
        assert (read.beds, read.bouquet) == (wanted.beds, wanted.bouquet)


def test_masters_foundations_read_back_as_they_are_exported(plain):
    said = plain("ac-f tc-f kh-f 9h-f\nshow\n", "--deal 2 --rules master")
    wanted = MASTER.play(parse_deal("2").position, moves("ac-f tc-f kh-f 9h-f"))
    read = parse_board(last_table(said))
    assert read.beds == wanted.beds
    assert set(read.bouquet) == set(wanted.with_ordered_foundations().bouquet)


def test_all_that_plain_mode_printed_is_a_board_if_it_shows_one_table(plain):
    assert parse_board(plain("show\n")) == parse_deal("2").position
    with pytest.raises(InputError, match="2 tables that differ"):
        parse_board(plain("ac-f\nshow\n"))
    with pytest.raises(InputError, match="cards on line 3 are face down"):
        parse_board(last_table(plain("laughing off\nshow\n")))

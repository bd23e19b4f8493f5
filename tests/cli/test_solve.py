"""`flowertui solve`, as a user runs it."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest

from flowertui.cli import main
from flowertui.model import ORIGINAL, VENUS, format_board, parse_board, parse_move
from flowertui.solver.kernel import is_compiled
from tests.support.processes import flowertui, is_running, needs_proc, workers
from tests.support.tables import deal, table, with_autoplay

pytestmark = pytest.mark.usefixtures("presets")


@pytest.fixture
def records(capsys):
    def run(arguments):
        assert main(["solve", "--json", *arguments.split()]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_json_has_a_line_for_each_deal_in_order(records):
    lost, won = records("--deals 1-2 --rules original")
    assert list(lost) == ["deal", "rules", "verdict", "moves", "states", "seconds"]
    assert list(won) == [*lost, "length", "at_least"]
    assert won["at_least"] <= won["length"] == len(won["moves"])
    assert (lost["deal"], lost["verdict"], lost["moves"]) == ("1", "lost", [])
    assert (won["deal"], won["rules"], won["verdict"]) == ("2", "original", "winnable")
    assert ORIGINAL.play(deal(2), map(parse_move, won["moves"])).is_won


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("2 --shortest", ": winnable in 62 moves, the fewest possible ("),
        ("1 --beam 0", ": winnable in 72 moves; no win takes fewer than 63 ("),
        ("2 --autoplay", ": winnable in 62 moves, the fewest possible; autoplay makes 51 of"),
        ("2 --rules master", ": winnable in 52 moves, the fewest possible ("),
    ],
)
def test_the_text_says_how_short_the_line_is_proven_to_be(capsys, arguments, words):
    assert main(["solve", *arguments.split()]) == 0
    assert words in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["", "--jobs 2", "--jobs 2 --race"])
def test_shortest_proves_ranges_and_files_with_any_jobs(records, jobs):
    Path("a.txt").write_text(format_board(deal(4)))
    found = records(f"1-3 a.txt --shortest --beam 0 {jobs}")
    assert [(r["length"], r["at_least"]) for r in found] == [(68, 68), (62, 62), (61, 61), (64, 64)]


def test_unknown_adds_a_reason_and_the_rules_are_venus(records):
    (record,) = records("--deal 2 --states 1")
    assert (record["rules"], record["verdict"]) == ("venus", "unknown")
    assert record["reason"] == "reached the limit of 1 state"


@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["", "--jobs 2", "--jobs 2 --race"])
def test_easy_deals_are_never_unknown(records, jobs):
    found = records(f"--deals easy-1-3 --states 1 --autoplay {jobs}")
    assert [record["deal"] for record in found] == ["easy-1", "easy-2", "easy-3"]
    for record in found:
        moves = tuple(map(parse_move, record["moves"]))
        assert with_autoplay(deal(record["deal"]), VENUS, moves).is_won


def test_files_keep_the_names_given_and_may_mix_with_flags(records):
    for name in ("a.txt", "-b.txt"):
        Path(name).write_text(format_board(deal(2)))
    assert [r["deal"] for r in records("a.txt --rules moon ./a.txt")] == ["a.txt", "./a.txt"]
    assert [r["deal"] for r in records("-- -b.txt")] == ["-b.txt"]


def test_words_name_deals_and_ranges(records):
    found = records("617 easy-5 --states 1 daily 3-4 #617 easy-1-2 20,000")
    today = f"{date.today():%Y%m%d}"
    names = ["617", "easy-5", today, "3", "4", "617", "easy-1", "easy-2", "20000"]
    assert [record["deal"] for record in found] == names


@pytest.mark.parametrize("name", ["617", "daily", "1-200"])
def test_a_file_wins_over_the_deal_of_its_name(records, name):
    Path(name).write_text(format_board(table("KS QS")))
    (record,) = records(name)
    assert (record["deal"], record["moves"]) == (name, ["QS-f", "KS-f"])


def test_a_folder_does_not_hide_the_deal_of_its_name(records):
    Path("617").mkdir()
    assert records("617 --states 1")[0]["deal"] == "617"


def test_only_a_file_shows_its_board_and_only_a_range_hides_its_lines(capsys):
    Path("a.txt").write_text(format_board(deal(1)))
    assert main(["solve", "2-3", "2", "a.txt", "--rules", "original", "--beam", "0"]) == 0
    answers, board = capsys.readouterr().out.split("\n\nThe board as it was read:\n")
    starts = [line[:6] for line in answers.splitlines()]
    assert starts[:4] == ["Deal 2", "Deal 3", "Deal 2", "AC-f A"] and starts[-1] == "a.txt,"
    assert parse_board(board) == deal(1)


@pytest.mark.parametrize("command", ["solve", "tune"])
def test_help_gives_the_everyday_options_before_those_for_tuning(capsys, command):
    with suppress(SystemExit):
        main([command, "--help"])
    everyday, tuning = capsys.readouterr().out.split("\ntuning the solver:\n")
    for flag in ("--rules R", "--jobs N", "--time SECONDS", "--states N"):
        assert flag in everyday
    for flag in ("--beam WIDTH", "--prelude N", "--scan METHOD", "--weights NAME"):
        assert flag in tuning and flag not in everyday


def test_an_argument_file_may_hold_any_option(records):
    Path("args").write_text("--deal 2  # a kind one\n--rules moon\n")
    assert records("--read-from-file args")[0]["rules"] == "moon"


@pytest.mark.slow
def test_a_board_on_standard_input_prints_its_line_in_words():
    out, err = flowertui("solve", "-", stdin=subprocess.PIPE).communicate(format_board(deal(2)))
    answer, board = out.split("\n\nThe board as it was read:\n")
    heading, line = answer.split("\n", 1)
    assert parse_board(board) == deal(2)
    assert heading.startswith("Board, Venus rules: winnable in ")
    assert VENUS.play(deal(2), map(parse_move, line.split())).is_won
    assert not err


def test_a_range_ends_with_a_summary_on_standard_error(capsys):
    main(["solve", "--deals", "1-2", "--rules", "original"])
    out, err = capsys.readouterr()
    assert out.startswith("Deal 1, Original rules: lost (")
    assert len(out.splitlines()) == 2
    assert err.startswith("2 deals in ") and err.endswith(": 1 winnable, 1 lost, 0 unknown\n")


def test_presets_are_listed(capsys, presets):
    (presets / "mine.preset").write_text("# For rainy days\n--time 9")
    assert main(["solve", "--list-presets"]) == 0
    rows = [line.split(maxsplit=2) for line in capsys.readouterr().out.splitlines()]
    assert ["mine", "yours", "For rainy days"] in rows
    assert ["original", "shipped"] in [row[:2] for row in rows]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "say what to solve"),
        ("--deal 1 --deals 1-2", "say what to solve"),
        ("--deal 1 stray", "'stray' was taken as a FILE"),
        ("--deal 0", "is not a deal"),
        ("--deals 5-1", "runs backwards"),
        ("--deals 0-5", "outside the deals"),
        ("--deals 1-99999999999999999999", "too long"),
        ("--deals 1-easy-5", "not a range"),
        ("--deal 1 --rules mars", "no rule set"),
        ("--deal 1 --time nan", "not a number of seconds"),
        ("--deal 1 --colour", "unrecognized"),
        ("missing.txt", "missing.txt: No such file"),
        ("2 dialy", "dialy: No such file or directory; nor is it a deal or a range"),
        ("0", "nor is it a deal"),
        (".", "Is a directory"),
        ("x" * 5000, "nor is it a deal"),
        ("2 5-1", "runs backwards"),
    ],
)
def test_a_mistake_gets_one_line_and_exit_2(capsys, arguments, complaint):
    assert main(["solve", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert not out
    assert complaint in err and err.count("\n") == 1


@pytest.mark.slow
@needs_proc
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_keeps_what_was_printed_and_leaves_no_process(jobs):
    arguments = ["solve", "--deals", "1-1000000", "--json", "--beam", "0", "--jobs", jobs]
    with flowertui(*arguments, process_group=0) as process:
        first, children = process.stdout.readline(), workers(process.pid)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.stdout.read(), process.stderr.read()
    assert process.returncode == 130
    assert all(json.loads(line)["verdict"] for line in (first + out).splitlines())
    assert " of 1,000,000 deals in " in err and err.count("\n") == 1
    assert not any(map(is_running, children))


@pytest.mark.slow
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_it_quietly(jobs):
    with flowertui("solve", "--deals", "1-1000000", "--beam", "0", "--jobs", jobs) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""
    assert process.returncode == 0


@pytest.mark.slow
def test_on_a_terminal_the_bar_stays_out_of_the_results():
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "80"}
    with flowertui("solve", "--deals", "1-3", "--json", stderr=theirs, env=environment) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while more := terminal.read(4096):
                shown += more
        assert [json.loads(line)["deal"] for line in process.stdout] == ["1", "2", "3"]
    assert b"Solving" in shown and b"3 winnable" in shown and b"verdict" not in shown
    assert shown.count(b"the solver is not compiled") == (0 if is_compiled() else 1)


@pytest.mark.slow
def test_solving_loads_neither_textual_nor_rich():
    program = (
        "import sys, flowertui.cli as c; c.main(['solve', '--deals', '1-2']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"textual", "rich"} & set(loaded)

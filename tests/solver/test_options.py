"""The text interface: options, argument files and presets."""

import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowertui.cli.solve.deals import parse_range
from flowertui.model import ORIGINAL, VENUS, InputError
from flowertui.solver import Limit, Verdict, configure
from flowertui.solver.tuning.argument_files import find_presets, split
from flowertui.solver.tuning.journal import Journal
from flowertui.solver.tuning.options import read_config, scan_arguments
from flowertui.solver.weights import Weights
from tests.support.cards import DATA
from tests.support.tables import by_kernel, deal

seeded = settings(max_examples=by_kernel(50, 150))
WORDS = r"""--scan best-first sweep --name --quota --seed --weights --relaxed --prelude --time
--refine --beam --states --megabytes --autoplay -l venus --read-from-file args 1,args 5@1 card=1
0 1 -1 nan 1e999 -- # ' \ """
words = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=6), max_size=8)


def from_file(data: bytes | str, flag: str = "args"):
    Path("args").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_config(["--read-from-file", flag])


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--time nan", "'nan' is not a number of seconds"),
        ("--time -1", "'-1' is not a number of seconds"),
        ("--time inf", "'inf' is not a number of seconds"),
        ("--states 0", "not a whole number from 1"),
        ("--states 1.5", "not a whole number from 1"),
        ("--beam -1", "not a whole number from 0"),
        ("--jobs 1000", "from 1 to 64"),
        ("--scan sideways", "not one of best-first"),
        ("--seed 1", "put a --scan before it"),
        ("--scan sweep --weights luck=1", "'luck' is not one of card"),
        ("--scan sweep --weights card=nan", "not a weight"),
        ("--scan sweep --name a --scan sweep --name a", "two scans are called 'a'"),
        ("--scan sweep --prelude 5@b", "no --scan is called that"),
        ("--scan sweep --prelude 5", "such as 500@quick"),
        ("--scan sweep " * 65, "64 scans at most"),
        ("-l nothing", "no preset is called 'nothing'; choose from .*venus"),
        ("-l", "needs the name of a preset"),
        ("--read-from-file nowhere", "nowhere: No such file"),
        ("--read-from-file .", "Is a directory"),
        ("--help", "unrecognized arguments"),
    ],
)
def test_a_mistake_is_named(arguments, complaint):
    with pytest.raises(InputError, match=complaint):
        configure(arguments.split())


def test_arguments_are_a_list():
    with pytest.raises(InputError, match="list of words"):
        configure("--states 5")


def test_a_limit_passed_in_replaces_the_configured_one():
    solver = configure(["--states", "5"])
    assert solver.solve(deal(2), VENUS).states == 5
    assert solver.solve(deal(2), VENUS, Limit()).verdict is Verdict.WINNABLE


def test_words_are_split_as_a_shell_would():
    text = """a "b c" # it's a remark\n 'd # e' f#g h\\ i \\\n j"""
    assert split(text) == ["a", "b c", "d # e", "f#g", "h i", "j"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_an_argument_file_may_come_from_any_editor(encoding, ending):
    text = "# café\n--states 7 \\\n  --time '2'\n".replace("\n", ending)
    assert from_file(text.encode(encoding)) == read_config(["--states", "7", "--time", "2"])


def test_skip_passes_over_the_first_lines():
    assert from_file("#!/bin/sh\nflowertui solve \\\n--states 7", "2,args").states == 7


def test_later_arguments_win():
    Path("args").write_text("--states 7 --time 3")
    config = read_config(["--time", "1", "--read-from-file=args", "--states", "9"])
    assert (config.states, config.seconds) == (9, 3)


def test_a_file_names_others_from_its_own_folder():
    Path("inner").mkdir()
    Path("inner/one").write_text("--read-from-file two")
    Path("inner/two").write_text("--states 7")
    assert from_file("--read-from-file inner/one --read-from-file inner/one").states == 7


def test_a_file_that_includes_itself_is_refused(presets):
    with pytest.raises(InputError, match="includes itself: args -> args"):
        from_file("--read-from-file ./args")
    (presets / "a.preset").write_text("-l b")
    (presets / "b.preset").write_text("-la")
    with pytest.raises(InputError, match=r"itself: a\.preset -> b\.preset -> a\.preset"):
        configure(["-l", "a"], presets=presets)


def test_files_cannot_multiply_without_end():
    for n in range(40):
        Path(str(n)).write_text(f"--read-from-file {n + 1} " * 2)
    Path("40").touch()
    with pytest.raises(InputError, match="more than 100 files"):
        configure(["--read-from-file", "0"])


def test_a_huge_file_or_preset_is_refused_unread(presets):
    with (presets / "huge.preset").open("wb") as file:
        file.truncate(1 << 36)
    for arguments in (["-l", "huge"], ["--read-from-file", "/dev/zero"]):
        with pytest.raises(InputError, match="over 64 KB"):
            configure(arguments, presets=presets)


def test_files_hold_a_bounded_number_of_arguments():
    assert from_file("--states 7 " * 1000).states == 7
    with pytest.raises(InputError, match="more than 2,000 arguments"):
        from_file("--states 7 " * 1001)


def test_a_pipe_is_no_preset(presets):
    os.mkfifo(presets / "pipe.preset")
    assert "pipe" not in find_presets(presets)


def test_an_open_quotation_is_refused():
    with pytest.raises(InputError, match="args: a quotation mark"):
        from_file("--time '2")


def test_the_users_preset_hides_a_shipped_one(presets):
    (presets / "venus.preset").write_text("--states 7")
    assert read_config(["-l", "venus"], presets).states == 7
    assert read_config(["-l", "venus"]).states is None


@pytest.mark.parametrize("name", find_presets(None))
def test_each_shipped_preset_works_under_any_rules(name):
    for rules in (ORIGINAL, VENUS):
        assert (
            configure(["-l", name, "--beam", "3"]).solve(deal("easy-1"), rules).verdict
            is Verdict.WINNABLE
        )


@pytest.mark.parametrize("flag", ["--relaxed", "--refine"])
def test_a_scan_is_written_back_as_it_was_read(flag):
    text = f"--scan sweep --name a --quota 5 --seed 3 {flag} --weights over-suit=0.25,card=-1.0"
    assert scan_arguments(*read_config(text.split()).schedule.scans) == text


@pytest.mark.parametrize("rules", [ORIGINAL, VENUS])
@pytest.mark.parametrize("name", ["original", "venus", "moon", "plain"])
def test_a_preset_of_the_first_release_still_solves(name, rules):
    solver = configure(["-l", name, "--beam", "3"], presets=DATA / "format-1" / "presets")
    assert solver.solve(deal(2), rules).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("weight", ["1000", "-1000", "0", "0.001"])
@pytest.mark.parametrize("method", ["best-first", "depth-first"])
def test_the_most_extreme_weights_and_seed_still_search(method, weight):
    weights = ",".join(f"{name.replace('_', '-')}={weight}" for name in Weights._fields)
    solver = configure(["--scan", method, "--seed", str(10**12), "--weights", weights])
    assert solver.solve(deal(1), ORIGINAL, Limit(states=500)).verdict is not Verdict.WINNABLE


@pytest.mark.parametrize("jobs", [2, 3, 9])
def test_every_racing_job_gets_its_own_way_to_win(jobs):
    scans = "--scan sweep --relaxed --scan best-first --scan sweep --relaxed --prelude 5@1,5@2,5@3"
    schedule = read_config(scans.split()).schedule
    shares = [schedule.share(job, jobs) for job in range(jobs)]
    everything = [scan for share in shares for scan in share.scans]
    assert all(share.winning_scans() for share in shares)
    assert len(set(everything)) == len(everything)
    assert set(schedule.scans) <= set(everything)


@pytest.mark.slow
@seeded
@given(words)
def test_any_arguments_give_a_working_solver_or_a_complaint(arguments):
    with suppress(InputError):
        configure(arguments).solve(deal(2), ORIGINAL, Limit(states=20))


@seeded
@given(st.binary() | words.map(lambda words: " ".join(words).encode()))
def test_any_argument_file_gives_a_config_or_a_complaint(data):
    with suppress(InputError):
        from_file(data)


@seeded
@given(st.sampled_from(["--weights", "--prelude", "--name", "--time", "--seed", "-l"]), st.binary())
def test_any_value_gives_a_config_or_a_complaint(flag, data):
    with suppress(InputError):
        read_config(["--scan", "sweep", flag, data.decode(errors="surrogateescape")])


@seeded
@given(st.binary() | st.text("easy-0159 .", max_size=50).map(str.encode))
def test_any_range_gives_deals_or_a_complaint(data):
    with suppress(InputError):
        assert deal(next(parse_range(data.decode(errors="surrogateescape")).ids())).beds


@seeded
@given(st.binary() | st.text("0a- \n", max_size=60).map(str.encode))
def test_any_journal_is_read_or_refused(data):
    Path("journal").write_bytes(data)
    with suppress(InputError):
        Journal(Path("journal"), 1)

"""Building a prelude, and the command that measures for it."""

import os
from pathlib import Path

import pytest

from flowertui.cli import main
from flowertui.model import VENUS
from flowertui.solver import Verdict, configure
from flowertui.solver.config import Method, ScanConfig
from flowertui.solver.tuning.journal import Journal
from flowertui.solver.tuning.prelude import build_schedule, decided
from tests.support.tables import deal

pytestmark = pytest.mark.usefixtures("presets")

A, B, C = (ScanConfig(name, Method.BEST_FIRST) for name in "abc")
SCANS = "--scan best-first --name a --scan depth-first --name b"
TUNE = f"tune mine --deals 1001-1006 --states 3000 --step 100 {SCANS}".split()


def interrupt_after(count, monkeypatch):
    """Returns the list of deals measured, which grows as `tune` runs."""
    measured, record = [], Journal.record

    def watched(journal, conditions, deal, states):
        record(journal, conditions, deal, states)
        measured.append(deal)
        if len(measured) == count:
            raise KeyboardInterrupt

    monkeypatch.setattr(Journal, "record", watched)
    return measured


def test_each_quota_goes_to_the_scan_that_decides_the_most_remaining_deals():
    needs = {A: {"1": 90, "4": 150}, B: {"1": 10, "2": 20, "3": 100}, C: {"2": 5}}
    schedule = build_schedule(needs, 100, 1000)
    assert schedule.prelude == (("b", 100), ("a", 200))
    assert schedule.scans == (A, B)
    assert decided(schedule, needs) == 4


def test_a_scan_keeps_the_progress_of_its_earlier_turns():
    needs = {A: {"1": 50, "2": 60, "3": 70, "6": 190}, B: {"4": 10, "5": 20, "6": 900}}
    needs = {B: needs[B], A: needs[A]}
    assert build_schedule(needs, 100, 1000).prelude == (("a", 100), ("b", 100), ("a", 100))


def test_a_prelude_stays_within_its_budget():
    assert build_schedule({A: {"1": 200}, B: {"2": 250}}, 100, 300).prelude == (("a", 200),)


def test_tune_writes_a_preset_that_solves(presets, capsys):
    assert main(TUNE) == 0
    out, err = capsys.readouterr()
    assert "Scan 2 of 2, b, decides" in err
    assert "the prelude decides 6 of 6 deals" in out
    assert [path.name for path in presets.iterdir()] == ["mine.preset"]
    solver = configure(["-l", "mine"], presets=presets)
    assert solver.solve(deal(2), VENUS).verdict is Verdict.WINNABLE


@pytest.mark.slow
def test_an_interrupted_tune_resumes_and_writes_the_same_preset(presets, monkeypatch, capsys):
    assert main([*TUNE, "--output", "whole", "--jobs", "2"]) == 0
    measured = interrupt_after(8, monkeypatch)
    assert main(TUNE) == 130
    with (presets / "mine.preset.journal").open("a") as journal:
        journal.write("0123")  # a line torn by a crash
    assert main(TUNE) == 0
    assert "Resuming: 8 of 12" in capsys.readouterr().err
    assert len(measured) == 12
    assert (presets / "mine.preset").read_text() == Path("whole").read_text()


def test_measurements_under_other_rules_are_not_reused(monkeypatch):
    measured = interrupt_after(3, monkeypatch)
    assert main(TUNE) == 130
    assert main([*TUNE, "--rules", "moon"]) == 0
    assert len(measured) == 3 + 12


def test_a_damaged_journal_is_named(presets, capsys):
    (presets / "mine.preset.journal").write_bytes(b"\xff\x00\n")
    assert main(TUNE) == 2
    assert "mine.preset.journal: line 1 is damaged; delete" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["Dear diary", "a" * 100_000, "0123456789abcdef 1 5\nnotes"])
def test_a_foreign_journal_is_refused_and_left_whole(presets, capsys, text):
    (presets / "mine.preset.journal").write_text(text)
    assert main(TUNE) == 2
    assert "is damaged; delete" in capsys.readouterr().err
    assert (presets / "mine.preset.journal").read_text() == text


def test_a_huge_journal_is_refused_unread(presets, capsys):
    with (presets / "mine.preset.journal").open("wb") as journal:
        journal.truncate(1 << 36)
    assert main(TUNE) == 2
    assert "too large to be this run's journal" in capsys.readouterr().err


def test_a_pipe_is_no_journal(presets, capsys):
    os.mkfifo(presets / "mine.preset.journal")
    assert main(TUNE) == 2
    assert "journal: this is not a file" in capsys.readouterr().err


def test_a_preset_is_replaced_only_on_request(presets):
    (presets / "mine.preset").write_text("# by hand")
    assert main(TUNE) == 2
    assert (presets / "mine.preset").read_text() == "# by hand"
    assert main([*TUNE, "--force"]) == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--rules master", "nothing to tune"),
        ("--time 2", "use --states"),
        ("--deals 1-200000", "100,000 deals at most"),
        ("../up", "cannot name a preset"),
        ("--output . --force", "not a file"),
        ("--deals 1001-1002 --states 2", "raise --states"),
    ],
)
def test_a_mistake_exits_2(capsys, arguments, complaint):
    assert main(["tune", *arguments.split()]) == 2
    assert complaint in capsys.readouterr().err.splitlines()[-1]

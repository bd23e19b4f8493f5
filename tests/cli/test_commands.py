"""The command line's mistakes, `deal`, `stats`, and plain mode, as a user runs them."""

import gc
import json
import os
import subprocess
import sys

import pytest

import flowertui
from flowertui.cli import main, play
from flowertui.model import VENUS, parse_board, parse_deal
from tests.support.cards import DATA, winning_line
from tests.support.terminal import FLOWERTUI

BOARDS = DATA / "boards"
CAUSES = {
    "empty.txt": "it holds no cards",
    "card-twice.txt": "9H appears twice, on line 2 and on line 4; 9D is missing",
    "card-missing.txt": "4S is missing",
    "not-a-card.txt": "'XS' on line 7 is not a card",
    "five-beds.txt": "five beds found, six needed",
    "home-and-in-play.txt": "AH is both on a foundation and on line 5",
    "freecell-game.txt": "eight beds found, six needed",
    "cut-short.json": "the JSON ends early, at line 1, column 151",
}


@pytest.fixture(autouse=True)
def _collect_garbage_again():
    """`play` turns the collector off until a game starts, which a mistake prevents."""
    yield
    gc.enable()


def run(*arguments, typed=""):
    command = [*FLOWERTUI, *map(str, arguments)]
    env = {"LANG": "C.UTF-8", "FLOWERTUI_HOME": os.environ["FLOWERTUI_HOME"]}
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", env=env)


def plain(typed, *arguments):
    result = run("--plain", *(arguments or ("--deal", "2")), typed=typed)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize("format", ["text", "fc-solve", "solvitaire"])
def test_deal_prints_each_format(capsys, format):
    assert main(["deal", "2", "--format", format]) == 0
    printed = capsys.readouterr().out
    sample = (BOARDS / "good" / "freecell-solver.txt").read_text()
    if format == "solvitaire":
        assert json.loads(printed) == json.loads((BOARDS / "good" / "solvitaire.json").read_text())
    else:
        cells = sample.splitlines()[1]
        wanted = cells.replace(" ", "  ") if format == "fc-solve" else "Bouquet" + cells[9:]
        assert printed == sample.replace(cells, wanted)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--deal 0", "'0' is not a deal"),
        ("deal easy", "'easy' is not a deal"),
        ("deal 2 --format pdf", "invalid choice"),
        ("--rules mars", "choose from original, venus, moon, master"),
        ("--layout 99", "invalid choice"),
        ("--deal 1 --board x", "not allowed with"),
        ("--board nowhere", "nowhere: No such file"),
        ("--board /", "Is a directory"),
        ("--board /dev/zero", "over 64 KB"),
        ("sovle", "did you mean solve?"),
        ("Sovle 617 --json", "did you mean solve?"),
        ("stat --deal 2", "did you mean stats?"),
        ("dayly", "did you mean daily?"),
        ("help", "did you mean --help?"),
        ("xyzzy", "'xyzzy' is not a command, a deal or a file; see flowertui --help"),
        ("--plain solve", "put solve first"),
        ("0", "'0' is not a deal"),
        ("easy-x", "'easy-x' is not a deal"),
        ("nowhere.txt", "nowhere.txt: No such file"),
        ("617 --deal 3", "'617' and --deal both say what to play"),
        ("--board x daily", "'daily' and --board both say what to play"),
        ("--colour red", "unrecognized arguments: --colour red ("),
        ("--plain 617 --colour", "unrecognized arguments: --colour ("),
        ("board.txt --hosted", "a hosted game reads no board files"),
        ("--deal 2", "no terminal to play in"),
    ],
)
def test_a_mistake_gets_one_line_and_exit_2(capfd, arguments, cause):
    assert main(arguments.split()) == 2
    out, err = capfd.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("arguments", "deal", "board"),
    [
        ("617", "617", None),
        ("--plain easy-5", "easy-5", None),
        ("--rules moon daily --new", "daily", None),
        ("617 --hosted", "617", None),
        ("./617", None, "./617"),
        ("--new solved --plain", None, "solved"),
    ],
)
def test_a_bare_word_is_the_deal_or_the_board(home, monkeypatch, arguments, deal, board):
    monkeypatch.chdir(home)
    for name in ("617", "solved"):
        (home / name).touch()
    options = play.parser().parse_args(arguments.split())
    assert (options.deal, options.board) == (deal, board)


def test_the_installed_command_exits_with_that_status():
    result = run("deal", "easy")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("command", ["--board", "solve"])
@pytest.mark.parametrize("name", CAUSES)
def test_a_bad_board_is_refused_with_its_name_and_the_cause(capsys, command, name):
    path = BOARDS / "bad" / name
    assert main([command, str(path)]) == 2
    assert capsys.readouterr().err == f"flowertui: {path}: {CAUSES[name]}\n"


@pytest.mark.slow
@pytest.mark.parametrize("arguments", ["--help", "--version", "deal 2", "solve --deal 2", "stats"])
def test_commands_start_without_textual(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "flowertui", *arguments.split()]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert result.stdout
    assert " textual" not in result.stderr


def test_version():
    assert run("--version").stdout == f"flowertui {flowertui.__version__}\n"


@pytest.mark.slow
def test_plain_mode_plays_shows_undoes_and_resumes():
    said = plain("AC-f\n8h 4\nah f\nundo\nshow\nnonsense\n")
    assert "A♣ to the foundation, uncovering 7♠. Moves 1" in said
    assert "8♥ needs the 9♥ under Venus rules" in said
    assert "Undid A♥ to the foundation. Moves 1" in said
    assert "Bed 1: Q♦ K♦ Q♠ 8♣ 7♠\n" in said
    assert "'nonsense' is not a move or a command" in said
    assert "The last move was A♣ to the foundation" in plain("")


@pytest.mark.slow
def test_plain_mode_wins_by_hints_in_ascii():
    said = plain("hint\n\n" * 150, "--deal", "2", "--ascii")
    assert said.isascii()
    assert "Hint: " in said
    assert "You won" in said


@pytest.mark.slow
def test_plain_mode_asks_which_deal_and_shows_what_a_change_of_rules_moved():
    said = plain("deal\nrules master\nkh-f\nrules venus\n")
    assert "say which deal" in said
    assert said.count("Bouquet: ") == 2


@pytest.mark.slow
def test_plain_mode_hides_face_down_cards():
    assert "Bed 1: ?? ?? ?? ?? ?? A♣" in plain("laughing off\nshow\n")
    assert "uncovering 7♠ K♠ Q♥" in plain("collect\n")


@pytest.mark.slow
def test_plain_mode_has_the_other_commands_too():
    said = plain("help\nverdict on\nac-f\nreview\nshare\ndeal 3\nrecent\nstats\nmenu\nquit\nshow\n")
    for words in (
        "Rescue a lost",
        "Verdict: winnable",
        "1/1 A♣",
        "not won yet",
        "recent 1: Deal 2",
    ):
        assert words in said
    assert said.endswith("menu needs the full screen\n")


@pytest.mark.slow
def test_an_exported_move_list_and_board_lead_to_the_same_position(home):
    plain(f"ad-f 8h-b\nrules master\nac-2\nexport moves {home}/moves\nexport {home}/one\n")
    plain((home / "moves").read_text() + f"export {home}/two\n", "--new", "--deal", "2")
    plain(f"export {home}/three\n", "--board", home / "one")
    assert len({(home / name).read_text() for name in ("one", "two", "three")}) == 1
    assert parse_board((home / "one").read_text()) != parse_deal("2").position


@pytest.mark.slow
def test_stats_as_json(capsys):
    line = winning_line("2", VENUS)
    plain("\n".join(map(str, line)))
    plain("3s-5\n", "--deal", "1", "--rules", "original")
    stats = json.loads(run("stats", "--json").stdout)
    assert list(stats) == ["original", "venus", "moon", "master"]
    assert (stats["original"]["played"], stats["original"]["lost_from_start"]) == (1, 1)
    grades = stats["venus"].pop("grades")
    assert list(grades) == ["gentle", "fair", "hard", "fierce"]
    main(["solve", "--deal", "2", "--grade", "--json"])
    graded = json.loads(capsys.readouterr().out)
    over_par = len(line) - graded["par"]
    assert grades.pop(graded["grade"]) == {
        "played": 1,
        "won": 1,
        "won_with_help": 0,
        "over_par": over_par,
    }
    assert [each["played"] for each in grades.values()] == [0, 0, 0]
    assert stats["venus"] | {"best_seconds": 0} == {
        "played": 1,
        "won": 1,
        "won_with_help": 0,
        "lost_from_start": 0,
        "streak": 1,
        "best_streak": 1,
        "best_seconds": 0,
        "fewest_moves": len(line),
        "easy": {"played": 0, "won": 0},
        "rules_changed": {"played": 0, "won": 0},
        "perfect": int(len(line) == 62),
        "waste": {"proven": 1, "unproven": 0, "recent": [len(line) - 62], "trend": None},
    }


@pytest.mark.slow
def test_the_solver_setting_is_read_as_an_argument_file_is(home):
    (home / "config.toml").write_text('solver = "--states 1 # to see it give up"')
    assert "reached the limit of 1 state" in plain("hint\n")


@pytest.mark.slow
def test_a_wrong_solver_setting_is_named_and_the_game_goes_on(home):
    (home / "config.toml").write_text('solver = "--no-such-option"')
    said = plain("hint\n")
    assert "config.toml: solver:" in said
    assert "Hint: " in said

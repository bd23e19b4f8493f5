"""The installed game, in a real pseudo-terminal."""

import base64
import re
import termios
import time

import pytest

from flowertui.model import parse_board, parse_deal
from flowertui.model.boards.writing import write_text
from flowertui.model.rules import RULE_SETS
from flowertui.terminal.decoder import SEQUENCE_TIMEOUT_SECONDS
from tests.end_to_end.test_noise import moves_made
from tests.support.cards import table
from tests.support.endings import MOVES_LEFT
from tests.support.terminal import FLOWERTUI, RIGHT, run

pytestmark = pytest.mark.slow

EVERY_DIALOG = ["m", "?", ":flower\r", ":stats\r", ":rules\r", ":é花"]
DIALOG_OR_PROMPT = "Esc (close|cancel)|\n :"
# The SGR codes that each kind of terminal may be sent.
NO_COLOUR = r"\d|2\d"
SIXTEEN_COLOURS = r"\d|[2349]\d|10\d"
INDEXED_COLOURS = r"[34]8;5;\d+|\d|2\d|[34]9"


def test_hints_alone_win_deal_2(launch):
    game = launch("--deal 2 --rules original")
    game.send("h\r" * 200)
    game.expect("You won")


@pytest.mark.parametrize("rules", sorted(set(RULE_SETS) - {"original"}))
def test_hints_alone_win_deal_2_under_the_other_rules(home, rules):
    (home / "config.toml").write_text('solver = "--states 2000000 --time 3600"\n')
    assert "You won" in run(f"--plain --deal 2 --rules {rules}", "hint\n\n" * 200).stdout


def tour(game):
    """From the `ending`, shows hints, a win, a full table, moves and every dialog. Then quits."""
    game.send("h\r" * 2 * MOVES_LEFT)
    game.expect("You won")
    game.send(":deal 2\r")
    game.expect(r"(?s)Moves 0\b.*10[♥H]")
    game.wait_for(lambda: not re.search(DIALOG_OR_PROMPT, game.text))
    for number, keys in enumerate(EVERY_DIALOG):
        game.send(keys)
        game.expect(DIALOG_OR_PROMPT)
        game.send("\x1b")
        game.wait_for(lambda: not re.search(DIALOG_OR_PROMPT, game.text))
        game.send(("1f", "u")[number % 2])
        game.expect(rf"(?s)Moves {1 - number % 2}\b(?!.*Esc c)")
    game.send("q")
    assert game.wait_for_exit() == 0


def test_ascii_sends_no_byte_above_127(launch, ending):
    game = launch("--ascii")
    tour(game)
    assert game.output.isascii()


@pytest.mark.parametrize(
    "env", [{"LANG": "C"}, {"LANG": None}, {"LANG": "de_DE.ISO-8859-1"}, {"LC_ALL": "POSIX"}]
)
def test_a_locale_that_is_not_utf8_gets_ascii(launch, env):
    assert launch("--deal 2", ready="(?s)10H.*help", **env).output.isascii()


def test_a_utf8_locale_that_the_host_lacks_still_gets_suit_signs(launch):
    launch("--deal 2", LANG="xx_YY.UTF-8").expect("10♥")


def colours_sent(game):
    sequences = re.findall(r"\x1b\[([\d;]+)m", game.output.decode())
    return {code for each in sequences for code in re.findall(r"[34]8;5;\d+|[34]8;2;|\d+", each)}


@pytest.mark.parametrize(
    ("env", "allowed"),
    [
        ({"NO_COLOR": "1"}, NO_COLOUR),
        ({"TERM": "linux"}, SIXTEEN_COLOURS),
        ({"TERM": "tmux-256color"}, INDEXED_COLOURS),
    ],
)
def test_only_the_colours_that_the_terminal_has_are_sent(launch, ending, env, allowed):
    game = launch(**env)
    tour(game)
    assert [code for code in colours_sent(game) if not re.fullmatch(allowed, code)] == []


@pytest.mark.parametrize(
    ("term", "red", "allowed"),
    [
        ("linux", "red", SIXTEEN_COLOURS),
        ("screen", "red", SIXTEEN_COLOURS),
        ("xterm", "red", SIXTEEN_COLOURS),
        ("tmux-256color", "d70000", INDEXED_COLOURS),
    ],
)
def test_hearts_are_red_in_the_terminals_own_palette(launch, term, red, allowed):
    game = launch("--deal 2", ready="(?s)J♥.*help", TERM=term)
    x, y = game.locate("10♥")
    assert game.screen.buffer[y][x].fg == red
    assert [code for code in colours_sent(game) if not re.fullmatch(allowed, code)] == []


def test_no_mouse_sends_no_mouse_mode_and_nothing_is_ever_asked_of_the_terminal(launch, ending):
    game = launch("--no-mouse")
    tour(game)
    assert not re.search(rb"\x1b\[\?10[01]\d[hl]|\$p|\x1b\[6n|\x1b\[>?c", game.output)
    assert b"22;default" not in game.output  # one of Textual's own control strings


def test_stray_bytes_and_other_key_encodings(launch):
    game = launch("--deal 2")
    game.send(b"\xe9\xff1\x1b[57358u\x1b[M\x22\xf1\x71f\x1b[51u\x1b[102;65u")
    game.expect("Moves 2")


def test_the_tail_of_a_split_sequence_moves_no_card(launch):
    game = launch("--deal 2")
    game.send("1")
    game.expect("goes where")
    start = time.monotonic()
    game.send("\x1b")
    game.wait_for(lambda: "goes where" not in game.text)
    game.send("[1~f3f/\r")  # the Home key; read as keys, "1" and "f" would move the A♣
    game.expect("A♦ in the bouquet")
    if time.monotonic() - start > SEQUENCE_TIMEOUT_SECONDS:
        pytest.skip("the machine is too busy to split a sequence by so little")
    assert "A♣ in bed 1" in game.text
    game.expect("Moves 1")


def test_the_players_text_is_never_markup_or_control_codes(launch, home):
    game = launch("--deal 2")
    game.send(":export [b]花[/x]\x1b[200~\x1b]0;owned\x07\x1b[201~\r")
    game.expect(r"\[b\]花\[/x\]\?\]0;owned\?: No such file")
    assert b"\x1b]" not in game.output


def test_the_clipboard_gets_the_board_by_osc_52(launch):
    game = launch("--deal 2")
    game.send(":copy text\r")
    game.expect("Sent to the clipboard")
    (sent,) = re.findall(rb"\x1b\]52;c;(.*?)\x07", game.output)
    assert parse_board(base64.b64decode(sent)) == parse_deal("2").position


def test_resizing_to_one_cell_and_back_and_clicks_after_a_resize(launch):
    game = launch("--deal 2")
    game.expect("help")
    whole = game.text.split("\n")[1:]
    for size, pattern in [((40, 10), "Needs 46x19"), ((1, 1), "^N$"), ((80, 24), "help")]:
        game.resize(*size)
        game.expect(pattern)
    game.wait_for(lambda: game.text.split("\n")[1:] == whole)
    game.resize(130, 45)
    game.wait_for(lambda: "help" in game.text.split("\n")[-1])
    game.click("A♥")
    game.expect("goes where")
    game.click("home")
    game.expect(r"Moves 1\b")


@pytest.mark.parametrize("clicks", [2, 4])
def test_a_double_click_sends_one_card_home(launch, home, clicks):
    """The 2♣ could follow the A♣ home, and lies under the pointer once the A♣ has gone."""
    (home / "board").write_text(write_text(table(["2C AC", "KC QC JC TC 9C 8C", "7C 6C 5C 4C 3C"])))
    game = launch("--board board", ready="(?s)A♣.*help")
    x, y = game.locate("A♣")
    game.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m" * clicks)
    assert moves_made(game, home) == ["AC-f"]


def test_ctrl_l_redraws_everything(launch):
    game = launch("--deal 2")
    game.expect("help")
    whole = game.text.split("\n")[1:]
    game.screen.reset()
    game.screen.draw("Broadcast message from root")
    game.send("\x0c")
    game.wait_for(lambda: game.text.split("\n")[1:] == whole)


def test_ctrl_z_and_fg(launch):
    shell = launch(command=["bash", "--norc", "-i"], ready="ready", PS1="ready ")
    shell.send(f"{FLOWERTUI[0]} --deal 2\r")
    shell.expect("Moves 0")
    shell.send("1f\x1a")
    shell.expect(r"(?s)Stopped.*ready")
    assert shell.output.rindex(b"\x1b[?1000l") > shell.output.rindex(b"\x1b[?1000h")
    shell.send("fg\r")
    shell.expect("Moves 1")
    shell.send("3f")
    shell.expect("Moves 2")
    assert not termios.tcgetattr(shell.fd)[3] & termios.ICANON


def test_ctrl_z_with_no_shell_to_return_to_leaves_the_game_running(launch):
    game = launch("--deal 2")
    game.send("\x1a")
    game.wait_for(lambda: game.output.count(b"\x1b[?1049l") and "Moves" in game.text)
    game.send(RIGHT + "1f")
    game.expect("Moves 1")


def test_a_dumb_terminal_gets_plain_mode(launch):
    game = launch("--deal 2", TERM="dumb")
    game.send("ac-f\r")
    game.expect("Moves 1")
    assert b"\x1b" not in game.output


def test_no_animation_shows_the_first_table_at_once(launch):
    game = launch("--deal 2 --no-animation", SSH_TTY=None)
    game.expect("help")
    assert game.output.count("J♥".encode()) == 1
